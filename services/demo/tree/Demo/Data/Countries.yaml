kind: dataset
description: The countries that it sells to, by region.
file: Countries.csv
