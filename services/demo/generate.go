package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"
)

const paymentDays = 30

// sheet is a header, then rows.
type sheet [][]string

func (s *sheet) add(values ...any) {
	row := make([]string, len(values))
	for i, value := range values {
		if date, ok := value.(time.Time); !ok {
			row[i] = fmt.Sprint(value)
		} else if !date.IsZero() {
			row[i] = date.Format(time.DateOnly)
		}
	}
	*s = append(*s, row)
}

// books is the company's records, which are the same every time.
type books struct {
	random                                                              *rand.Rand
	countries, customers, products, days, orders, lines, targets, stock sheet
	// ids numbers the customers and the products, by name.
	ids map[string]int
}

func generate() *books {
	b := &books{random: rand.New(rand.NewPCG(2024, 2026)), ids: map[string]int{}}
	b.addMarkets()
	b.addProducts()
	b.days.add("date")
	b.orders.add("number", "date", "customer_id", "channel", "shipping", "due_date", "paid_date")
	b.lines.add("order_number", "line", "product_id", "quantity", "unit_price", "discount", "amount", "cost")
	b.targets.add("country", "month", "amount")
	for date := firstDay; !date.After(lastDay); date = date.AddDate(0, 0, 1) {
		b.days.add(date)
		for _, m := range markets {
			b.addOrder(date, m)
			if date.Day() == 1 && !date.Before(m.opened) {
				b.targets.add(m.country, date, plan(date, m))
			}
		}
	}
	return b
}

func (b *books) datasets() map[string]sheet {
	return map[string]sheet{
		"Countries": b.countries, "Customers": b.customers, "Products": b.products, "Days": b.days,
		"Orders": b.orders, "Order lines": b.lines, "Targets": b.targets, "Stock": b.stock,
	}
}

func (b *books) addMarkets() {
	b.countries.add("name", "region")
	b.customers.add("id", "name", "country")
	for _, m := range markets {
		b.countries.add(m.country, m.region)
		for _, name := range m.customers {
			b.ids[name] = 100 + len(b.customers)
			b.customers.add(b.ids[name], name, m.country)
		}
	}
}

func (b *books) addProducts() {
	b.products.add("id", "name", "category", "list_price")
	b.stock.add("warehouse", "product_id", "on_hand", "reorder_level", "unit_cost", "last_counted")
	for _, c := range categories {
		for _, item := range c.goods {
			b.ids[item.name] = len(b.products)
			b.products.add(b.ids[item.name], item.name, c.name, hundredths(listPrice(item, lastDay.Year())))
			for _, warehouse := range warehouses {
				level, counted := 10*int(c.share*100/math.Sqrt(float64(item.cents))), lastDay.AddDate(0, 0, -b.random.IntN(90))
				if b.random.IntN(15) == 0 {
					counted = time.Time{}
				}
				b.stock.add(warehouse, b.ids[item.name], level/3+b.random.IntN(4*level), level, hundredths(unitCost(item, c, lastDay.Year())), counted)
			}
		}
	}
}

// addOrder gives all that a market wants on a day, if anything, to one of its customers.
func (b *books) addOrder(date time.Time, m market) {
	number, lines, units := "SO-"+strconv.Itoa(10_000+len(b.orders)), 0, 0
	for _, c := range categories {
		for chance := demand(date, m, c); chance > 0 && !soldOut(date, c); chance-- {
			if b.random.Float64() < chance {
				lines++
				units += b.addLine(number, lines, date.Year(), c)
			}
		}
	}
	if lines == 0 {
		return
	}
	customer := min(b.random.IntN(len(m.customers)), b.random.IntN(len(m.customers))) // the first buys the most
	channel := []string{"Sales team", "Sales team", "Web shop", "Web shop", "Trade fair"}[b.random.IntN(5)]
	if b.random.IntN(70) == 0 {
		channel = "" // nobody wrote it down
	}
	paid := date.AddDate(0, 0, 8+int(b.random.ExpFloat64()*float64(11+5*customer)))
	if paid.After(lastDay) {
		paid = time.Time{}
	}
	b.orders.add(number, date, b.ids[m.customers[customer]], channel, hundredths(1800+145*units), date.AddDate(0, 0, paymentDays), paid)
}

func (b *books) addLine(order string, line, year int, c category) (quantity int) {
	item := c.goods[b.random.IntN(len(c.goods))]
	quantity = int(fewestUnits + b.random.ExpFloat64()*furtherUnits(item))
	price, discount := listPrice(item, year), min(quantity/20, 3)*5
	b.lines.add(order, line, b.ids[item.name], quantity, hundredths(price), hundredths(discount),
		hundredths((quantity*price*(100-discount)+50)/100), hundredths(quantity*unitCost(item, c, year)))
	return quantity
}

func hundredths(n int) string { return fmt.Sprintf("%d.%02d", n/100, n%100) }
