package data

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"almanac/handlers/web"
	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/source"
	view "almanac/views/data"
)

// draftIn reads the editor's form, which holds all of its state.
func draftIn(r *http.Request) (d view.Draft, err error) {
	if err := r.ParseForm(); err != nil {
		return d, fault.New(fault.Invalid, "the form cannot be read: %w", err)
	}
	form := r.Form
	d = view.Draft{
		DatasetID: form.Get("dataset"), Connection: form.Get("connection"), Schema: form.Get("schema"),
		SQL: strings.ReplaceAll(form.Get("sql"), "\r\n", "\n"),
	}
	d.Version, _ = strconv.Atoi(form.Get("version")) // a wrong one is a conflict
	if len(form["input"]) > dataset.MaxInputs {
		return d, fault.New(fault.Invalid, "a dataset can have at most %d inputs", dataset.MaxInputs)
	}
	for i, id := range form["input"][:min(len(form["input"]), len(form["alias"]))] {
		d.Inputs = append(d.Inputs, view.Input{ID: id, Alias: strings.TrimSpace(form["alias"][i])})
	}
	return d, nil
}

// documentOf puts the draft's SQL and what it reads into the document of its dataset, if it has one.
func (h Handlers) documentOf(ctx context.Context, who actor.Actor, draft view.Draft) (d dataset.Document, err error) {
	if draft.DatasetID != "" {
		if _, d, err = h.Datasets.Refreshable(ctx, who, draft.DatasetID); err != nil {
			return d, err
		}
	}
	d.Connection, d.Table, d.SQL, d.Inputs = draft.Connection, "", draft.SQL, map[string]string{}
	if d.Connection != "" {
		return d, nil
	}
	d.Mode, d.Cache, d.Incremental = "", "", nil
	for _, input := range draft.Inputs {
		if d.Inputs[input.Alias] != "" {
			return d, fault.InField("inputs", "two inputs are named %q: give one another name", input.Alias)
		}
		d.Inputs[input.Alias] = input.ID
	}
	if len(d.Inputs) == 0 {
		return d, fault.InField("inputs", "add a dataset for the SQL to read")
	}
	return d, nil
}

// catalogOf finds what the draft can read. A database that does not answer is shown in the place of its tables.
func (h Handlers) catalogOf(ctx context.Context, who actor.Actor, draft view.Draft) (c view.Catalog, err error) {
	c.Draft = draft
	if c.Connections, err = h.Library.OfKind(ctx, who, source.Kind); err != nil {
		return c, err
	}
	c.Connections = slices.DeleteFunc(c.Connections, func(o content.Object) bool { return o.Right < content.Edit })
	if draft.Connection != "" {
		if c.Problem = h.listTables(ctx, who, &c); fault.Is(c.Problem, fault.Internal) {
			return c, c.Problem
		}
		return c, nil
	}
	for i, input := range c.Inputs {
		object, err := h.Library.GetByID(ctx, who, input.ID)
		if err == nil {
			c.Inputs[i].Path = object.Path
			c.Inputs[i].Data, err = dataset.DataOf(object)
		}
		if fault.Is(err, fault.Internal) {
			return c, err
		}
	}
	c.Datasets, err = h.Library.OfKind(ctx, who, dataset.Kind)
	return c, err
}

func (h Handlers) listTables(ctx context.Context, who actor.Actor, c *view.Catalog) error {
	database, err := h.Datasets.Database(ctx, who, c.Connection)
	if err != nil {
		return err
	}
	if c.Schemas, err = database.Schemas(ctx); err != nil || len(c.Schemas) == 0 {
		return err
	}
	if !slices.Contains(c.Schemas, c.Schema) {
		c.Schema = c.Schemas[0]
	}
	c.Tables, err = database.Tables(ctx, c.Schema)
	return err
}

// openingDraft is what the editor starts with: a dataset's SQL, a connection, or one input.
func (h Handlers) openingDraft(r *http.Request) (draft view.Draft, edited *content.Object, err error) {
	ctx, who, query := r.Context(), web.Actor(r), r.URL.Query()
	draft.Connection = query.Get("connection")
	if id := query.Get("input"); id != "" {
		input, err := h.Library.GetByID(ctx, who, id)
		draft.Add(input)
		draft.SQL = "select *\nfrom " + view.SQLName("", draft.Inputs[0].Alias)
		return draft, nil, err
	} else if !query.Has("dataset") {
		return draft, nil, nil
	}
	object, d, err := h.Datasets.Refreshable(ctx, who, query.Get("dataset"))
	draft = view.Draft{DatasetID: object.ID, Version: object.Version, Connection: d.Connection, SQL: d.SQL}
	for _, name := range d.InputNames() {
		draft.Inputs = append(draft.Inputs, view.Input{ID: d.Inputs[name], Alias: name})
	}
	if err == nil && d.Table != "" {
		database, refusal := h.Datasets.Database(ctx, who, d.Connection)
		if err = refusal; err == nil {
			draft.SQL = "select *\nfrom " + view.SQLTable(database.Product, d.Table)
		}
	}
	return draft, &object, err
}
