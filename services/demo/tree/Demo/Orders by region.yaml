kind: report
description: Every order line in a period, with a total for each country and region.
source: Sales
prompts:
  dates: {field: day.date, label: Order date, default: 2026-12-07..2026-12-20}
  region: {field: country.region}
  country: {field: country.name}
blocks:
  - type: list
    detail: true
    groups: [country.region, country.name]
    dimensions: [order.number, day.date, customer.name, product.name]
    measures:
      - units
      - {formula: revenue, format: {currency: USD}}
    sort: [day.date]
