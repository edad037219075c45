package studio

import (
	"cmp"
	"strconv"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/picture"
	"almanac/services/render"
	"almanac/services/report"
	"almanac/services/report/studio"
	"almanac/services/table"
	views "almanac/views/studio"
)

func fillPrompt(a *asked) error {
	at := a.Prompts.Index(a.about("name"))
	if at < 0 {
		return nil
	}
	prompt := a.Prompts[at]
	a.set("label", cmp.Or(prompt.Label, formula.Readable(prompt.Name)), "field", prompt.Field, "type", string(prompt.Type), "default", linesOf(prompt.Default))
	if a.tick("required", prompt.Required); prompt.Field == "" {
		a.set("use", "formula")
	}
	return nil
}

func applyPrompt(a *asked) error {
	prompt := report.Prompt{Name: a.about("name"), Label: a.text("label"), Default: valuesIn(a.Typed, "default"), Required: a.Typed.Has("required")}
	if prompt.Label == "" {
		return fault.InField("label", "give the prompt a label")
	}
	if a.text("use") == "formula" {
		prompt.Type = table.Type(a.text("type"))
	} else if prompt.Field = a.text("field"); prompt.Field == "" {
		return fault.InField("field", "name the field whose values the reader chooses among")
	}
	return a.SetPrompt(prompt)
}

func drawPrompt(a *asked) (templ.Component, error) { return views.Prompt(a.Form, a.about("name")), nil }

func fillSettings(a *asked) error {
	if a.set("title", a.Title, "description", a.Description, "source", a.Source); a.PageRows > 0 {
		a.set("page_rows", textOf(&a.PageRows))
	}
	return nil
}

func applySettings(a *asked) error {
	pageRows, err := web.Number[int](a.Typed, "page_rows")
	if err != nil {
		return err
	} else if pageRows = cmp.Or(pageRows, new(0)); *pageRows > report.MaxPageRows {
		return fault.InField("page_rows", "a page may have at most %d rows", report.MaxPageRows)
	}
	a.Title, a.Description, a.PageRows = a.text("title"), a.text("description"), *pageRows
	if a.text("source") == a.Source {
		return nil
	}
	source, err := a.h.Answers.OpenByID(a.r.Context(), web.Actor(a.r), a.text("source"))
	if err == nil {
		a.Draft = studio.Open(source, a.Document, a.At)
	}
	return err
}

func drawSettings(a *asked) (templ.Component, error) {
	sources, err := a.h.list(a.r, answers.Kinds...)
	return views.Settings(a.Form, sources), err
}

func fillPaper(a *asked) error {
	paper := a.Paper
	a.set("size", paper.Size, "orientation", paper.Orientation, "header", paper.Header, "footer", paper.Footer, "logo", paper.Logo)
	if paper.Margin > 0 {
		a.set("margin", strconv.FormatFloat(paper.Margin, 'f', -1, 64))
	}
	return nil
}

func applyPaper(a *asked) (err error) {
	page := render.Page{Size: a.text("size"), Orientation: a.text("orientation"), Header: a.text("header"), Footer: a.text("footer")}
	if page.Margin, err = strconv.ParseFloat(cmp.Or(a.text("margin"), "0"), 64); err != nil {
		return fault.InField("margin", "write the margin as a number of millimetres")
	}
	if err = page.Check(); err == nil {
		a.Paper = report.Paper{Page: page, Logo: a.text("logo")}
	}
	return err
}

func drawPaper(a *asked) (templ.Component, error) {
	images, err := a.h.list(a.r, picture.Kind)
	return views.Paper(a.Form, images), err
}
