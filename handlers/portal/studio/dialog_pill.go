package studio

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/studio"
	"almanac/services/table"
)

func fillFormula(a *asked) error {
	a.set("formula", a.Pill.Formula, "label", a.Pill.Label)
	a.Format = a.Pill.Format
	return nil
}

func applyFormula(a *asked) (err error) {
	if a.Format, err = web.Format(a.Typed); err != nil {
		return err
	}
	return a.Write(a.Pill, query.Item{Formula: a.text("formula"), Label: a.text("label"), Format: a.Format})
}

func fillBand(a *asked) error {
	a.set("width", cmp.Or(a.Pill.Band, "10"))
	return nil
}

func applyBand(a *asked) error { return a.SetBand(a.Pill, a.text("width")) }

func fillTop(a *asked) error {
	a.set("count", cmp.Or(a.Pill.Top.Count, "10"))
	return nil
}

func applyTop(a *asked) error {
	return a.SetTop(a.Pill, studio.Top{Count: a.text("count"), By: a.text("by")})
}

func fillStyles(a *asked) error {
	for _, style := range a.Styles(a.Pill) {
		if a.tick("bar", style.Bar); !style.Bar {
			a.Typed.Add("colour", string(style.Colour))
			a.Typed.Add("above", linesOf(style.Above))
			a.Typed.Add("below", linesOf(style.Below))
			a.Typed.Add("is", linesOf(style.Is))
		}
	}
	return nil
}

func applyStyles(a *asked) error {
	var styles []report.Style
	for n, colour := range a.Typed["colour"] {
		nth := func(field string) []string {
			return valuesIn(url.Values{field: a.Typed[field][min(n, len(a.Typed[field])):]}, field)
		}
		style := report.Style{Colour: table.Colour(colour), Above: nth("above"), Below: nth("below"), Is: nth("is")}
		if colour != "" {
			styles = append(styles, style)
		} else if n >= len(a.Styles(a.Pill)) && len(style.Above)+len(style.Below)+len(style.Is) > 0 {
			return fault.New(fault.Invalid, "choose a colour for rule %d", n+1)
		}
	}
	if a.Typed.Has("bar") {
		styles = append(styles, report.Style{Bar: true})
	}
	return a.SetStyles(a.Pill, styles)
}

// linesOf writes values one to a line, the blank value in words.
func linesOf(values []string) string { return strings.Join(swapped(values, "", table.Blank), "\n") }

// valuesIn is the opposite of linesOf.
func valuesIn(form url.Values, field string) []string {
	return swapped(web.Lines(form, field), table.Blank, "")
}

func swapped(values []string, from, to string) []string {
	values = slices.Clone(values)
	if i := slices.Index(values, from); i >= 0 {
		values[i] = to
	}
	return values
}
