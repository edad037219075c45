kind: report
title: Aged receivables at 31 December 2026
description: What each customer owes, by how long it has been due.
source: Data/Orders
prompts:
  region: {field: region}
  customer: {field: customer}
filters: [paid_date is null]
blocks:
  - type: figure
    measures:
      - {formula: sum(revenue), label: Owed, format: {currency: USD, decimals: 0}}
      - {formula: "sum(if(due_date < date '2026-12-31', revenue, 0))", label: Overdue, format: {currency: USD, decimals: 0}}
      - {formula: count(), label: Unpaid orders}
      - {formula: min(due_date), label: Oldest due date}
  - type: list
    groups: [region]
    dimensions: [customer]
    measures:
      - formula: sum(if(due_date >= date '2026-12-31', revenue, null))
        label: Not yet due
        format: {currency: USD}
      - formula: sum(if(due_date between date '2026-12-01' and date '2026-12-30', revenue, null))
        label: 1–30 days
        format: {currency: USD}
      - formula: sum(if(due_date between date '2026-11-01' and date '2026-11-30', revenue, null))
        label: 31–60 days
        format: {currency: USD}
      - formula: sum(if(due_date < date '2026-11-01', revenue, null))
        label: Over 60 days
        format: {currency: USD}
      - {formula: sum(revenue), label: Owed, format: {currency: USD}}
    sort: [sum(revenue) desc]
