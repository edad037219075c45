package report

import (
	"time"

	"almanac/services/chart"
	"almanac/services/query"
	"almanac/services/render"
	"almanac/services/table"
)

// Layout is all that a run shows but its rows. It is fixed when the run starts, as they are.
type Layout struct {
	Title       string              `json:"title"`
	Description string              `json:"description,omitempty"`
	Version     int                 `json:"version"`
	DataAsOf    time.Time           `json:"data_as_of"`
	PageRows    int64               `json:"page_rows"`
	Settings    []Setting           `json:"settings,omitempty"`
	Orders      map[int]query.Order `json:"orders,omitempty"`
	Parts       []Part              `json:"parts"`
	// FitsPages lets a wide crosstab shorten the pages, as the author has not set their length.
	FitsPages bool        `json:"fits_pages,omitempty"`
	Paper     render.Page `json:"paper,omitzero"`
	// Logo is the upload of an image.
	Logo string `json:"logo,omitempty"`
	// Drill is the places that led here, and Trail says what each was.
	Drill []Place `json:"drill,omitempty"`
	Trail []Step  `json:"trail,omitempty"`
	// NeedsSource is true if the rows are only for those who may view the source.
	NeedsSource bool `json:"needs_source,omitempty"`
	// Dropped has the prompts that lost values by the request's change, each with those values.
	Dropped []Setting `json:"dropped,omitempty"`
	// Edition is that of the source.
	Edition string `json:"edition"`
	// Permission is that of the run's user when it began, if its source is a model or is live.
	Permission *string `json:"permission,omitempty"`
}

// Part is one block of a run.
type Part struct {
	Type     string        `json:"type"`
	Title    string        `json:"title,omitempty"`
	Text     string        `json:"text,omitempty"`
	Shape    table.Shape   `json:"shape,omitzero"`
	Sortable []bool        `json:"sortable,omitempty"`
	SortedBy *query.Order  `json:"sorted_by,omitempty"`
	Chart    chart.Options `json:"chart,omitzero"`
	Rules    []Rule        `json:"rules,omitempty"`
	// HidesTotals is true for a crosstab whose totals only serve to list its columns.
	HidesTotals bool  `json:"hides_totals,omitempty"`
	PageBreak   bool  `json:"page_break,omitempty"`
	Leads       Leads `json:"leads,omitzero"`
	// Key finds its stored result. A text block has none.
	Key string `json:"key,omitempty"`
}

// Request returns what would make the same run again.
func (l Layout) Request() Request {
	request := Request{Params: Params{}, Orders: l.Orders, Drill: l.Drill}
	for _, setting := range l.Settings {
		if len(setting.Values) > 0 || setting.HasDefault {
			request.Params[setting.Name] = setting.Values
		}
	}
	return request
}

// Groups returns the columns of the part's result that are shown as headings.
func (part Part) Groups() []table.Column {
	if part.Type == Crosstab {
		return part.Shape.Columns[:max(part.Shape.Down()-1, 0)]
	}
	return part.Shape.Columns[:part.Shape.Groups]
}
