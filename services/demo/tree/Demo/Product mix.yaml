kind: report
description: What sells when, and what it earns.
source: Sales
prompts:
  region: {field: country.region}
blocks:
  - type: chart
    title: Revenue by quarter
    chart: area
    stacked: true
    dimensions:
      - {formula: "period(day.date, 'quarter')", label: Quarter}
      - product.category
    measures: [revenue]
  - type: chart
    title: Each category's season in 2026
    chart: heatmap
    dimensions:
      - product.category
      - {formula: "period(day.date, 'month')", label: Month}
    measures:
      - {formula: "share(revenue, product.category)", label: Share of its year}
    filters: [year(day.date) = 2026]
  - type: chart
    title: Units and margin of each product, sized by revenue
    chart: scatter
    dimensions: [product.name, product.category]
    measures: [units, margin, revenue]
