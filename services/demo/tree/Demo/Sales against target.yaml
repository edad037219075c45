kind: report
description: Revenue from the order lines beside targets that are set by country and month.
source: Sales
prompts:
  year: {field: year(day.date), default: 2026}
  region: {field: country.region}
page: {orientation: landscape}
blocks:
  - type: figure
    measures: [revenue, target, against_target]
  - type: crosstab
    rows: [country.region, country.name]
    columns:
      - {formula: "period(day.date, 'quarter')", label: Quarter}
    measures:
      - revenue
      - {formula: against_target, label: To target}
    styles:
      - {column: To target, above: 0.1, colour: green}
      - {column: To target, below: -0.1, colour: red}
