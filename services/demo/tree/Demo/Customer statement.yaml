kind: report
description: A customer's unpaid orders. The list of customers follows the country.
source: Sales
prompts:
  country: {field: country.name}
  customer: {field: customer.name, required: true}
filters: [order.paid_date is null]
page:
  logo: Data/Logo
  header: "{title} | {prompts}"
  footer: "Payment is due 30 days after the order. | Page {page} of {pages}"
blocks:
  - type: list
    groups: [customer.name]
    dimensions: [order.number, day.date, order.due_date]
    measures:
      - {formula: revenue, label: Goods, format: {currency: USD}}
      - {formula: shipping, format: {currency: USD}}
      - {formula: revenue + shipping, label: Owed}
    page_break: true
