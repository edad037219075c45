// Package intake takes many tables of a database into the library at once: a dataset for each, then a model from
// their keys.
package intake

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/model"
	"almanac/services/modeller"
	"almanac/services/runs"
	"almanac/services/source"
	"almanac/services/store"
)

// Service takes tables in.
type Service struct {
	Library  *content.Library
	Sources  *source.Service
	Runs     *runs.Service
	Modeller *modeller.Service
	Shared   store.Shared
}

// Order says which tables to take, and where to.
type Order struct {
	Schema string
	Tables []string
	Live   bool
	// FolderID is where the datasets go: into its Subfolder, which is made if need be, unless that is "".
	FolderID, Subfolder string
}

// Intake is an order with what has come of it so far.
type Intake struct {
	Run            runs.Run `json:"-"`
	ConnectionName string
	ConnectionID   string
	Live           bool
	Items          []Item
}

// Item is one table. Once its turn has come, it has a dataset or a problem.
type Item struct {
	source.Table
	DatasetID, DatasetPath, Problem string
}

// Taken returns the tables that have a dataset.
func (in Intake) Taken() []Item {
	return slices.DeleteFunc(slices.Clone(in.Items), func(item Item) bool { return item.DatasetID == "" })
}

// Open returns a connection's database for an actor who may read it as they like, which takes the edit right.
func (s *Service) Open(ctx context.Context, who actor.Actor, connection content.Object) (*source.Database, error) {
	if err := connection.Need(content.Edit); err != nil {
		return nil, err
	}
	return s.Sources.Open(ctx, who, connection)
}

// Start checks an order and begins a run for it, whose id it returns. The tables are read one after another, so that
// they take one place in the connection's pool; one that fails does not stop the rest.
func (s *Service) Start(ctx context.Context, who actor.Actor, connection content.Object, order Order) (string, error) {
	if err := who.MayChange(); err != nil {
		return "", err
	}
	items, err := s.find(ctx, who, connection, order)
	if err != nil {
		return "", err
	}
	folder, err := s.folderFor(ctx, who, order)
	if err != nil {
		return "", err
	}
	in, key := Intake{ConnectionName: connection.Name, ConnectionID: connection.ID, Live: order.Live, Items: items}, "intake:"+store.NewID()
	keep := func(ctx context.Context) error {
		return s.Shared.Set(context.WithoutCancel(ctx), key, content.Encode(in), runs.Keep)
	}
	if err := keep(ctx); err != nil {
		return "", err
	}
	run, err := s.Runs.Start(ctx, who, "", key, func(ctx context.Context, _ func(any)) error {
		for i := range in.Items {
			item := &in.Items[i]
			saved, err := s.take(ctx, who, in, item.Table, folder)
			if err != nil && (ctx.Err() != nil || fault.Is(err, fault.Internal)) {
				return err
			}
			if item.DatasetID, item.DatasetPath = saved.ID, saved.Path; err != nil {
				item.Problem = fault.Message(err)
			}
			if err := keep(ctx); err != nil {
				return err
			}
		}
		return nil
	})
	return run.ID, err
}

func (s *Service) find(ctx context.Context, who actor.Actor, connection content.Object, order Order) (items []Item, err error) {
	if len(order.Tables) == 0 || len(order.Tables) > model.MaxTables {
		return nil, fault.New(fault.Invalid, "tick from 1 to %d tables", model.MaxTables)
	}
	db, err := s.Open(ctx, who, connection)
	if err != nil {
		return nil, err
	}
	if order.Live && !db.Product.Live() {
		return nil, fault.InField("mode", "%s can only be extracted", db.Product.Title())
	}
	tables, err := db.Tables(ctx, order.Schema)
	if err != nil {
		return nil, err
	}
	for _, name := range order.Tables {
		i := slices.IndexFunc(tables, func(t source.Table) bool { return t.Name == name })
		if i < 0 {
			return nil, fault.New(fault.Invalid, "%s has no table %q now; load the page again", order.Schema, name)
		}
		items = append(items, Item{Table: tables[i]})
	}
	return items, nil
}

// Await returns one of the actor's intakes once its run has ended, and at the latest after patience.
func (s *Service) Await(ctx context.Context, who actor.Actor, runID string, patience time.Duration) (in Intake, err error) {
	if in.Run, err = s.Runs.Wait(ctx, who, runID, patience, nil); err != nil {
		return in, err
	}
	errGone := fault.New(fault.NotFound, "there is no record of those tables being taken; look for their datasets under Data")
	if !strings.HasPrefix(in.Run.Input, "intake:") {
		return in, errGone
	}
	kept, found, err := s.Shared.Get(ctx, in.Run.Input)
	if err != nil || !found {
		return in, cmp.Or(err, errGone)
	}
	return in, json.Unmarshal(kept, &in)
}
