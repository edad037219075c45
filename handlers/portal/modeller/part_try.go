package modeller

import (
	"cmp"
	"net/http"

	"github.com/a-h/templ"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/modeller"
	views "almanac/views/modeller"
)

// These make the change that a dialog holds so far, say what comes of it, and keep nothing.

func measureTry(w http.ResponseWriter, r *http.Request, v views.View) error {
	measure, err := measureForm.typed(r, v.Editor)
	if err != nil || measure.Formula == "" {
		return showTried(w, r, err, views.Untried("Its value shows here as you type.", nil))
	}
	measure.Name = cmp.Or(opened(r), "this measure")
	var values map[string]modeller.Value
	if err = measureForm.set(r, v.Editor, measure); err == nil {
		values, err = v.Evaluate(r.Context(), measure.Name)
	}
	return showTried(w, r, err, views.Value(values[measure.Name]))
}

func joinTry(w http.ResponseWriter, r *http.Request, v views.View) error {
	join, err := joinForm.typed(r, v.Editor)
	if err != nil || len(join.From) == 0 || len(join.From) != len(join.To) {
		return showTried(w, r, err, views.Untried("Choose a column on each side to see how many rows match.", nil))
	}
	var match modeller.Match
	if err = joinForm.set(r, v.Editor, join); err == nil {
		resolved, _ := v.Resolved(join)
		match, err = v.Match(r.Context(), resolved)
	}
	return showTried(w, r, err, views.Fit(match))
}

func showTried(w http.ResponseWriter, r *http.Request, refusal error, result templ.Component) error {
	if fault.Is(refusal, fault.Internal) {
		return refusal
	} else if refusal != nil {
		result = views.Untried("", refusal)
	}
	return web.Render(w, r, http.StatusOK, result)
}
