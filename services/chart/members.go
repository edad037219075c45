package chart

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/table"
)

// separator stands between the parts of a label.
const separator = " · "

// members is the combinations of values that some neighbouring dimensions take, in the order that they are drawn.
type members struct {
	columns []table.Column
	first   int // the index of the first column in a row
	// all has nil for an empty place that is not a period.
	all     [][]table.Value
	places  map[string]int
	stepped bool
}

// membersOf lists them in the order of the rows.
func membersOf(columns []table.Column, first int, rows [][]table.Value) *members {
	m := &members{columns: slices.Clone(columns), first: first, places: map[string]int{}}
	for _, row := range rows {
		member := row[first : first+len(columns)]
		if _, known := m.places[keyOf(member)]; !known {
			m.places[keyOf(member)], m.all = len(m.all), append(m.all, member)
		}
	}
	return m
}

func keyOf(member []table.Value) string {
	var key []byte
	for _, value := range member {
		key = table.Pack(key, value)
	}
	return string(key)
}

func (m *members) place(row []table.Value) int {
	return m.places[keyOf(row[m.first:m.first+len(m.columns)])]
}

func (m *members) rearrange(all [][]table.Value) {
	m.all = all
	for place, member := range all {
		m.places[keyOf(member)] = place
	}
}

func (m *members) labels() []string {
	formats, labels := table.Formatters(m.columns), make([]string, len(m.all))
	quarters := m.isFiscalQuarters()
	for place, member := range m.all {
		parts := make([]string, len(member))
		for i, value := range member {
			parts[i] = table.Blank
			if !value.IsNull() {
				parts[i] = formats[i].Text(value)
			}
		}
		switch {
		case !quarters || member == nil:
			labels[place] = strings.Join(parts, separator)
		case member[0].IsNull():
			labels[place] = table.Blank
		default:
			labels[place] = parts[1] + " " + parts[0]
		}
	}
	return labels
}

// compare is the order of a result that has no sort.
func (m *members) compare(a, b []table.Value) int {
	for i, column := range m.columns {
		order := strings.Compare(a[i].String(), b[i].String())
		switch {
		case a[i] == b[i]:
			continue
		case a[i].IsNull():
			return 1
		case b[i].IsNull():
			return -1
		case column.Type.IsNumber():
			return cmp.Or(cmp.Compare(a[i].Float(), b[i].Float()), order)
		}
		return order
	}
	return 0
}

// orderWithin finds the order that the members have within each member of outer. The order of first appearance
// would put 2024 after 2025 whenever the first group lacks 2024.
func (m *members) orderWithin(outer *members, rows [][]table.Value) {
	followers, leaders, last := make([][]int, len(m.all)), make([]int, len(m.all)), map[int]int{}
	for _, row := range rows {
		group, place := outer.place(row), m.place(row)
		if before, seen := last[group]; seen && before != place {
			followers[before] = append(followers[before], place)
			leaders[place]++
		}
		last[group] = place
	}
	var free []int
	for place, count := range leaders {
		if count == 0 {
			free = append(free, place)
		}
	}
	var ordered [][]table.Value
	for len(free) > 0 {
		next := slices.MinFunc(free, func(a, b int) int { return m.compare(m.all[a], m.all[b]) })
		ordered, free = append(ordered, m.all[next]), slices.DeleteFunc(free, func(place int) bool { return place == next })
		for _, follower := range followers[next] {
			if leaders[follower]--; leaders[follower] == 0 {
				free = append(free, follower)
			}
		}
	}
	switch {
	case len(ordered) == len(m.all):
		m.rearrange(ordered)
	case m.columns[0].Type != table.Text: // the groups disagree, as when they are sorted by a measure
		m.rearrange(slices.SortedFunc(slices.Values(m.all), m.compare))
	}
}
