kind: report
description: A year's headline figures, months, categories, channels and best customers.
source: Sales
prompts:
  year: {field: year(day.date), default: 2026, required: true}
  region: {field: country.region}
page: {logo: Data/Logo}
blocks:
  - type: figure
    measures:
      - revenue
      - {formula: revenue / last_year(revenue) - 1, label: On the year before, format: {percent: true}}
      - margin
      - orders
      - average_order
  - type: chart
    title: Revenue and average order, by month
    chart: combo
    dimensions:
      - {formula: "period(day.date, 'month')", label: Month}
    measures: [revenue, average_order]
  - type: list
    title: Categories
    dimensions: [product.category]
    measures:
      - orders
      - units
      - revenue
      - {formula: share(revenue), label: Share}
      - {formula: revenue / last_year(revenue) - 1, label: Growth, format: {percent: true}}
      - margin
    sort: [revenue desc]
    styles:
      - {column: revenue, bar: true}
      - {column: Growth, above: 0.25, colour: green}
      - {column: Growth, below: 0.1, colour: amber}
  - type: chart
    title: Ten best customers
    chart: bar
    horizontal: true
    dimensions:
      - {formula: "top(customer.name, 10, revenue)", label: Customer}
    measures: [revenue]
  - type: chart
    title: Channels
    chart: pie
    dimensions:
      - {formula: "coalesce(order.channel, 'Not recorded')", label: Channel}
    measures: [revenue]
    sort: [revenue desc]
  - type: text
    title: Notes
    text: |
      - Amounts are in US dollars, after discounts.
      - **Gross margin** is revenue less the cost of the goods, over revenue.
      - An order with goods of two categories counts in both, and once in the total.
