kind: report
description: Every order in a period, with a total for each country and region.
source: Data/Orders
prompts:
  dates: {field: order_date, label: Order date, default: 2026-12-07..2026-12-20}
  region: {field: region}
  country: {field: country}
blocks:
  - type: list
    detail: true
    groups: [region, country]
    dimensions:
      - {formula: order_number, label: Order}
      - {formula: order_date, label: Date}
      - customer
      - category
    measures:
      - {formula: sum(quantity), label: Quantity}
      - {formula: sum(revenue), label: Revenue, format: {currency: USD}}
    sort: [order_date]
