kind: dataset
description: Every order from 2024 to 2026, in US dollars.
file: Orders.csv
