package studio

import (
	"strings"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/report"
	views "almanac/views/studio"
)

func fillBlock(a *asked) error {
	a.set("title", a.Block().Title, "limit", textOf(a.Block().Limit))
	return nil
}

func applyBlock(a *asked) error {
	limit, err := web.Number[int64](a.Typed, "limit")
	if err != nil {
		return err
	}
	if a.Block().Title = a.text("title"); a.Typed.Has("limit") {
		a.Block().Limit = limit
	}
	return nil
}

func (a *asked) addsText() bool { return a.about("new") != "" || a.Block().Type != report.Text }

func fillText(a *asked) error {
	if !a.addsText() {
		a.set("title", a.Block().Title, "text", a.Block().Text)
	}
	return nil
}

func applyText(a *asked) error {
	block := report.Block{Type: report.Text, Title: a.text("title"), Text: strings.TrimRight(a.Typed.Get("text"), " \r\n")}
	switch {
	case block.Title+block.Text == "":
		return fault.InField("text", "write some text, or a title")
	case a.addsText():
		return a.AddBlock(block)
	}
	*a.Block() = block
	return nil
}

func fillDrill(a *asked) error {
	drill := a.Block().Drill
	a.tick("down", drill.Down)
	if a.set("report", drill.Report); drill.Report != "" {
		a.set("leads", "report")
	}
	for _, field := range a.DrillColumns() {
		a.set("leads", "columns")
		a.Typed.Add("column", field.Formula)
	}
	return nil
}

func applyDrill(a *asked) (err error) {
	var columns []string
	var target content.Object
	switch a.text("leads") {
	case "columns":
		if columns = a.Typed["column"]; len(columns) == 0 {
			return fault.New(fault.Invalid, "tick the columns that the rows are to show")
		}
	case "report":
		if target, err = a.h.Library.GetByID(a.r.Context(), web.Actor(a.r), a.text("report")); fault.Is(err, fault.NotFound) {
			return fault.InField("report", "choose a saved report that you may view")
		} else if err != nil {
			return err
		}
	}
	return a.SetDrill(columns, target, a.Typed.Has("down"))
}

func drawDrill(a *asked) (templ.Component, error) {
	reports, err := a.h.list(a.r, report.Kind)
	return views.Drill(a.Form, reports), err
}
