package connections

import (
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/intake"
	view "almanac/views/connections"
	"almanac/views/modeller"
	"almanac/views/ui"
)

// patience is how long a request for progress is held.
const patience = 700 * time.Millisecond

func (h Handlers) choiceOf(r *http.Request, connection content.Object) (c view.Choice, err error) {
	db, err := h.Intakes.Open(r.Context(), web.Actor(r), connection)
	if err != nil {
		return c, err
	}
	c = view.Choice{Connection: connection, Product: db.Product, Order: intake.Order{
		Schema: r.FormValue("schema"), Tables: r.Form["table"], Live: r.FormValue("mode") == "live",
		FolderID: r.FormValue("folder"), Subfolder: r.FormValue("name"),
	}}
	c.Folders, err = h.Library.Folders(r.Context(), web.Actor(r), content.Edit)
	return c, err
}

func (h Handlers) intakeForm(w http.ResponseWriter, r *http.Request, connection content.Object) error {
	c, err := h.choiceOf(r, connection)
	if err != nil {
		return err
	}
	if len(c.Tables) == 0 {
		return fault.New(fault.Invalid, "tick the tables that you want first")
	}
	c.FolderID, c.Subfolder = content.ChooseFolder(c.Folders, connection.ParentID), connection.Name+" tables"
	return web.Render(w, r, http.StatusOK, view.TakeDialog(c))
}

func (h Handlers) intakeStart(w http.ResponseWriter, r *http.Request, connection content.Object) error {
	c, err := h.choiceOf(r, connection)
	if err != nil {
		return err
	}
	var run string
	if run, c.Err = h.Intakes.Start(r.Context(), web.Actor(r), connection, c.Order); c.Err != nil {
		return web.RenderForm(w, r, c.Err, view.TakeDialog(c))
	}
	return web.Redirect(w, r, view.IntakeURL(run))
}

func (h Handlers) intakeShow(w http.ResponseWriter, r *http.Request) error {
	in, err := h.Intakes.Await(r.Context(), web.Actor(r), chi.URLParam(r, "run"), patience)
	if err != nil {
		return err
	}
	if web.IsHTMX(r) {
		return web.Render(w, r, http.StatusOK, view.Progress(in))
	}
	return web.Render(w, r, http.StatusOK, view.IntakePage(in))
}

func (h Handlers) intakeCancel(w http.ResponseWriter, r *http.Request) error {
	if _, err := h.Intakes.Runs.Cancel(r.Context(), web.Actor(r), chi.URLParam(r, "run")); err != nil {
		return err
	}
	return web.Redirect(w, r, view.IntakeURL(chi.URLParam(r, "run")))
}

func (h Handlers) intakeModel(w http.ResponseWriter, r *http.Request) error {
	in, err := h.Intakes.Await(r.Context(), web.Actor(r), chi.URLParam(r, "run"), 0)
	if err != nil {
		return err
	}
	draft, leftOut, err := h.Intakes.Model(r.Context(), web.Actor(r), in)
	if err != nil {
		return err
	}
	if len(leftOut) > 0 {
		var names []string
		for _, join := range leftOut[:min(len(leftOut), 5)] {
			names = append(names, join.From.Table+"."+strings.Join(join.From.Columns, "+"))
		}
		web.Flash(w, "Not joined: "+ui.Counted(int64(len(leftOut)), "foreign key")+" ("+strings.Join(names, ", ")+
			"). For a second way to a table, add its dataset again under another name.")
	}
	return web.Redirect(w, r, modeller.EditURL(draft))
}
