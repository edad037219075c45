kind: report
description: Three years, month by month. Choose a category to see its season.
source: Data/Orders
prompts:
  category: {field: category}
  region: {field: region}
blocks:
  - type: list
    groups:
      - {formula: year(order_date), label: Year}
    dimensions:
      - {formula: "period(order_date, 'month')", label: Month, format: {date: month}}
    measures:
      - {formula: count(), label: Orders}
      - {formula: count_distinct(customer), label: Customers}
      - {formula: avg(revenue), label: Average order, format: {currency: USD, decimals: 0}}
      - {formula: sum(revenue), label: Revenue, format: {currency: USD, decimals: 0}}
      - {formula: sum(revenue - cost), label: Gross profit, format: {currency: USD, decimals: 0}}
      - {formula: 1 - sum(cost) / sum(revenue), label: Margin, format: {percent: true}}
  - type: text
    text: >-
      Totals come from the orders, not from the rows above them: a customer who buys every month counts once in the year.
