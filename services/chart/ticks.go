package chart

import (
	"math"
	"slices"
	"strconv"

	"almanac/services/table"
)

// mostIntervals is how many spaces an axis has between its ticks, at most.
const mostIntervals = 7

// slack allows for 0.3/0.1 not being quite 3.
const slack = 1e-9

// Scale is an axis of values, with evenly spaced ticks from Min to Max.
type Scale struct {
	Title string  `json:"title"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	// Ticks has the label of each.
	Ticks []string `json:"ticks"`
}

// Fraction returns how far along the scale a value is, from 0 to 1.
func (s Scale) Fraction(value float64) float64 { return (value - s.Min) / (s.Max - s.Min) }

// Shade returns how strongly a heat map colours a value: up to 1, or down to -1 on a scale that goes below zero.
func (s Scale) Shade(value float64) float64 {
	if s.Min >= 0 {
		return s.Fraction(value)
	}
	return value / max(s.Max, -s.Min)
}

// unit is what the ticks of a measure are written with.
type unit struct {
	currency string
	percent  bool
}

func unitOf(measure table.Column) unit { return unit{measure.Format.Currency, measure.Format.Percent} }

// ticks are the multiples of step from first to last.
type ticks struct{ step, first, last float64 }

// roundTicks returns the closest round ticks that cover e and suit.
func roundTicks(e extent, measures []table.Column, suit func(ticks) bool) ticks {
	if e.low == e.high {
		e.high++
	}
	// Steps stay within the digits that a float has, and whole for whole numbers.
	least := max((e.high-e.low)/100, max(e.high, -e.low)/1e12, 1/largest)
	if !slices.ContainsFunc(measures, func(m table.Column) bool { return m.Type != table.Integer }) {
		least = max(least, 1)
	}
	for power := int(math.Floor(math.Log10(least))); ; power++ {
		for _, digit := range []float64{1, 2, 5} {
			step := digit * math.Pow10(power)
			t := ticks{step, math.Floor(e.low/step + slack), math.Ceil(e.high/step - slack)}
			if t.last = max(t.last, t.first+1); suit(t) {
				return t
			}
		}
	}
}

func fewEnough(t ticks) bool { return t.last-t.first <= mostIntervals }

func fit(e extent, measures []table.Column) Scale {
	return roundTicks(e, measures, fewEnough).scale(measures)
}

// fitPair gives two axes the same zero and the same number of ticks, so that they share their grid lines.
func fitPair(extents [2]extent, measures [2][]table.Column) []Scale {
	first, second := roundTicks(extents[0], measures[0], fewEnough), roundTicks(extents[1], measures[1], fewEnough)
	low, high := min(first.first, second.first), max(first.last, second.last)
	var scales []Scale
	for i, e := range extents {
		t := roundTicks(e, measures[i], func(t ticks) bool { return t.first >= low && t.last <= high })
		scales = append(scales, ticks{t.step, low, high}.scale(measures[i]))
	}
	return scales
}

func (t ticks) scale(measures []table.Column) Scale {
	s := Scale{Title: titles(measures, ", "), Min: t.first * t.step, Max: t.last * t.step}
	shared := unitOf(measures[0])
	if slices.ContainsFunc(measures, func(m table.Column) bool { return unitOf(m) != shared }) {
		shared = unit{}
	}
	for n := t.first; n <= t.last; n++ {
		s.Ticks = append(s.Ticks, shared.label(n*t.step, t.step, max(s.Max, -s.Min)))
	}
	return s
}

// label writes a tick as briefly as its step allows: $350k, 1.5M, 40%.
func (u unit) label(value, step, furthest float64) string {
	const tooLong = 1e15
	switch {
	case value == 0:
		return "0"
	case furthest >= tooLong || step < 1/tooLong:
		return strconv.FormatFloat(value, 'g', 12, 64)
	}
	if u.percent {
		return u.text(value, placesFor(step*100))
	}
	suffix := ""
	for _, next := range []string{"k", "M", "B", "T"} {
		if furthest >= 10_000 && math.Abs(value) >= 1000 && step >= 100 {
			value, step, suffix = value/1000, step/1000, next
		}
	}
	places := placesFor(step)
	switch {
	case suffix != "" && math.Abs(value-math.Round(value)) < slack:
		places = 0
	case suffix == "" && places == 1 && u.currency != "":
		places = 2
	}
	return u.text(value, places) + suffix
}

func placesFor(step float64) int { return max(int(math.Ceil(-math.Log10(step)-slack)), 0) }

func (u unit) text(value float64, places int) string {
	column := table.Column{Type: table.Float, Format: table.Format{Currency: u.currency, Percent: u.percent, Decimals: &places}}
	return column.Formatter().Text(table.ValueOf(strconv.FormatFloat(value, 'f', -1, 64)))
}
