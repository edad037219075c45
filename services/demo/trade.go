package demo

import (
	"math"
	"time"
)

const (
	// dailyLines turns the product of a market's and a category's shares into order lines on a weekday.
	dailyLines = 0.002
	// priceRise is added to list prices each January.
	priceRise   = 0.03
	fewestUnits = 2
)

// demand is how many order lines to expect on a day.
func demand(date time.Time, m market, c category) float64 {
	closed := date.Weekday() == time.Sunday || date.Month() == time.December && date.Day() >= 24 && date.Day() <= 26
	if closed || date.Before(m.opened) {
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
	return dailyLines * m.share * c.share * season * trend
}

func soldOut(date time.Time, c category) bool {
	return c.name == "Tents" && date.Year() == 2025 && date.Month() == time.August
}

// furtherUnits is how many more than the fewest a line has on average: shops buy cheap things by the box.
func furtherUnits(item product) float64 { return 1600 / math.Sqrt(float64(item.cents)) }

// plan is a month's target in whole thousands: what demand comes to at list prices, less the usual discount.
func plan(month time.Time, m market) int {
	const afterDiscounts = 0.92
	var cents float64
	for date := month; date.Month() == month.Month(); date = date.AddDate(0, 0, 1) {
		for _, c := range categories {
			lines := demand(date, m, c) / float64(len(c.goods))
			for _, item := range c.goods {
				cents += lines * (fewestUnits + furtherUnits(item)) * float64(listPrice(item, date.Year()))
			}
		}
	}
	return 1000 * int(math.Round(cents*afterDiscounts/100_000))
}

// listPrice is in cents, to the nearest five.
func listPrice(item product, year int) int {
	return 5 * int(math.Round(float64(item.cents)*math.Pow(1+priceRise, float64(year-firstDay.Year()))/5))
}

func unitCost(item product, c category, year int) int {
	return int(float64(listPrice(item, year)) * (1 - c.margin))
}
