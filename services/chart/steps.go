package chart

import (
	"slices"
	"strconv"
	"time"

	"almanac/services/table"
)

// Whole numbers in this range are taken for years.
const firstYear, lastYear = 1800, 2200

const secondsPerDay = 24 * 60 * 60

var layouts = map[table.Type]string{
	table.Date: table.DateLayout, table.Time: table.TimeLayout, table.Timestamp: table.TimestampLayout, table.Instant: table.InstantLayout,
}

// ruler puts values on a line of whole numbers, on which they are some multiple of stride apart.
type ruler struct {
	marks  []int64
	stride int64
	member func(mark int64) []table.Value
	// grain is the Format.Date that names a step.
	grain string
}

func single(text string) []table.Value { return []table.Value{table.ValueOf(text)} }

func (m *members) isTime() bool {
	return len(m.columns) == 1 && layouts[m.columns[0].Type] != "" || m.isFiscalQuarters()
}

// step gives each missing period its place, if the members are periods and there is room. A line must run in order;
// without one, members that the result has sorted by something else are left so.
func (m *members) step(forLine bool, most int) bool {
	if len(m.columns) != 1 && !m.isTime() {
		return false
	}
	column, blank := m.columns[0], make([]table.Value, len(m.columns))
	known := slices.DeleteFunc(slices.Clone(m.all), func(member []table.Value) bool { return member[0].IsNull() })
	backwards := !forLine && !slices.IsSortedFunc(known, m.compare)
	switch {
	case len(known) < 2:
		return true
	case backwards:
		if slices.Reverse(known); !slices.IsSortedFunc(known, m.compare) {
			return false
		}
	case column.Type.IsNumber() || m.isTime():
		slices.SortFunc(known, m.compare)
		m.rearrange(slices.SortedFunc(slices.Values(m.all), m.compare))
	}
	r, ok := rulerOf(m.columns, known, forLine)
	if !ok || (r.marks[len(known)-1]-r.marks[0])/r.stride >= int64(most) {
		return false
	}
	all := known[:1:1]
	for i := 1; i < len(known); i++ {
		for mark := r.marks[i-1] + r.stride; mark < r.marks[i]; mark += r.stride {
			all = append(all, r.member(mark))
		}
		all = append(all, known[i])
	}
	if backwards {
		slices.Reverse(all)
	}
	if len(known) < len(m.all) {
		if forLine { // so that the line does not run on to it
			all = append(all, nil)
		}
		all = append(all, blank)
	}
	if column.Format.Date == "" {
		m.columns[0].Format.Date = r.grain
	}
	m.stepped = true
	m.rearrange(all)
	return true
}

// rulerOf takes at least two members, in order.
func rulerOf(columns []table.Column, members [][]table.Value, forLine bool) (ruler, bool) {
	column := columns[0]
	if startsWithFiscalQuarter(columns) {
		return fiscalQuarterRuler(members), true
	} else if column.Type == table.Integer {
		return wholeRuler(column.Format.Band, members, forLine)
	}
	layout := layouts[column.Type]
	var times []time.Time
	for _, member := range members {
		t, err := time.Parse(layout, member[0].String())
		if layout == "" || err != nil {
			return ruler{}, false
		}
		times = append(times, t)
	}
	if r, ok := monthRuler(times, layout, column.Format.Date); ok && column.Type != table.Time {
		return r, true
	}
	return clockRuler(times, layout), true
}

// wholeRuler is for years, and for any whole numbers that a line joins.
func wholeRuler(band table.Band, members [][]table.Value, forLine bool) (ruler, bool) {
	r := ruler{member: func(mark int64) []table.Value { return single(strconv.FormatInt(mark, 10)) }}
	for _, member := range members {
		mark, err := strconv.ParseInt(member[0].String(), 10, 62)
		if err != nil {
			return r, false
		}
		r.marks = append(r.marks, mark)
	}
	// Censuses and decades have a stride of their own; a few years that happen to be even do not.
	const regular = 4
	if width, err := strconv.ParseInt(band.Width, 10, 62); err == nil {
		r.stride = width
	} else if r.stride = commonStride(r.marks); r.stride < regular || len(r.marks) < regular {
		r.stride = 1
	}
	return r, forLine || r.marks[0] >= firstYear && r.marks[len(r.marks)-1] <= lastYear
}

// monthRuler is for times that all start a month. Its steps are no longer than the format says.
func monthRuler(times []time.Time, layout, format string) (ruler, bool) {
	r := ruler{member: func(mark int64) []table.Value {
		return single(time.Date(0, time.Month(mark+1), 1, 0, 0, 0, 0, time.UTC).Format(layout))
	}}
	for _, t := range times {
		if t.Day() != 1 || !t.Equal(t.Truncate(secondsPerDay*time.Second)) || format == "day" {
			return r, false
		}
		r.marks = append(r.marks, int64(t.Year()*12+int(t.Month())-1))
	}
	// A fiscal year or quarter may start in any month, but then only its format can say what it is.
	starts := func(months int64, grain string) bool {
		return commonStride(r.marks)%months == 0 && (format == grain || r.marks[0]%months == 0 && (format == "" || format == "iso"))
	}
	switch {
	case starts(12, "year"):
		r.stride, r.grain = 12, "year"
	case starts(3, "quarter"):
		r.stride, r.grain = 3, "quarter"
	default:
		r.stride, r.grain = 1, "month"
	}
	return r, true
}

// clockRuler steps by weeks, by days, or by whatever part of a day the times have in common.
func clockRuler(times []time.Time, layout string) ruler {
	const day = secondsPerDay * int64(time.Second/time.Microsecond)
	r := ruler{member: func(mark int64) []table.Value { return single(time.UnixMicro(mark).UTC().Format(layout)) }}
	for _, t := range times {
		r.marks = append(r.marks, t.UnixMicro())
	}
	switch r.stride = commonStride(r.marks); {
	case r.stride%(7*day) == 0:
		r.stride = 7 * day
	case r.stride%day == 0:
		r.stride = day
	case r.stride%(day/24) == 0:
		r.stride = day / 24
	}
	if r.stride >= day && r.marks[0]%day == 0 {
		r.grain = "day"
	}
	return r
}

// commonStride is the greatest common divisor of the distances between marks.
func commonStride(marks []int64) (stride int64) {
	for _, mark := range marks[1:] {
		for rest := mark - marks[0]; rest != 0; {
			stride, rest = rest, stride%rest
		}
	}
	return stride
}
