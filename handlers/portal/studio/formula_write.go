package studio

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"almanac/handlers/web"
	"almanac/services/query"
	"almanac/services/table"
	views "almanac/views/studio"
)

func (h Handlers) formulaForm(w http.ResponseWriter, r *http.Request, view views.View) error {
	shelf, index := spot(r)
	values := url.Values{}
	if index >= 0 {
		chip, err := view.Chip(shelf, index)
		if err != nil {
			return err
		}
		values = formOf(chip.Item)
	}
	return web.Render(w, r, http.StatusOK, views.Formula(view, shelf, index, values, nil))
}

func (h Handlers) formulaWrite(w http.ResponseWriter, r *http.Request, view views.View) error {
	shelf, index := spot(r)
	item, err := itemOf(r.Form)
	if err == nil {
		err = view.Write(shelf, index, item)
	}
	if err != nil {
		return web.RenderForm(w, r, err, views.Formula(view, shelf, index, r.Form, err))
	}
	return changed(w, r, view)
}

func formOf(item query.Item) url.Values {
	format, style := item.Format, item.Format.Date
	switch {
	case format.Currency != "":
		style = "currency"
	case format.Percent:
		style = "percent"
	case format.Thousands != nil:
		style = map[bool]string{true: "number", false: "plain"}[*format.Thousands]
	}
	return url.Values{
		"formula": {item.Formula}, "label": {item.Label}, "style": {style}, "currency": {format.Currency}, "decimals": {textOf(format.Decimals)},
	}
}

func itemOf(form url.Values) (item query.Item, err error) {
	item.Formula, item.Label = strings.TrimSpace(form.Get("formula")), strings.TrimSpace(form.Get("label"))
	switch style, currency := form.Get("style"), strings.ToUpper(strings.TrimSpace(form.Get("currency"))); {
	case style == "currency" || style == "" && currency != "":
		item.Format.Currency = cmp.Or(currency, "USD")
	case style == "percent":
		item.Format.Percent = true
	case style == "number" || style == "plain":
		item.Format.Thousands = new(style == "number")
	case slices.Contains(table.DateFormats, style):
		item.Format.Date = style
	}
	item.Format.Decimals, err = web.Number[int](form, "decimals")
	return item, err
}

func textOf[N int | int64](n *N) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(int64(*n), 10)
}
