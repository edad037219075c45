package studio

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"almanac/handlers/web"
	"almanac/services/table"
	views "almanac/views/studio"
)

func (h Handlers) promptForm(w http.ResponseWriter, r *http.Request, view views.View) error {
	setting, err := view.Setting(r.FormValue("prompt"))
	if err != nil {
		return err
	}
	values := url.Values{"label": {setting.Label}, "default": {strings.Join(swapped(setting.Values, "", table.Blank), "\n")}}
	return web.Render(w, r, http.StatusOK, views.Prompt(view, setting, values, nil))
}

func (h Handlers) promptWrite(w http.ResponseWriter, r *http.Request, view views.View) error {
	setting, err := view.Setting(r.FormValue("prompt"))
	if err != nil {
		return err
	}
	values := swapped(web.Lines(r.Form, "default"), table.Blank, "")
	if err := view.SetPrompt(setting.Name, strings.TrimSpace(r.FormValue("label")), values); err != nil {
		return web.RenderForm(w, r, err, views.Prompt(view, setting, r.Form, err))
	}
	return changed(w, r, view)
}

// swapped lets the blank value be written on a line of its own.
func swapped(values []string, from, to string) []string {
	values = slices.Clone(values)
	if i := slices.Index(values, from); i >= 0 {
		values[i] = to
	}
	return values
}
