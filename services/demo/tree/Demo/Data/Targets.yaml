kind: dataset
description: The revenue planned for each country and month.
file: Targets.csv
