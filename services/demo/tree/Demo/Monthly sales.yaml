kind: report
description: Three years, month by month, against the year before. Choose a category to see its season.
source: Sales
prompts:
  category: {field: product.category}
  region: {field: country.region}
blocks:
  - type: chart
    chart: line
    dimensions:
      - {formula: "period(day.date, 'month')", label: Month}
    measures:
      - revenue
      - {formula: last_year(revenue), label: A year before}
  - type: list
    groups:
      - {formula: year(day.date), label: Year}
    dimensions:
      - {formula: "period(day.date, 'month')", label: Month}
    measures:
      - orders
      - customers
      - average_order
      - revenue
      - {formula: revenue / last_year(revenue) - 1, label: Growth, format: {percent: true}}
      - margin
    styles:
      - {column: Growth, below: 0, colour: red}
  - type: text
    text: >-
      Totals come from the orders, not from the rows above them: a customer who buys every month counts **once** in the year.
