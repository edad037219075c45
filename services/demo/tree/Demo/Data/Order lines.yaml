kind: dataset
description: The goods on each order, in US dollars.
file: Order lines.csv
