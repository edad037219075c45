kind: dataset
description: The shops that buy from the company.
file: Customers.csv
