// Package studio draws Query Studio: a source's fields, the shelves of a block, its preview, and the dialogs.
package studio

import (
	"cmp"
	"encoding/json"
	"net/url"

	"github.com/a-h/templ"

	"almanac/services/content"
	"almanac/services/report/studio"
	"almanac/services/table"
)

// View is a draft, and the saved report that it began as, if any.
type View struct {
	*studio.Draft
	Saved *content.Object
	// Version is that of the saved report when the editing began.
	Version int
	// State is the query of the studio's address, which holds all of the above.
	State string
	// Problem is why the block has no answer, and Refusal why the last change was not made.
	Problem studio.Problem
	Refusal error
}

// Name returns what the report is called, saved or not.
func (v View) Name() string {
	if v.Saved != nil {
		return cmp.Or(v.Title, v.Saved.Name)
	}
	return cmp.Or(v.Title, v.SuggestedName(), "New report")
}

func (v View) used() string {
	used, _ := json.Marshal(v.Used()) // they are only text
	return string(used)
}

// does makes a button send a change. js/studio adds the state, as it is when the request leaves.
func does(c studio.Change) templ.Attributes {
	values := url.Values{}
	for key, value := range map[string]string{"action": string(c.Action), "field": c.Field, "spot": c.Spot, "shelf": string(c.Shelf), "value": c.Value} {
		if value != "" {
			values.Set(key, value)
		}
	}
	return templ.Attributes{"data-do": values.Encode()}
}

func doesWith(action studio.Action, value string) templ.Attributes {
	return does(studio.Change{Action: action, Value: value})
}

func toPill(action studio.Action, p studio.Pill, value string) templ.Attributes {
	return does(studio.Change{Action: action, Spot: p.Spot(), Value: value})
}

// asks makes a button fetch one of the studio's dialogs, about what the keys and values that follow name.
func asks(dialog string, about ...string) templ.Attributes {
	values := url.Values{}
	for i := 0; i < len(about); i += 2 {
		values.Set(about[i], about[i+1])
	}
	return templ.Attributes{"data-ask": dialog + "?" + values.Encode(), "hx-target": "#dialog"}
}

func asksAbout(dialog string, p studio.Pill) templ.Attributes { return asks(dialog, "spot", p.Spot()) }

// chosen marks the item of a menu that is in force.
func chosen(attrs templ.Attributes, is bool) templ.Attributes {
	if is {
		attrs["aria-current"] = "true"
	}
	return attrs
}

func iconOf(field studio.Field) string {
	switch t := field.Type; {
	case field.Measure:
		return "sigma"
	case t.IsNumber():
		return "hash"
	case t.HasDate():
		return "calendar"
	case t == table.Time:
		return "clock"
	case t == table.Boolean:
		return "toggle-left"
	}
	return "type"
}
