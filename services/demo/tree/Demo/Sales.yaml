kind: model
description: Orders, targets and stock, by product, customer and day. Explore it to build a report of your own.
fiscal_year_start: 7
tables:
  day:
    dataset: Data/Days
    key: date
    label: Calendar
    description: The day of an order, or the first of a target's month.
    fields:
      date: {label: Date}
  country:
    dataset: Data/Countries
    key: name
    fields:
      name: {label: Country}
  customer:
    dataset: Data/Customers
    key: id
    fields:
      id: {hidden: true}
      name: {label: Customer}
      country: {hidden: true}
  product:
    dataset: Data/Products
    key: id
    fields:
      id: {hidden: true}
      name: {label: Product}
      list_price: {format: {currency: USD}}
  order:
    dataset: Data/Orders
    key: number
    fields:
      number: {label: Order}
      date: {hidden: true}
      customer_id: {hidden: true}
      shipping: {hidden: true, format: {currency: USD}}
      days_to_pay: {formula: paid_date - date, description: Blank while it is unpaid.}
  line:
    dataset: Data/Order lines
    key: [order_number, line]
    label: Order line
    fields:
      order_number: {hidden: true}
      line: {hidden: true}
      product_id: {hidden: true}
      unit_price: {format: {currency: USD}}
      discount: {format: {percent: true, decimals: 0}}
      amount: {label: Amount, format: {currency: USD}}
      cost: {format: {currency: USD}}
  plan:
    dataset: Data/Targets
    key: [country, month]
    hidden: true
  stock:
    dataset: Data/Stock
    key: [warehouse, product_id]
    fields:
      product_id: {hidden: true}
      unit_cost: {format: {currency: USD}}
joins:
  - {from: line.order_number, to: order.number}
  - {from: line.product_id, to: product.id}
  - {from: order.customer_id, to: customer.id}
  - {from: order.date, to: day.date}
  - {from: customer.country, to: country.name}
  - {from: plan.country, to: country.name}
  - {from: plan.month, to: day.date}
  - {from: stock.product_id, to: product.id}
measures:
  revenue: {formula: sum(line.amount), description: "After discounts, without shipping.", format: {currency: USD, decimals: 0}}
  gross_profit: {formula: sum(line.amount - line.cost), format: {currency: USD, decimals: 0}}
  margin: {formula: gross_profit / revenue, label: Gross margin, format: {percent: true}}
  units: sum(line.quantity)
  lines: {formula: count(line), label: Order lines}
  orders: count(order)
  customers: {formula: count_distinct(order.customer_id), description: Those that ordered.}
  average_order: {formula: revenue / orders, format: {currency: USD, decimals: 0}}
  shipping:
    formula: sum(order.shipping)
    description: Charged for a whole order, so it counts once in a total however many lines the order has.
    format: {currency: USD, decimals: 0}
  target: {formula: sum(plan.amount), description: Set by country and month., format: {currency: USD, decimals: 0}}
  against_target: {formula: revenue / target - 1, format: {percent: true}}
  stock_value: {formula: sum(stock.on_hand * stock.unit_cost), description: "At cost, on 31 December 2026.", format: {currency: USD}}
hierarchies:
  place: [country.region, country.name, customer.name]
  goods: [product.category, product.name]
