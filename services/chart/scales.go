package chart

import (
	"math"

	"almanac/services/fault"
	"almanac/services/table"
)

// largest leaves room to stack values and round them up.
const largest = 1e300

// extent is the least and the most of some numbers.
type extent struct {
	low, high float64
	started   bool
}

func (e *extent) include(x float64) {
	if !e.started {
		*e = extent{x, x, true}
	}
	e.low, e.high = min(e.low, x), max(e.high, x)
}

func (e extent) fromZero() extent {
	e.include(0)
	return e
}

// nearZero takes zero in, unless that would flatten the numbers into a third of the axis.
func (e extent) nearZero() extent {
	if e.low == e.high || 3*(e.high-e.low) > max(e.high, -e.low) {
		return e.fromZero()
	}
	return e
}

func (c *Chart) eachPoint(visit func(*Series, *Point)) {
	for s := range c.Series {
		for p := range c.Series[s].Points {
			visit(&c.Series[s], &c.Series[s].Points[p])
		}
	}
}

// addScales stacks and weighs the points, and fits the axes to them.
func (c *Chart) addScales() error {
	if err := c.checkValues(); err != nil {
		return err
	}
	if c.Stacked {
		c.stack()
	}
	var values [2]extent
	c.eachPoint(func(s *Series, p *Point) {
		values[s.Scale].include(p.Base + p.Value)
		if c.is(Scatter) {
			values[1].include(p.X)
		}
	})
	switch c.Chart {
	case Bar, Area:
		c.Scales = []Scale{fit(values[0].fromZero(), c.Measures)}
	case Line:
		c.Scales = []Scale{fit(values[0].nearZero(), c.Measures)}
	case Combo:
		c.Scales = fitPair([2]extent{values[0].fromZero(), values[1].fromZero()}, [2][]table.Column{c.Measures[:1], c.Measures[1:]})
	case Scatter:
		c.Scales = []Scale{fit(values[0].nearZero(), c.Measures[1:2]), fit(values[1].nearZero(), c.Measures[:1])}
		c.size()
	case Heatmap:
		c.Scales = []Scale{fit(values[0].nearZero(), c.Measures)}
		c.eachPoint(func(_ *Series, p *Point) { p.Weight = c.Scales[0].Shade(p.Value) })
	}
	return nil
}

func (c *Chart) checkValues() (err error) {
	c.eachPoint(func(_ *Series, p *Point) {
		switch name := c.Categories[p.At]; {
		case err != nil:
		case max(math.Abs(p.Value), math.Abs(p.X)) > largest:
			err = fault.New(fault.Invalid, "the value of %q is too large to draw", name)
		case c.is(Pie) && p.Value < 0:
			err = fault.New(fault.Invalid, "a pie cannot show a negative value, and %q is %s: use a bar chart", name, p.Text)
		case c.Sized() && sizeOf(p) < 0:
			err = fault.New(fault.Invalid, "a point cannot have a negative size, and that of %q is %s", name, p.Facts[2])
		}
	})
	return err
}

// stack piles positive values up from zero, and negative ones down.
func (c *Chart) stack() {
	up, down := make([]float64, len(c.Categories)), make([]float64, len(c.Categories))
	c.eachPoint(func(s *Series, p *Point) {
		pile := up
		if p.Value < 0 {
			pile = down
		}
		if s.Mark != Line {
			p.Base, pile[p.At] = pile[p.At], pile[p.At]+p.Value
		}
	})
}

func sizeOf(p *Point) float64 { return p.Values[p.Column+1].Float() }

func (c *Chart) size() {
	if !c.Sized() {
		return
	}
	biggest := math.SmallestNonzeroFloat64
	c.eachPoint(func(_ *Series, p *Point) { biggest = max(biggest, sizeOf(p)) })
	c.eachPoint(func(_ *Series, p *Point) { p.Weight = sizeOf(p) / biggest })
}
