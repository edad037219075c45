package model

import (
	"context"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/query"
)

// Built is a model over one version of each of its datasets.
type Built struct {
	query.Source
	Place
	document Document
	datasets map[string]content.Object
	data     map[string]dataset.Data
}

// Data yields the data of each dataset. Its figures count rows that a policy may hide.
func (b Built) Data() map[string]dataset.Data { return b.data }

// Open returns a model over its datasets as they are now, by their ids, with the actor's credentials if they are live.
// A dataset can be replaced by force, or while the model is in the bin, so keys that saved has not seen checked are
// checked now. saved is nil for a draft.
func (s *Service) Open(ctx context.Context, who actor.Actor, d Document, saved *content.Object, datasets map[string]content.Object) (Built, error) {
	b, err := s.build(d, datasets)
	if err == nil && saved == nil {
		err = b.Validate()
	}
	if err == nil {
		err = s.locate(ctx, who, &b, s.fetcherFor(ctx, who))
	}
	if err != nil {
		return b, err
	} else if b.Database != nil {
		return b, s.watchKeys(ctx, b, saved == nil)
	}
	known := stateOf(saved)
	for i, join := range b.Joins {
		b.Joins[i].Complete = known.Complete[b.stampOf(join)]
	}
	_, err = s.checkKeys(ctx, b, known.Unique)
	return b, err
}

// OpenDataset returns a dataset as a model of one table.
func (s *Service) OpenDataset(ctx context.Context, who actor.Actor, object content.Object) (Built, error) {
	d := Document{Tables: Tables{{Name: object.Name, Dataset: object.ID}}}
	b, err := s.gather(d, map[string]content.Object{object.ID: object})
	if err != nil {
		return b, err
	}
	b.Source = query.OfDataset(object.Name, b.data[object.ID].Columns, storageOf(b.data[object.ID]))
	return b, s.locate(ctx, who, &b, s.fetcherFor(ctx, who))
}

func (s *Service) fetcherFor(ctx context.Context, who actor.Actor) fetcher {
	return func(from content.Object, id string) (content.Object, error) {
		return s.library.Referenced(ctx, who, from, id)
	}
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

func (s *Service) build(d Document, datasets map[string]content.Object) (Built, error) {
	b, err := s.gather(d, datasets)
	if err == nil {
		b.Source, err = d.Source(b.data)
	}
	return b, err
}

func (s *Service) gather(d Document, datasets map[string]content.Object) (b Built, err error) {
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
	return b, nil
}
