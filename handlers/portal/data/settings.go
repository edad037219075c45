package data

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/runs"
	view "almanac/views/data"
)

func (h Handlers) settingsOf(r *http.Request) (s view.Settings, err error) {
	if s.Object, s.Document, err = h.Datasets.Refreshable(r.Context(), web.Actor(r), chi.URLParam(r, "id")); err != nil {
		return s, err
	}
	data, err := dataset.DataOf(s.Object)
	s.Columns = data.Columns
	return s, err
}

func (h Handlers) settingsShow(w http.ResponseWriter, r *http.Request) error {
	settings, err := h.settingsOf(r)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.SettingsDialog(settings, dataset.Saving{}))
}

func (h Handlers) settingsSave(w http.ResponseWriter, r *http.Request) error {
	s, err := h.settingsOf(r)
	if err != nil {
		return err
	}
	s.Object.Version, _ = strconv.Atoi(r.PostFormValue("version")) // a wrong one is a conflict
	form, d := r.PostForm, &s.Document
	d.Description, d.Mode, d.Cache, d.Incremental, d.Schedule = strings.TrimSpace(form.Get("description")), form.Get("mode"), "", nil, nil
	if d.Mode == dataset.Direct {
		d.Cache = form.Get("cache")
	} else {
		d.Schedule = scheduleIn(form)
		if column := form.Get("incremental.column"); column != "" {
			d.Incremental = &dataset.Incremental{Column: column, Key: form["incremental.key"]}
		}
	}
	change := content.Change{ID: s.Object.ID, BaseVersion: s.Object.Version}
	return h.save(w, r, s.Document, change, func(saving dataset.Saving) templ.Component { return view.SettingsDialog(s, saving) })
}

func scheduleIn(form url.Values) *runs.Schedule {
	schedule := runs.Schedule{Cron: strings.TrimSpace(form.Get("schedule.cron")), Zone: strings.TrimSpace(form.Get("schedule.zone"))}
	if schedule.Cron == "" {
		return nil
	}
	return &schedule
}

func (h Handlers) schedulePreview(w http.ResponseWriter, r *http.Request) error {
	return web.Render(w, r, http.StatusOK, view.NextTimes(scheduleIn(r.URL.Query())))
}
