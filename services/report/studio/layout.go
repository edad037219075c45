package studio

import (
	"slices"

	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/report"
)

// become changes the block's type, and keeps every formula in its order.
func (d *Draft) become(kind string) {
	b := d.Block()
	if b.Type == kind {
		return
	}
	dimensions := slices.Concat(b.Groups, b.Dimensions, b.Rows, b.Columns)
	b.Type, b.Groups, b.Dimensions, b.Rows, b.Columns = kind, nil, nil, nil, nil
	*d.items(Rows) = dimensions
	b.Detail = b.Detail && (kind == report.List || kind == report.Chart)
	if kind == report.Figure || kind == report.Chart {
		b.Totals = nil
	}
	if kind == report.Figure {
		b.Options = chart.Options{}
	}
}

func (d *Draft) showAs(kind string) error {
	if !slices.Contains(report.Types, kind) || kind == report.Text {
		return fault.New(fault.Invalid, "a block of data cannot be shown as %q", kind)
	}
	b, was := d.Block(), d.Block().Type
	d.become(kind)
	if down := len(b.Rows) - 1; was != kind && down > 0 {
		b.Rows, b.Columns = b.Rows[:down:down], b.Rows[down:]
	}
	return nil
}

// draw puts a chart above a table, or in the place of key figures.
func (d *Draft) draw(kind string) error {
	if kind != "" && !slices.Contains(chart.Kinds, kind) {
		return fault.New(fault.Invalid, "%q is not a kind of chart", kind)
	}
	b := d.Block()
	if kind == "" && b.Type == report.Chart {
		d.become(report.List)
	} else if kind != "" && b.Type == report.Figure {
		d.become(report.Chart)
	}
	b.Chart = kind
	for _, option := range d.chartOptions() {
		*option.flag = *option.flag && slices.Contains(option.kinds, kind)
	}
	return nil
}

// Switch is a setting of the block that is on or off.
type Switch struct {
	Name string
	On   bool
	flip func()
}

func switchOf(name string, flag *bool) Switch { return Switch{name, *flag, func() { *flag = !*flag }} }

type chartOption struct {
	name  string
	flag  *bool
	kinds []string
}

func (d *Draft) chartOptions() []chartOption {
	b := d.Block()
	return []chartOption{
		{"Stacked", &b.Stacked, []string{chart.Bar, chart.Area, chart.Combo}},
		{"Horizontal", &b.Horizontal, []string{chart.Bar}},
		{"Show values", &b.ShowValues, []string{chart.Bar, chart.Line, chart.Area, chart.Combo, chart.Scatter}},
		{"Join gaps", &b.JoinGaps, []string{chart.Line, chart.Area, chart.Combo}},
	}
}

// ChartSwitches lists the options of the block's chart, if it has one.
func (d *Draft) ChartSwitches() (switches []Switch) {
	b := d.Block()
	for _, option := range d.chartOptions() {
		if slices.Contains(option.kinds, b.Chart) {
			switches = append(switches, switchOf(option.name, option.flag))
		}
	}
	if b.Type == report.Chart {
		return append(switches, Switch{"Chart only", true, func() { d.become(report.List) }})
	} else if b.Chart != "" {
		return append(switches, Switch{"Chart only", false, func() { d.become(report.Chart) }})
	}
	return switches
}

// TableSwitches lists the options of the block's table, if it has one.
func (d *Draft) TableSwitches() (switches []Switch) {
	b := d.Block()
	if b.Type == report.List || b.Type == report.Chart {
		switches = append(switches, switchOf("A line for every row", &b.Detail))
	}
	if totals := b.Totals == nil || *b.Totals; b.Type == report.List || b.Type == report.Crosstab {
		switches = append(switches, Switch{"Totals", totals, func() { b.Totals = map[bool]*bool{true: new(false)}[totals] }})
	}
	if canBreakPages(*b) {
		switches = append(switches, switchOf("A printed page for each group", &b.PageBreak))
	}
	return switches
}

func (d *Draft) flip(name string) error {
	for _, s := range append(d.ChartSwitches(), d.TableSwitches()...) {
		if s.Name == name {
			s.flip()
			return nil
		}
	}
	return errGone
}
