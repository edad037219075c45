kind: report
title: Stock valuation at 31 December 2026
description: Each warehouse's stock at cost, with what needs reordering. It prints a page for each warehouse.
source: Sales
prompts:
  warehouse: {field: stock.warehouse}
  category: {field: product.category}
blocks:
  - type: list
    detail: true
    groups: [stock.warehouse, product.category]
    dimensions:
      - product.name
      - {formula: "if(on_hand < reorder_level, 'Reorder', null)", label: Action}
      - last_counted
      - unit_cost
    measures:
      - {formula: sum(on_hand), label: On hand}
      - stock_value
    page_break: true
    styles:
      - {column: Action, is: Reorder, colour: amber}
