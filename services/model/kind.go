package model

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/maypok86/otter/v2"

	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/query"
	"almanac/services/store"
	"almanac/services/table"
)

// Service checks models against their data. It implements content.Kind.
type Service struct {
	files  *store.Files
	engine *engine.Engine
	// unique remembers the stamps of columns that were found to have no repeats.
	unique *otter.Cache[string, bool]
}

// New returns the service.
func New(files *store.Files, queries *engine.Engine) *Service {
	return &Service{files, queries, otter.Must(&otter.Options[string, bool]{MaximumSize: 10_000})}
}

func (s *Service) read(ctx context.Context, q query.Query, source query.Source) ([]table.Row, error) {
	plan, err := query.Compile(query.Question{Query: q}, source)
	if err != nil {
		return nil, err
	}
	return table.Collect(s.engine.Query(ctx, plan.SQL, plan.Args...))
}

// MapReferences implements content.Kind.
func (s *Service) MapReferences(document json.RawMessage, to func(string) (string, error)) (json.RawMessage, error) {
	d, err := Decode(document)
	if err != nil {
		return nil, err
	}
	for i, t := range d.Tables {
		if t.Dataset == "" {
			return nil, fault.InField("tables."+t.Name, "table %s needs a dataset", t.Name)
		}
		if d.Tables[i].Dataset, err = to(t.Dataset); err != nil {
			return nil, fault.Prefix(err, "table %s", t.Name)
		}
	}
	return d.Encode(), nil
}

// Prepare implements content.Kind. It checks every formula, and that no key repeats.
func (s *Service) Prepare(ctx context.Context, draft content.Draft) (content.Prepared, error) {
	d, err := Decode(draft.Document)
	if err != nil {
		return content.Prepared{}, err
	}
	b, err := s.build(d, draft.Referenced)
	if err == nil && !draft.Dependant {
		err = b.checkAuthor()
	}
	if err == nil {
		err = b.Source.Validate()
	}
	if err != nil {
		return content.Prepared{}, err
	}
	saved := state{Columns: map[string][]table.Column{}}
	for id, data := range b.data {
		saved.Columns[id] = data.Columns
	}
	before := stateOf(draft.Previous)
	if saved.Unique, err = s.checkKeys(ctx, b, before.Unique); err == nil {
		saved.Complete, err = s.findComplete(ctx, b, before.Complete)
	}
	return content.Prepared{Document: d.Encode(), State: content.Encode(saved), Guards: len(d.Policies) > 0}, err
}

// Built is a model over one version of each of its datasets.
type Built struct {
	query.Source
	document Document
	datasets map[string]content.Object
	data     map[string]dataset.Data
}

// Data yields the data of each dataset. Its figures count rows that a policy may hide.
func (b Built) Data() map[string]dataset.Data { return b.data }

// Open returns a model over its datasets as they are now, by their ids. A dataset can be replaced by force, or while
// the model is in the bin, so keys that saved has not seen checked are checked now. saved is nil for a draft.
func (s *Service) Open(ctx context.Context, d Document, saved *content.Object, datasets map[string]content.Object) (Built, error) {
	b, err := s.build(d, datasets)
	if err == nil && saved == nil {
		err = b.Source.Validate()
	}
	if err != nil {
		return b, err
	}
	known := stateOf(saved)
	for i, join := range b.Joins {
		b.Joins[i].Complete = known.Complete[b.stampOf(join)]
	}
	_, err = s.checkKeys(ctx, b, known.Unique)
	return b, err
}

// Describe returns a saved model with no way to its rows.
func Describe(object content.Object) (query.Source, error) {
	d, err := Decode(object.Document)
	if err != nil {
		return query.Source{}, err
	}
	data := map[string]dataset.Data{}
	for id, columns := range stateOf(&object).Columns {
		data[id] = dataset.Data{Columns: columns}
	}
	return d.Source(data)
}

func (s *Service) build(d Document, datasets map[string]content.Object) (b Built, err error) {
	b = Built{document: d, datasets: datasets, data: map[string]dataset.Data{}}
	for _, t := range d.Tables {
		data, err := dataset.DataOf(datasets[t.Dataset])
		if err != nil {
			return b, fault.Prefix(err, "table %s", t.Name)
		}
		for i, part := range data.Parts {
			data.Parts[i] = s.files.Path(part)
		}
		b.data[t.Dataset] = data
	}
	b.Source, err = d.Source(b.data)
	return b, err
}

// checkAuthor holds whoever writes a model to more than a reload of its data is held to.
func (b Built) checkAuthor() error {
	for _, t := range b.document.Tables {
		if err := b.datasets[t.Dataset].Need(content.Edit); err != nil && len(b.document.Policies) > 0 {
			return fault.Prefix(err, "policies close a model's datasets to their viewers")
		}
		columns := b.data[t.Dataset].Columns
		if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Formula == "" && table.ColumnIndex(columns, f.Name) < 0 }); i >= 0 {
			return fault.InField(fmt.Sprintf("tables.%s.fields.%s", t.Name, t.Fields[i].Name), "table %s: %w", t.Name, noColumn(t.Fields[i].Name, columns))
		}
	}
	return nil
}
