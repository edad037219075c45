kind: report
title: Stock valuation at 31 December 2026
description: Each warehouse's stock at cost, with what needs reordering.
source: Data/Stock
prompts:
  warehouse: {field: warehouse}
  category: {field: category}
blocks:
  - type: list
    detail: true
    groups: [warehouse, category]
    dimensions:
      - product
      - {formula: "if(on_hand < reorder_level, 'Reorder', null)", label: Action}
      - last_counted
      - {formula: unit_cost, format: {currency: USD}}
    measures:
      - {formula: sum(on_hand), label: On hand}
      - {formula: sum(on_hand * unit_cost), label: Value, format: {currency: USD}}
