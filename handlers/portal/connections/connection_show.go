package connections

import (
	"cmp"
	"net/http"
	"net/url"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/source"
	"almanac/services/table"
	view "almanac/views/connections"
	"almanac/views/library"
)

const previewRows = 50

// Page serves a connection's own page. Its tables come after it, so that a database that is down does not hold it up.
func (h Handlers) Page(w http.ResponseWriter, r *http.Request, connection content.Object) error {
	summary, err := h.Sources.Summarise(connection)
	if err != nil {
		return err
	}
	return web.Render(w, r, http.StatusOK, view.Page(connection, summary, r.FormValue("schema")))
}

func (h Handlers) tablesShow(w http.ResponseWriter, r *http.Request, connection content.Object) error {
	db, err := h.Intakes.Open(r.Context(), web.Actor(r), connection)
	c := view.Catalog{Connection: connection, Schema: r.FormValue("schema")}
	if c.Schema != "" {
		w.Header().Set("HX-Replace-Url", library.URL(connection)+"?schema="+url.QueryEscape(c.Schema))
	}
	if err == nil {
		c.Schemas, err = db.Schemas(r.Context())
	}
	if err == nil && len(c.Schemas) > 0 {
		c.Schema = cmp.Or(c.Schema, c.Schemas[0])
		c.Tables, err = db.Tables(r.Context(), c.Schema)
	}
	c.Err = err
	return web.RenderForm(w, r, err, view.Browser(c))
}

func (h Handlers) tablePreview(w http.ResponseWriter, r *http.Request, connection content.Object) error {
	db, err := h.Intakes.Open(r.Context(), web.Actor(r), connection)
	p := view.Preview{Table: source.Table{Schema: r.FormValue("schema"), Name: r.FormValue("name")}, Most: previewRows}
	if err == nil {
		p.Relation, err = db.Describe(r.Context(), source.From{Table: p.FullName(), First: previewRows})
	}
	if err == nil {
		p.Rows, err = table.Collect(db.Preview(r.Context(), p.Relation, previewRows).Rows)
	}
	p.Err = err
	return web.RenderForm(w, r, err, view.TablePreview(p))
}
