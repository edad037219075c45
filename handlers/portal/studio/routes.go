// Package studio serves Query Studio.
package studio

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"net/url"
	"strconv"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

// Handlers serves the studio.
type Handlers struct {
	Library *content.Library
	Answers *answers.Service
}

// Routes adds the studio's pages and actions.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/studio", web.Handle(h.page))
	r.Post("/studio/change", h.on(h.change))
	r.Post("/studio/preview", h.on(h.preview))
	r.Get("/studio/formula", h.on(h.formulaForm))
	r.Post("/studio/formula", h.on(h.formulaWrite))
	r.Get("/studio/filter", h.on(h.filterForm))
	r.Post("/studio/filter", h.on(h.filterAdd))
	r.Get("/studio/prompt", h.on(h.promptForm))
	r.Post("/studio/prompt", h.on(h.promptWrite))
	r.Get("/studio/settings", h.on(h.settingsForm))
	r.Post("/studio/settings", h.on(h.settingsWrite))
	r.Get("/studio/save", h.on(h.saveForm))
	r.Post("/studio/save", h.on(h.saveNew))
	r.Post("/studio/update", h.on(h.saveOver))
}

var (
	errCutShort  = fault.New(fault.Invalid, "this address has lost part of its draft; open the studio again")
	errNoDataset = fault.New(fault.Forbidden, "this report's dataset has been deleted, or you may not view it")
)

func (h Handlers) on(action func(http.ResponseWriter, *http.Request, views.View) error) http.HandlerFunc {
	return web.Handle(func(w http.ResponseWriter, r *http.Request) error {
		state, err := url.ParseQuery(r.FormValue("state"))
		if err != nil {
			return errCutShort
		}
		view, err := h.open(r, state)
		if err != nil {
			return err
		}
		return action(w, r, view)
	})
}

// open is the opposite of View.State. With no draft in it, it begins a new report or the editing of a saved one.
func (h Handlers) open(r *http.Request, state url.Values) (view views.View, err error) {
	ctx, who := r.Context(), web.Actor(r)
	document := report.Document{}
	if id := state.Get("report"); id != "" {
		saved, err := h.Library.GetByID(ctx, who, id)
		switch {
		case fault.Is(err, fault.NotFound) && state.Has("draft"): // deleted meanwhile; the draft can be saved anew
		case err != nil:
			return view, err
		case saved.Kind != report.Kind:
			return view, fault.New(fault.Invalid, "%s is a %s, and the studio edits reports", saved.Name, saved.Kind)
		default:
			view.Saved, view.Version = &saved, saved.Version
		}
	}
	if state.Has("draft") {
		view.Version, _ = strconv.Atoi(state.Get("version"))
		encoded, _ := base64.RawURLEncoding.DecodeString(state.Get("draft"))
		if document, err = report.Decode(encoded); err != nil {
			return view, errCutShort
		}
	} else if view.Saved != nil {
		if document, err = report.Decode(view.Saved.Document); err != nil {
			return view, err
		}
	}
	source, err := h.Answers.OpenByID(ctx, who, cmp.Or(state.Get("source"), document.Source))
	if fault.Is(err, fault.NotFound) && view.Saved != nil {
		return view, errNoDataset
	} else if err != nil {
		return view, err
	}
	if view.Saved != nil {
		source.AlsoNamed(report.FormerName(*view.Saved))
	}
	block, _ := strconv.Atoi(state.Get("block"))
	view.Draft = studio.Open(source, document, block)
	if summary, err := strconv.ParseBool(state.Get("summary")); err == nil {
		view.Summary = summary
	}
	return view, nil
}
