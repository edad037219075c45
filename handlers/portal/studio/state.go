package studio

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/klauspost/compress/flate"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/report"
	"almanac/services/report/studio"
	views "almanac/views/studio"
)

var (
	errCutShort = fault.New(fault.Invalid, "this address has lost part of its draft; open the studio again")
	errNoSource = fault.New(fault.Forbidden, "this report's source has been deleted, or you may not view it")
)

// stateOf returns the query of the studio's address. The whole draft is in it, so a reload loses nothing.
func stateOf(view views.View) string {
	var packed bytes.Buffer
	_ = flate.StatelessDeflate(&packed, view.Encode(), true, nil) // a buffer takes any write
	values := url.Values{"draft": {base64.RawURLEncoding.EncodeToString(packed.Bytes())}, "block": {strconv.Itoa(view.At)}}
	if view.Saved != nil {
		values.Set("report", view.Saved.ID)
		values.Set("version", strconv.Itoa(view.Version))
	}
	return values.Encode()
}

func unpack(draft string) (report.Document, error) {
	packed, _ := base64.RawURLEncoding.DecodeString(draft) // what is cut short fails below
	encoded, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), web.MaxBody))
	document, err := report.Decode(encoded)
	if err != nil || !studio.CanOpen(document) {
		return document, errCutShort
	}
	return document, nil
}

// open is the opposite of stateOf. With no draft in the state, it begins a new report or the editing of a saved one.
func (h Handlers) open(r *http.Request, state url.Values) (view views.View, err error) {
	ctx, who := r.Context(), web.Actor(r)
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
	var document report.Document
	if state.Has("draft") {
		view.Version, _ = strconv.Atoi(state.Get("version"))
		document, err = unpack(state.Get("draft"))
	} else if view.Saved != nil {
		document, err = report.Decode(view.Saved.Document)
	}
	if err != nil {
		return view, err
	}
	source, err := h.Answers.OpenByID(ctx, who, cmp.Or(state.Get("source"), document.Source))
	if fault.Is(err, fault.NotFound) && view.Saved != nil {
		return view, errNoSource
	} else if err != nil {
		return view, err
	}
	if view.Saved != nil {
		source.AlsoNamed(report.FormerName(*view.Saved))
	}
	block, _ := strconv.Atoi(state.Get("block"))
	view.Draft = studio.Open(source, document, block)
	return view, nil
}
