kind: report
description: A crosstab with its chart. Click a name to drill down, or a number for the order lines behind it.
source: Sales
prompts:
  year: {field: year(day.date), default: 2026}
  channel: {field: order.channel}
blocks:
  - type: crosstab
    chart: bar
    stacked: true
    rows: [product.category]
    columns: [country.region]
    measures: [revenue]
    sort: [revenue desc]
    drill:
      columns: [order.number, day.date, customer.name, product.name, line.quantity, line.unit_price, line.discount]
