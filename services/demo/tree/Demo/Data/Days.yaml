kind: dataset
description: Every day of the three years, on which orders and targets meet.
file: Days.csv
