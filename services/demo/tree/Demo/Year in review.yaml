kind: report
description: A year on one page, with its headline figures, categories, channels and best customers.
source: Data/Orders
prompts:
  year: {field: year(order_date), default: 2026}
  region: {field: region}
blocks:
  - type: figure
    measures:
      - {formula: sum(revenue), label: Revenue, format: {currency: USD, decimals: 0}}
      - {formula: 1 - sum(cost) / sum(revenue), label: Gross margin, format: {percent: true}}
      - {formula: count(), label: Orders}
      - {formula: avg(revenue), label: Average order, format: {currency: USD, decimals: 0}}
  - type: list
    title: Categories
    dimensions: [category]
    measures:
      - {formula: count(), label: Orders}
      - {formula: sum(quantity), label: Units}
      - {formula: sum(revenue), label: Revenue, format: {currency: USD, decimals: 0}}
      - {formula: share(sum(revenue)), label: Share, format: {percent: true}}
      - {formula: 1 - sum(cost) / sum(revenue), label: Gross margin, format: {percent: true}}
    sort: [sum(revenue) desc]
  - type: list
    title: Channels
    dimensions:
      - {formula: "coalesce(channel, 'Not recorded')", label: Channel}
    measures:
      - {formula: count(), label: Orders}
      - {formula: sum(quantity), label: Units}
      - {formula: sum(revenue), label: Revenue, format: {currency: USD, decimals: 0}}
      - {formula: share(sum(revenue)), label: Share, format: {percent: true}}
      - {formula: 1 - sum(cost) / sum(revenue), label: Gross margin, format: {percent: true}}
    sort: [sum(revenue) desc]
  - type: list
    title: Ten best customers
    dimensions: [customer, country]
    measures:
      - {formula: count(), label: Orders}
      - {formula: sum(revenue), label: Revenue, format: {currency: USD, decimals: 0}}
      - {formula: share(sum(revenue)), label: Share, format: {percent: true}}
    sort: [sum(revenue) desc]
    limit: 10
    totals: false
  - type: text
    text: Amounts are in US dollars, after discounts. Gross margin is revenue less the cost of the goods, over revenue.
