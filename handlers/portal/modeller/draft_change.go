package modeller

import (
	"context"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/modeller"
	views "almanac/views/modeller"
)

// opened returns the name or the ID of the part that a request is about, and "" for a new one.
func opened(r *http.Request) string { return r.URL.Query().Get("was") }

func tableShown(r *http.Request) string { return views.PlaceOf(r.URL.Query()).TableName }

// changes serves a button that edits the draft at once.
func (h Handlers) changes(edit func(*http.Request, *modeller.Editor) error) http.HandlerFunc {
	return web.Handle(func(w http.ResponseWriter, r *http.Request) error {
		e, err := h.Modeller.Change(r.Context(), web.Actor(r), r.PathValue("id"), func(e *modeller.Editor) error { return edit(r, e) })
		if err != nil {
			return err
		}
		return h.showChanged(w, r, viewOf(e, views.PlaceOf(r.URL.Query())))
	})
}

var removals = map[string]func(*modeller.Editor, context.Context, string) error{
	"table": (*modeller.Editor).RemoveTable, "join": (*modeller.Editor).RemoveJoin, "measure": (*modeller.Editor).RemoveMeasure,
	"hierarchy": (*modeller.Editor).RemoveHierarchy, "policy": (*modeller.Editor).RemovePolicy,
}

func fieldRemove(r *http.Request, e *modeller.Editor) error {
	return e.RemoveField(r.Context(), tableShown(r), opened(r))
}

func fieldHide(r *http.Request, e *modeller.Editor) error {
	field, err := e.Field(tableShown(r), opened(r))
	if err != nil {
		return err
	}
	field.Hidden = r.Form.Has("hidden")
	return e.SetField(r.Context(), tableShown(r), opened(r), field)
}

func suggestionsAccept(r *http.Request, e *modeller.Editor) error {
	return e.Accept(r.Context(), strings.Fields(r.FormValue("ids")))
}

func (h Handlers) draftUndo(w http.ResponseWriter, r *http.Request) error {
	e, err := h.Modeller.Undo(r.Context(), web.Actor(r), r.PathValue("id"))
	if err != nil {
		return err
	}
	return h.showChanged(w, r, viewOf(e, views.PlaceOf(r.URL.Query())))
}

// form is the dialog of one kind of part.
type form[T any] struct {
	// open returns the part as it is. What read leaves alone is so kept.
	open func(*http.Request, *modeller.Editor) (T, error)
	read func(*http.Request, *T) error
	set  func(*http.Request, *modeller.Editor, T) error
	draw func(views.Form, T) templ.Component
	// lead, if set, changes where the editor is once the part is set.
	lead func(T, *views.Place)
}

// existing opens the part that the request names, or else an empty one.
func existing[T any](find func(*modeller.Editor, string) (T, error)) func(*http.Request, *modeller.Editor) (T, error) {
	return func(r *http.Request, e *modeller.Editor) (empty T, err error) {
		if opened(r) == "" {
			return empty, nil
		}
		return find(e, opened(r))
	}
}

// typed returns the part with what the request says of it.
func (f form[T]) typed(r *http.Request, e *modeller.Editor) (T, error) {
	part, err := f.open(r, e)
	if err == nil && r.Method == http.MethodPost {
		err = f.read(r, &part)
	}
	return part, err
}

func serve[T any](h Handlers, f form[T]) http.HandlerFunc {
	return h.on(func(w http.ResponseWriter, r *http.Request, v views.View) error {
		part, err := f.typed(r, v.Editor)
		if err != nil {
			return err
		} else if r.Method == http.MethodGet {
			return web.Render(w, r, http.StatusOK, f.draw(views.Form{View: v, Was: opened(r)}, part))
		}
		e, refusal := h.Modeller.Change(r.Context(), web.Actor(r), v.ID, func(e *modeller.Editor) error { return f.set(r, e, part) })
		if fault.Is(refusal, fault.Invalid) {
			return web.RenderForm(w, r, refusal, f.draw(views.Form{View: v, Was: opened(r), Err: refusal}, part))
		} else if refusal != nil {
			return refusal
		}
		if f.lead != nil {
			f.lead(part, &v.Place)
		}
		return h.showChanged(w, r, viewOf(e, v.Place))
	})
}
