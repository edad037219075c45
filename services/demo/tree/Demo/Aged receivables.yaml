kind: report
title: Aged receivables at 31 December 2026
description: What each customer owes, by how long it has been due. Click an amount for the statement.
source: Sales
prompts:
  region: {field: country.region}
  customer: {field: customer.name}
filters: [order.paid_date is null]
blocks:
  - type: figure
    measures:
      - {formula: revenue + shipping, label: Owed, format: {currency: USD, decimals: 0}}
      - {formula: revenue + shipping where order.due_date < '2026-12-31', label: Overdue, format: {currency: USD, decimals: 0}}
      - {formula: orders, label: Unpaid orders}
      - {formula: min(order.due_date), label: Oldest due date}
  - type: list
    groups: [country.region]
    dimensions: [customer.name]
    measures:
      - {formula: revenue + shipping where order.due_date >= '2026-12-31', label: Not yet due}
      - {formula: revenue + shipping where date '2026-12-31' - order.due_date between 1 and 30, label: 1–30 days}
      - {formula: revenue + shipping where date '2026-12-31' - order.due_date between 31 and 60, label: 31–60 days}
      - {formula: revenue + shipping where date '2026-12-31' - order.due_date > 60, label: Over 60 days}
      - {formula: revenue + shipping, label: Owed}
    sort: [Owed desc]
    styles:
      - {column: 31–60 days, above: 0, colour: amber}
      - {column: Over 60 days, above: 0, colour: red}
    drill: {report: Customer statement}
