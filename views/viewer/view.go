// Package viewer draws a report's run: prompts, a page of rows, and the ways to move through it.
package viewer

import (
	"fmt"
	"hash/crc32"
	"maps"
	"net/url"

	"github.com/a-h/templ"

	"almanac/services/content"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/views/block"
	"almanac/views/library"
)

// View is what the viewer shows.
type View struct {
	State
	Report content.Object
	// Current is the run; its page is nil while the reader waits, or if it did not succeed.
	Current report.Run
	Shown   *report.Page
	// Pages is 0 until the whole run is ready.
	Pages, RowCount int64
	// Match is set when a search has just been made.
	Match    *report.Match
	Outdated bool
	// Rerun is true when the run that was asked for had expired, and Shifted when the new one has other rows.
	Rerun, Shifted bool
	MaySaveAs      bool
	// Overtaken is true when a drill was not followed, because the number clicked was no longer the latest.
	Overtaken bool
	// Asking is true while a required prompt has no value. There is then no run, and Current has only a layout.
	Asking bool
	// Pending repeats the request that is waiting for the run.
	Pending url.Values
}

// Address returns the address of one of the viewer's actions on a report.
func Address(id, action string) string { return "/reports/" + id + "/" + action }

func (v View) address(action string) string { return Address(v.Report.ID, action) }

// link leads to another state: in place, or in a new tab.
func (v View) link(to State) templ.Attributes {
	return templ.Attributes{"href": to.At(library.URL(v.Report)), "hx-get": to.At(v.address("view"))}
}

// restart is the request for a new run, which stops this one if it is still at work.
func (v View) restart(change func(*State)) url.Values {
	state := v.Afresh()
	change(&state)
	values := state.Values()
	values.Set("replaces", v.Run)
	return values
}

func (v View) again() templ.Attributes {
	return templ.Attributes{"hx-get": withQuery(v.address("view"), v.restart(func(*State) {}))}
}

func (v View) without(prompt string) url.Values {
	return v.restart(func(state *State) { state.Params[prompt] = nil })
}

// backTo returns the state after only the first steps of the drill.
func (v View) backTo(steps int) State {
	return State{Request: report.Request{Params: v.Params, Drill: v.Drill[:steps]}}
}

// promptID changes with the run, so that a new one closes the prompt's panel and a new page leaves it as it is.
func (v View) promptID(index int) string {
	if v.Asking {
		return fmt.Sprintf("prompt-%d-%x", index, crc32.ChecksumIEEE([]byte(v.Values().Encode())))
	}
	return fmt.Sprintf("prompt-%d-%s", index, v.Run)
}

// blocks returns those that are on the page.
func (v View) blocks() (blocks []block.Block) {
	for i, section := range v.Shown.Sections {
		if !section.Shown {
			continue
		}
		part := v.Current.Parts[i]
		blocks = append(blocks, block.Block{
			ID: fmt.Sprint("block-", i), RowsID: fmt.Sprintf("rows-%d-%s-%d", i, v.Run, v.Page),
			Presented: section.Presented, SortedBy: part.SortedBy, Focus: int(v.Row - section.Position), Sought: v.Find,
			Drill: block.Drill{Leads: part.Leads, Form: "drill", Block: i},
			Sort: func(order query.Order) templ.Attributes {
				if !part.Sortable[order.Column] {
					return nil
				}
				return v.sortedBy(i, order)
			},
		})
	}
	return blocks
}

func isTable(b block.Block) bool { return b.Type == report.List || b.Type == report.Crosstab }

// isWide guesses that a table scrolls sideways even on a desktop.
func isWide(b block.Block) bool { return isTable(b) && len(b.Table.Columns) > 10 }

func (v View) sortedBy(part int, order query.Order) templ.Attributes {
	sorted := v.restart(func(state *State) {
		state.Orders = map[int]query.Order{}
		maps.Copy(state.Orders, v.Orders)
		state.Orders[part] = order
	})
	return templ.Attributes{"hx-get": withQuery(v.address("view"), sorted)}
}

func (v View) hasTable() (tabular, grouped bool) {
	for _, part := range v.Current.Parts {
		tabular, grouped = tabular || part.IsTable(), grouped || len(part.Groups()) > 0
	}
	return tabular, grouped
}

func except(values url.Values, keys ...string) url.Values {
	for _, key := range keys {
		values.Del(key)
	}
	return values
}
