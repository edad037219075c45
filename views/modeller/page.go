// Package modeller draws a model's page, and the editor of models.
package modeller

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/dustin/go-humanize"

	"almanac/services/formula"
	"almanac/services/modeller"
	"almanac/services/query"
	"almanac/services/table"
	"almanac/views/diagram"
	"almanac/views/library"
	"almanac/views/ui"
)

// Place is what the editor shows of a draft.
type Place struct {
	// Pane is a kind of part. The joins come first.
	Pane string
	// TableName is the table that the pane of tables or of policies shows.
	TableName string
	// Reader is the user whose rows the pane of policies counts.
	Reader string
}

// PlaceOf reads a Place from the query of an address that a View made.
func PlaceOf(query url.Values) Place {
	return Place{cmp.Or(query.Get("pane"), modeller.Joins), query.Get("table"), strings.TrimSpace(query.Get("reader"))}
}

// View is the editor at one place.
type View struct {
	*modeller.Editor
	Place
	Findings
}

// Findings are what a pane learns from the data.
type Findings struct {
	// Pending is true while they are still to be fetched.
	Pending     bool
	Suggestions modeller.Suggestions
	Matches     map[string]modeller.Match
	Values      map[string]modeller.Value
	Seen        modeller.Seen
	// Refusal is why there are none.
	Refusal error
}

// EditURL is the address of the editor of a model, or of a draft.
func EditURL(id string) string { return "/models/" + id }

// URL returns the address of the view or, with an action, of something to do there. more is names and values in turn.
func (v View) URL(action string, more ...string) string {
	query := url.Values{}
	all := append([]string{"pane", v.Pane, "table", v.TableName, "reader", v.Reader}, more...)
	for i := 0; i < len(all); i += 2 {
		if all[i+1] != "" {
			query.Add(all[i], all[i+1])
		}
	}
	return strings.TrimSuffix(EditURL(v.ID)+"/"+action, "/") + "?" + query.Encode()
}

func (v View) at(pane, tableName string) string {
	return View{Editor: v.Editor, Place: Place{Pane: pane, TableName: tableName}}.URL("")
}

// opens returns the attributes of a button that opens the dialog of a part, or of a new one for "".
func (v View) opens(action, was string) templ.Attributes {
	return ui.OpensDialog(v.URL(action, "was", was))
}

// does returns the attributes of a button that changes the draft at once.
func (v View) does(action string, more ...string) templ.Attributes {
	return templ.Attributes{"hx-post": v.URL(action, more...), "hx-target": "#dialog"}
}

func (v View) title() string {
	if v.Saved == nil {
		return cmp.Or(v.Document.Title, "New model")
	}
	return cmp.Or(v.Document.Title, v.Saved.Name)
}

func (v View) heading() ui.Heading {
	h := ui.Heading{Title: v.title(), Crumbs: []ui.Link{{Label: "Data", URL: "/data"}}, Beside: status(v)}
	if v.Saved != nil {
		h.Crumbs = append(h.Crumbs, ui.Link{Label: v.Saved.Name, URL: library.URL(*v.Saved)})
	}
	h.Crumbs = append(h.Crumbs, ui.Link{Label: "Model editor"})
	return h
}

func columnsOf(end query.End) string { return strings.Join(end.Columns, " + ") }

// lineOf takes each table's place among the boxes from the scope.
func lineOf(scope formula.Scope, join query.Join) diagram.Line {
	line := diagram.Line{FromRow: columnsOf(join.From), ToRow: columnsOf(join.To)}
	for i, t := range scope.Tables {
		switch t.Name {
		case join.From.Table:
			line.From = i
		case join.To.Table:
			line.To = i
		}
	}
	return line
}

func drawing(scope formula.Scope, schema query.Source) (boxes []diagram.Box, lines []diagram.Line) {
	for _, t := range scope.Tables {
		boxes = append(boxes, diagram.Box{Title: t.Name, Key: columnsOf(query.End{Columns: schema.Storage[t.Name].Key})})
	}
	for _, join := range schema.Joins {
		lines = append(lines, lineOf(scope, join))
	}
	return boxes, lines
}

func (v View) diagram() templ.Component {
	boxes, lines := drawing(v.Scope, v.Schema)
	for i, t := range v.Document.Tables {
		boxes[i].URL, boxes[i].Faulty = v.at(modeller.Tables, t.Name), v.Problems.Within(modeller.Part(modeller.Tables, t.Name)) > 0
		if rows := v.Data(t).Rows; v.Data(t).Live != nil {
			boxes[i].Note = "live"
		} else if rows >= 1000 {
			boxes[i].Note = strings.ReplaceAll(humanize.SIWithDigits(float64(rows), 1, ""), " ", "") + " rows"
		} else if _, ok := v.Datasets[t.Dataset]; ok {
			boxes[i].Note = ui.Counted(rows, "row")
		}
	}
	for _, join := range v.Suggestions.Joins {
		line := lineOf(v.Scope, join.Join)
		line.Dashed = true
		lines = append(lines, line)
	}
	return diagram.Diagram(boxes, lines)
}

// share rounds down, so that only all is 100%.
func share(part, whole int64) string {
	return fmt.Sprintf("%g%%", math.Floor(1000*float64(part)/float64(max(whole, 1)))/10)
}

// typeOf is "" for a formula that has a problem.
func typeOf(scope formula.Scope, written string) table.Type {
	if checked, err := scope.Check(written); err == nil {
		return checked.Type
	}
	return ""
}

func formatText(format table.Format) string {
	words := []string{format.Currency, format.Date}
	if format.Percent {
		words = append(words, "%")
	}
	if format.Thousands != nil {
		words = append(words, map[bool]string{true: "1,000", false: "1000"}[*format.Thousands])
	}
	if format.Decimals != nil {
		words = append(words, ui.Counted(int64(*format.Decimals), "decimal"))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func firstOf[T any](all []T, most int) []T { return all[:min(len(all), most)] }
