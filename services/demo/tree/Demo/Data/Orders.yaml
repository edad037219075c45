kind: dataset
description: Every order from 2024 to 2026, with its shipping and the day it was paid.
file: Orders.csv
