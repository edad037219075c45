package model

import (
	"context"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/source"
	"almanac/services/table"
)

// Place is where the rows of a model's datasets are: in Parquet files, or all in one database.
type Place struct {
	// Database is nil for files.
	Database *source.Database
	// Cache is how long a database's answer may be reused: the shortest time of the datasets.
	Cache  time.Duration
	engine *engine.Engine
}

// Run streams the rows of a statement.
func (p Place) Run(ctx context.Context, s query.Statement) table.Rows {
	if p.Database != nil {
		return p.Database.Query(ctx, s.SQL, s.Args, s.Columns)
	}
	return p.engine.Query(ctx, s.SQL, s.Args...)
}

func (p Place) read(ctx context.Context, q query.Query, source query.Source) ([]table.Row, error) {
	if p.Database != nil {
		source.Product = string(p.Database.Product)
	}
	plan, err := query.Compile(query.Question{Query: q}, source)
	if err != nil {
		return nil, err
	}
	return table.Collect(p.Run(ctx, plan.Statement))
}

// fetcher returns an object that a dataset refers to.
type fetcher func(from content.Object, id string) (content.Object, error)

// locate finds the place of the model's rows, with the actor's credentials if that is a database.
func (s *Service) locate(ctx context.Context, who actor.Actor, b *Built, fetch fetcher) error {
	first := b.document.Tables[0].Dataset
	live := b.data[first].Live
	if b.Place = (Place{engine: s.engine}); live == nil {
		return nil
	}
	connection, err := fetch(b.datasets[first], live.Connection)
	if err == nil {
		b.Database, err = s.sources.Open(ctx, who, connection)
	}
	if err != nil {
		return err
	}
	if !b.Database.Product.Live() {
		return fault.New(fault.Invalid, "%s cannot be queried live; extract its tables", b.Database.Product.Title())
	}
	if len(b.document.Policies) > 0 && !who.IsAdmin() {
		b.Database = b.Database.Discreet()
	}
	b.Product, b.Cache = string(b.Database.Product), live.Cache
	for _, data := range b.data {
		b.Cache = min(b.Cache, data.Live.Cache)
	}
	return nil
}

// checkOnePlace refuses tables that no one statement could join.
func (d Document) checkOnePlace(data map[string]dataset.Data) error {
	connectionOf := func(t Table) string {
		if live := data[t.Dataset].Live; live != nil {
			return live.Connection
		}
		return ""
	}
	var first Table
	for _, t := range d.Tables {
		switch {
		case data[t.Dataset].Columns == nil: // a draft's dataset has gone
		case first.Name == "":
			first = t
		case connectionOf(t) != connectionOf(first):
			if connectionOf(t) != "" {
				first, t = t, first
			}
			return fault.InField("tables."+t.Name, "%s is queried live in its database, and %s is not in that database; to join them, extract the live datasets", first.Name, t.Name)
		}
	}
	return nil
}

func storageOf(data dataset.Data) query.Storage {
	if data.Live != nil {
		return query.Storage{Relation: data.Live.Relation}
	}
	return query.Storage{Parts: data.Parts}
}
