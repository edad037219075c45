kind: dataset
description: What it makes.
file: Products.csv
