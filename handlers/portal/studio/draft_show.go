package studio

import (
	"context"
	"errors"
	"net/http"
	"time"

	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	views "almanac/views/studio"
)

func (h Handlers) page(w http.ResponseWriter, r *http.Request) error {
	if r.URL.RawQuery == "" {
		return h.askSource(w, r, nil)
	}
	view, err := h.open(r, r.Form)
	if errors.Is(err, errNoSource) {
		return h.askSource(w, r, view.Saved)
	} else if err != nil {
		return err
	}
	result, err := quickResult(r.Context(), &view)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Page(view, result))
}

// askSource offers the sources to build on: for a new report, or for one that has lost its own.
func (h Handlers) askSource(w http.ResponseWriter, r *http.Request, orphan *content.Object) error {
	sources, err := h.list(r, answers.Kinds...)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Start(sources, orphan))
}

// list returns the objects of some kinds that the user may see.
func (h Handlers) list(r *http.Request, kinds ...string) (all []content.Object, err error) {
	for _, kind := range kinds {
		objects, err := h.Library.OfKind(r.Context(), web.Actor(r), kind)
		if err != nil {
			return nil, err
		}
		all = append(all, objects...)
	}
	return all, nil
}

// patience is how long the shelves wait for their result. One that takes longer is asked for again by itself, so a
// slow query never holds up the next change.
const patience = 250 * time.Millisecond

// quickResult returns nil if the result is slow in coming.
func quickResult(ctx context.Context, view *views.View) (*views.Result, error) {
	hurried, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result, err := resultOf(hurried, view)
	if hurried.Err() != nil && (err != nil || result.Err != nil) {
		return nil, ctx.Err()
	}
	return &result, err
}

// resultOf also completes the view with all that follows from its draft.
func resultOf(ctx context.Context, view *views.View) (result views.Result, err error) {
	view.State, view.Problem = stateOf(*view), view.Draft.Problem()
	if result.Err = view.Problem.Err; result.Err != nil || view.IsEmpty() {
		return result, nil
	}
	if result.Preview, result.Err = view.Preview(ctx); fault.Is(result.Err, fault.Internal) {
		return result, result.Err
	}
	return result, nil
}

func (h Handlers) preview(w http.ResponseWriter, r *http.Request, view views.View) error {
	result, err := resultOf(r.Context(), &view)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, views.Preview(view, result))
}
