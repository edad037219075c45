kind: dataset
description: What each warehouse held on 31 December 2026.
file: Stock.csv
