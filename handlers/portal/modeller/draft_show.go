package modeller

import (
	"context"
	"net/http"
	"time"

	"almanac/handlers/web"
	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/modeller"
	views "almanac/views/modeller"
)

// patience is how long a page waits for its findings before it goes without, and then asks for them.
const patience = 400 * time.Millisecond

// viewOf falls back on the joins if the table that was shown has gone.
func viewOf(e *modeller.Editor, place views.Place) views.View {
	if _, err := e.Table(place.TableName); err != nil && place.Pane == modeller.Tables {
		place = views.PlaceOf(nil)
	}
	return views.View{Editor: e, Place: place}
}

// on opens the draft that the address names.
func (h Handlers) on(action func(http.ResponseWriter, *http.Request, views.View) error) http.HandlerFunc {
	return web.Handle(func(w http.ResponseWriter, r *http.Request) error {
		e, err := h.Modeller.Open(r.Context(), web.Actor(r), r.PathValue("id"))
		if err != nil {
			return err
		}
		return action(w, r, viewOf(e, views.PlaceOf(r.URL.Query())))
	})
}

func (h Handlers) draftShow(w http.ResponseWriter, r *http.Request, v views.View) error {
	if err := h.findBriefly(r, &v); err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Page(v))
}

func (h Handlers) findingsShow(w http.ResponseWriter, r *http.Request, v views.View) error {
	if err := h.find(r.Context(), web.Actor(r), &v); err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Pane(v))
}

// showChanged draws the editor again in place, whatever the request was aimed at.
func (h Handlers) showChanged(w http.ResponseWriter, r *http.Request, v views.View) error {
	if err := h.findBriefly(r, &v); err != nil {
		return err
	}
	w.Header().Set("HX-Retarget", "#editor")
	w.Header().Set("HX-Reswap", "outerMorph")
	w.Header().Set("HX-Replace-Url", v.URL(""))
	return web.Render(w, r, http.StatusOK, views.Editor(v))
}

func (h Handlers) findBriefly(r *http.Request, v *views.View) error {
	briefly, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	err := h.find(briefly, web.Actor(r), v)
	if briefly.Err() != nil {
		v.Findings, err = views.Findings{Pending: true}, nil
	}
	return err
}

func (h Handlers) find(ctx context.Context, who actor.Actor, v *views.View) (err error) {
	switch v.Pane {
	case modeller.Joins:
		if v.Suggestions, err = v.Suggest(ctx); err == nil {
			v.Matches, err = v.MatchAll(ctx)
		}
	case modeller.Measures:
		var names []string
		for _, measure := range v.Document.Measures {
			names = append(names, measure.Name)
		}
		v.Values, err = v.Evaluate(ctx, names...)
	case modeller.Policies:
		err = h.findRows(ctx, who, v)
	}
	if err != nil && !fault.Is(err, fault.Internal) {
		v.Findings, err = views.Findings{Refusal: err}, nil
	}
	return err
}

func (h Handlers) findRows(ctx context.Context, reader actor.Actor, v *views.View) (err error) {
	if v.Reader != "" {
		if reader, err = h.People.ViewAsNamed(ctx, reader, v.Reader); fault.Is(err, fault.Internal) {
			return err
		} else if err != nil {
			return fault.InField("reader", "%w", err)
		}
	}
	if len(v.Document.Policies) > 0 {
		v.Seen, err = v.SeenBy(ctx, reader, v.TableName)
	}
	return err
}
