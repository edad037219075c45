// Package studio draws Query Studio: a dataset's fields, the shelves of a list, and its preview.
package studio

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"almanac/services/content"
	"almanac/services/query"
	"almanac/services/report/studio"
	"almanac/services/table"
	"almanac/views/grid"
	"almanac/views/ui"
)

// View is a draft, and the saved report that it began as, if any.
type View struct {
	*studio.Draft
	Saved *content.Object
	// Version is that of the saved report when the editing began.
	Version int
}

// State returns the query of the studio's address. The whole draft is in it, so Back is undo and a reload loses nothing.
func (v View) State() string {
	values := url.Values{"draft": {base64.RawURLEncoding.EncodeToString(v.Encode())}}
	if v.Saved != nil {
		values.Set("report", v.Saved.ID)
		values.Set("version", strconv.Itoa(v.Version))
	}
	values.Set("block", strconv.Itoa(v.Block))
	values.Set("summary", strconv.FormatBool(v.Summary))
	return values.Encode()
}

func (v View) title() string {
	if v.Saved == nil {
		return "New report"
	}
	return cmp.Or(v.Title, v.Saved.Name)
}

// Address returns the address of one of the studio's dialogs, for this draft.
func (v View) Address(dialog string, more url.Values) string {
	return "/studio/" + dialog + "?" + more.Encode() + "&state=" + url.QueryEscape(v.State())
}

func (v View) blockAddress(block int) string {
	return "/studio?" + View{studio.Open(v.Dataset(), v.Document, block), v.Saved, v.Version}.State()
}

// does makes a button send a change. studio.js adds the state, as it is when the change is sent.
func does(change studio.Change) templ.Attributes {
	values, _ := json.Marshal(change) // a Change has only text and numbers
	return templ.Attributes{"hx-post": "/studio/change", "hx-vals": string(values)}
}

func toChip(action studio.Action, chip studio.Chip, value string) templ.Attributes {
	return does(studio.Change{Action: action, Shelf: chip.Shelf, Index: chip.Index, Value: value})
}

// opens makes a button fetch one of the studio's dialogs.
func opens(dialog string, values url.Values) templ.Attributes {
	attrs := ui.OpensDialog("/studio/" + dialog + "?" + values.Encode())
	attrs["hx-include"] = "#studio-state"
	return attrs
}

// Spot names a place on a shelf in an address. A negative index is a new chip.
func Spot(shelf studio.Shelf, index int) url.Values {
	return url.Values{"shelf": {string(shelf)}, "index": {strconv.Itoa(index)}}
}

func previewGrid(preview studio.Preview) grid.Grid {
	return grid.Grid{
		Shape: preview.Shape, Rows: preview.Rows, Elided: preview.More, SortedBy: preview.SortedBy,
		Sort: func(order query.Order) templ.Attributes {
			if !preview.Sortable[order.Column] {
				return nil
			}
			return does(studio.Change{Action: studio.SortBy, Index: order.Column, Value: map[bool]string{true: "desc"}[order.Descending]})
		},
	}
}

var variantNames = map[string]string{
	"": "Exact value", "day": "Day", "week": "Week", "month": "Month", "quarter": "Quarter", "year": "Year",
	"sum": "Sum", "avg": "Average", "median": "Median", "min": "Lowest", "max": "Highest", "count": "Count", "count_distinct": "Distinct count",
}

func iconOf(t table.Type) string {
	switch {
	case t.IsNumber():
		return "hash"
	case t.HasDate():
		return "calendar"
	case t == table.Time:
		return "clock"
	case t == table.Boolean:
		return "toggle-left"
	default:
		return "type"
	}
}
