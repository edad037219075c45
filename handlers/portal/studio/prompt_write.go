package studio

import (
	"net/http"
	"net/url"
	"strings"

	"almanac/handlers/web"
	views "almanac/views/studio"
)

func (h Handlers) promptForm(w http.ResponseWriter, r *http.Request, view views.View) error {
	setting, err := view.Setting(r.FormValue("prompt"))
	if err != nil {
		return err
	}
	values := url.Values{"label": {setting.Label}, "default": {strings.Join(setting.Values, "\n")}}
	return web.Render(w, r, http.StatusOK, views.Prompt(view, setting, values, nil))
}

func (h Handlers) promptWrite(w http.ResponseWriter, r *http.Request, view views.View) error {
	setting, err := view.Setting(r.FormValue("prompt"))
	if err != nil {
		return err
	}
	if err := view.SetPrompt(setting.Name, strings.TrimSpace(r.FormValue("label")), web.Lines(r.Form, "default")); err != nil {
		return web.RenderForm(w, r, err, views.Prompt(view, setting, r.Form, err))
	}
	return changed(w, r, view)
}
