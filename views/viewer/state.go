package viewer

import (
	"fmt"
	"maps"
	"net/url"
	"strconv"
	"strings"

	"almanac/services/query"
	"almanac/services/report"
)

// promptPrefix starts the name under which a prompt's values stand in an address.
const promptPrefix = "p."

// State is where a reader is in a report. All of it is in the address, so Back and a shared link work.
type State struct {
	report.Request
	// Run keeps the pages still. Somebody who does not own it gets a new run of the same request.
	Run  string
	Page int64
	// Row is the row to mark, counted from 1 over all pages.
	Row  int64
	Find string
}

// ParseState reads a state from an address's query. What it cannot read it leaves at its default, and the trail then
// shows how far a drill has got.
func ParseState(values url.Values) State {
	state := State{Run: values.Get("run"), Find: strings.TrimSpace(values.Get("find"))}
	state.Params, state.Orders = report.Params{}, map[int]query.Order{}
	state.Page, _ = strconv.ParseInt(strings.NewReplacer(",", "", " ", "").Replace(values.Get("page")), 10, 64)
	state.Row, _ = strconv.ParseInt(values.Get("row"), 10, 64)
	for _, name := range values["all"] {
		state.Params[name] = nil
	}
	for key, given := range values {
		if name, ok := strings.CutPrefix(key, promptPrefix); ok {
			state.Params[name] = given
		}
	}
	for _, text := range values["sort"] {
		var block, column int
		text, descending := strings.CutSuffix(text, ".desc")
		if _, err := fmt.Sscanf(text, "%d.%d", &block, &column); err == nil {
			state.Orders[block] = query.Order{Column: column, Descending: descending}
		}
	}
	for _, text := range values["drill"] {
		place, err := report.ParsePlace(text)
		if err != nil {
			break
		}
		state.Drill = append(state.Drill, place)
	}
	return state
}

// Values is the opposite of ParseState.
func (s State) Values() url.Values {
	values := url.Values{}
	for name, given := range s.Params {
		if len(given) == 0 {
			values.Add("all", name)
		} else {
			values[promptPrefix+name] = given
		}
	}
	for block, order := range s.Orders {
		values.Add("sort", fmt.Sprintf("%d.%d%s", block, order.Column, map[bool]string{true: ".desc"}[order.Descending]))
	}
	for _, place := range s.Drill {
		values.Add("drill", place.String())
	}
	for key, value := range map[string]string{"run": s.Run, "find": s.Find, "page": number(s.Page), "row": number(s.Row)} {
		if value != "" {
			values.Set(key, value)
		}
	}
	return values
}

func number(n int64) string {
	if n <= 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

// At returns an address that ends in the state.
func (s State) At(address string) string { return withQuery(address, s.Values()) }

func withQuery(address string, values url.Values) string {
	return strings.TrimSuffix(address+"?"+values.Encode(), "?")
}

func (s State) onPage(page int64) State {
	s.Page, s.Row = page, 0
	return s
}

// Afresh returns the state of a new run of the same request.
func (s State) Afresh() State {
	return State{Request: report.Request{Params: maps.Clone(s.Params), Orders: maps.Clone(s.Orders), Drill: s.Drill}}
}
