package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"
)

const (
	// dailyOrders turns the product of a market's and a category's shares into orders on a weekday.
	dailyOrders = 0.002
	// priceRise is added to list prices each January.
	priceRise   = 0.03
	paymentDays = 30
)

// orders returns a header, then a row for each order.
func orders(random *rand.Rand) [][]string {
	rows := [][]string{{
		"order_number", "order_date", "region", "country", "customer", "channel", "category", "product",
		"quantity", "unit_price", "discount", "revenue", "cost", "due_date", "paid_date",
	}}
	for date := firstDay; !date.After(lastDay); date = date.AddDate(0, 0, 1) {
		for _, m := range markets {
			for _, c := range categories {
				for chance := demand(date, m, c); chance > 0; chance-- {
					if random.Float64() < chance {
						rows = append(rows, order(random, 10_000+len(rows), date, m, c))
					}
				}
			}
		}
	}
	return rows
}

// demand is how many orders to expect on a day.
func demand(date time.Time, m market, c category) float64 {
	soldOut := c.name == "Tents" && date.Year() == 2025 && date.Month() == time.August
	closed := date.Weekday() == time.Sunday || date.Month() == time.December && date.Day() >= 24 && date.Day() <= 26
	if soldOut || closed || date.Before(m.opened) {
		return 0
	}
	fromPeak := float64(date.YearDay())/365 - (float64(c.peak)-0.5)/12
	if m.southern {
		fromPeak += 0.5
	}
	season := 1 + c.swing*math.Cos(2*math.Pi*fromPeak)
	trend := math.Pow((1+m.growth)*(1+c.growth), date.Sub(firstDay).Hours()/24/365)
	if date.Weekday() == time.Saturday {
		season /= 4
	}
	return dailyOrders * m.share * c.share * season * trend
}

func order(random *rand.Rand, number int, date time.Time, m market, c category) []string {
	item := c.goods[random.IntN(len(c.goods))]
	customer := min(random.IntN(len(m.customers)), random.IntN(len(m.customers))) // the first buys the most
	quantity := 2 + int(random.ExpFloat64()*1600/math.Sqrt(float64(item.cents)))
	price, discount := listPrice(item, date.Year()), min(quantity/20, 3)*5
	channel := []string{"Sales team", "Sales team", "Web shop", "Web shop", "Trade fair"}[random.IntN(5)]
	if random.IntN(70) == 0 {
		channel = "" // nobody wrote it down
	}
	paid := ""
	if on := date.AddDate(0, 0, 8+int(random.ExpFloat64()*float64(11+5*customer))); !on.After(lastDay) {
		paid = on.Format(time.DateOnly)
	}
	return []string{
		fmt.Sprint("SO-", number), date.Format(time.DateOnly), m.region, m.country, m.customers[customer], channel, c.name, item.name,
		strconv.Itoa(quantity), hundredths(price), hundredths(discount), hundredths((quantity*price*(100-discount) + 50) / 100),
		hundredths(quantity * unitCost(item, c, date.Year())), date.AddDate(0, 0, paymentDays).Format(time.DateOnly), paid,
	}
}

// stock returns a header, then a row for each product in each warehouse, on the last day.
func stock(random *rand.Rand) [][]string {
	rows := [][]string{{"warehouse", "category", "product", "on_hand", "reorder_level", "unit_cost", "last_counted"}}
	for _, warehouse := range warehouses {
		for _, c := range categories {
			for _, item := range c.goods {
				level := 10 * int(c.share*100/math.Sqrt(float64(item.cents)))
				counted := lastDay.AddDate(0, 0, -random.IntN(90)).Format(time.DateOnly)
				if random.IntN(15) == 0 {
					counted = ""
				}
				rows = append(rows, []string{
					warehouse, c.name, item.name, strconv.Itoa(level/3 + random.IntN(4*level)), strconv.Itoa(level),
					hundredths(unitCost(item, c, lastDay.Year())), counted,
				})
			}
		}
	}
	return rows
}

// listPrice is in cents, to the nearest five.
func listPrice(item product, year int) int {
	return 5 * int(math.Round(float64(item.cents)*math.Pow(1+priceRise, float64(year-firstDay.Year()))/5))
}

func unitCost(item product, c category, year int) int {
	return int(float64(listPrice(item, year)) * (1 - c.margin))
}

func hundredths(n int) string { return fmt.Sprintf("%d.%02d", n/100, n%100) }
