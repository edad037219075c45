package answers

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/query"
	"almanac/services/table"
)

// Kinds are the kinds of object that can be asked questions.
var Kinds = []string{model.Kind, dataset.Kind}

// Source is one version of a dataset, or of a model and its datasets, opened for one actor. A reload does not change it.
type Source struct {
	Object content.Object
	// Data is a dataset's. A model has only LoadedAt, that of its newest dataset. For a live source that is now.
	dataset.Data
	// Edition changes whenever the object, or a dataset of a model, gets a new version or new rows.
	Edition string
	service *Service
	schema  query.Source
	place   model.Place
	// mostRows is the size of its largest table, hidden rows included.
	mostRows int64
}

func (s *Service) open(ctx context.Context, who actor.Actor, object content.Object) (*Source, error) {
	if object.Kind == model.Kind {
		return s.openModel(ctx, who, object)
	}
	data, err := dataOf(object)
	if err != nil {
		return nil, err
	}
	built, err := s.models.OpenDataset(ctx, who, object)
	if err != nil {
		return nil, err
	}
	source := s.ofModel(who, object, built)
	data.LoadedAt = source.LoadedAt
	source.Data, source.Edition = data, editionOf(object)
	return source, nil
}

func (s *Service) openModel(ctx context.Context, who actor.Actor, object content.Object) (*Source, error) {
	d, err := model.Decode(object.Document)
	if err != nil {
		return nil, err
	}
	datasets, err := s.library.AllReferenced(ctx, who, object, d.Datasets())
	if err != nil {
		return nil, err
	}
	built, err := s.models.Open(ctx, who, d, &object, datasets)
	if fault.Is(err, fault.Invalid) {
		return nil, fault.New(fault.Invalid, "the model no longer fits its data: %w", err)
	} else if err != nil {
		return nil, err
	}
	source := s.ofModel(who, object, built)
	source.Edition = editionOf(append(slices.Collect(maps.Values(datasets)), object)...)
	return source, nil
}

func editionOf(objects ...content.Object) string {
	slices.SortFunc(objects, func(a, b content.Object) int { return strings.Compare(a.ID, b.ID) })
	hash := sha256.New()
	for _, object := range objects {
		_, _ = fmt.Fprintln(hash, object.ID, object.Version)
		hash.Write(object.State)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

func (s *Service) ofModel(who actor.Actor, object content.Object, built model.Built) *Source {
	source := &Source{Object: object, service: s, schema: askedBy(who, built.Source), place: built.Place}
	for _, data := range built.Data() {
		source.mostRows = max(source.mostRows, data.Rows)
		source.LoadedAt = slices.MaxFunc([]time.Time{source.LoadedAt, data.LoadedAt}, time.Time.Compare)
	}
	if source.IsLive() {
		source.LoadedAt = time.Now().UTC()
	}
	return source
}

func dataOf(object content.Object) (dataset.Data, error) {
	if object.Kind != dataset.Kind {
		return dataset.Data{}, fault.New(fault.Invalid, "%s is a %s, and a source must be a model or a dataset", object.Name, object.Kind)
	}
	return dataset.DataOf(object)
}

func askedBy(who actor.Actor, source query.Source) query.Source {
	source.User, source.Today = who, source.Now()
	return source
}

// Describe returns an object as questions about it are checked. It gives no way to its rows.
func Describe(who actor.Actor, object content.Object) (query.Source, error) {
	if object.Kind == model.Kind {
		source, err := model.Describe(object)
		return askedBy(who, source), err
	}
	data, err := dataOf(object)
	return askedBy(who, query.OfDataset(object.Name, data.Columns, query.Storage{})), err
}

// Schema returns the source's tables, measures, joins and hierarchies.
func (s *Source) Schema() query.Source { return s.schema }

// IsLive reports whether questions go to a database, whose rows can change at any moment.
func (s *Source) IsLive() bool { return s.place.Database != nil }

// Scope returns what names mean in questions about the source.
func (s *Source) Scope() formula.Scope { return s.schema.Scope }

// AlsoNamed lets formulas call a dataset by a name that it had before it was renamed.
func (s *Source) AlsoNamed(name string) {
	if s.Object.Kind == dataset.Kind {
		s.schema.Tables[0].Alias = name
	}
}

// Permission is "" if the actor may see every row. Otherwise it changes whenever the rows that they may see might.
func (s *Source) Permission() (string, error) {
	stamp, err := s.schema.PermissionStamp()
	if s.IsLive() { // the database may show each login other rows
		stamp += s.place.Database.Stamp
	}
	if stamp == "" || err != nil {
		return "", err
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(stamp))), nil
}

// FirstRows returns a dataset's first rows, in the order in which they were loaded.
func (s *Source) FirstRows(ctx context.Context, count int) table.Result {
	if s.Object.Kind != dataset.Kind {
		return table.Result{Rows: table.RowsOf(nil)}
	}
	return s.answer(query.FirstRows(s.schema, int64(count))).Stream(ctx)
}
