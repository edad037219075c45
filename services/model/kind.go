package model

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/maypok86/otter/v2"

	"almanac/services/content"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/store"
	"almanac/services/table"
)

// Service checks models against their data. It implements content.Kind.
type Service struct {
	library *content.Library
	files   *store.Files
	engine  *engine.Engine
	sources *source.Service
	// unique remembers the stamps of columns in files that were found to have no repeats.
	unique  *otter.Cache[string, bool]
	watches *otter.Cache[string, *watch]
}

// New returns the service.
func New(library *content.Library, files *store.Files, queries *engine.Engine, sources *source.Service) *Service {
	return &Service{
		library, files, queries, sources,
		otter.Must(&otter.Options[string, bool]{MaximumSize: 10_000}), otter.Must(&otter.Options[string, *watch]{MaximumSize: 10_000}),
	}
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
		err = b.Validate()
	}
	if err != nil {
		return content.Prepared{}, err
	}
	saved := state{Columns: map[string][]table.Column{}}
	for id, data := range b.data {
		saved.Columns[id] = data.Columns
	}
	err = s.checkData(ctx, b, draft, &saved)
	return content.Prepared{Document: d.Encode(), State: content.Encode(saved), Guards: len(d.Policies) > 0}, err
}

// checkData tests the keys and the joins, and notes what will stay true of files.
func (s *Service) checkData(ctx context.Context, b Built, draft content.Draft, saved *state) (err error) {
	if draft.Dependant && b.data[b.document.Tables[0].Dataset].Live != nil {
		return nil // whoever changed the dataset may have no credentials, and the keys are watched anyway
	}
	if err := s.locate(ctx, draft.Actor, &b, func(_ content.Object, id string) (content.Object, error) { return draft.Further(id) }); err != nil {
		return err
	}
	if b.Database != nil {
		found, _, err := b.findLiveRepeat(ctx)
		return cmp.Or(err, b.refusal(found))
	}
	before := stateOf(draft.Previous)
	if saved.Unique, err = s.checkKeys(ctx, b, before.Unique); err == nil {
		saved.Complete, err = b.findComplete(ctx, before.Complete)
	}
	return err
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
