package dataset

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/store"
)

// MapReferences implements content.Kind.
func (s *Service) MapReferences(document json.RawMessage, to func(string) (string, error)) (json.RawMessage, error) {
	d, err := Decode(document)
	if err == nil && d.Connection != "" {
		d.Connection, err = to(d.Connection)
	}
	for _, name := range d.InputNames() {
		if err == nil {
			d.Inputs[name], err = to(d.Inputs[name])
			err = fault.Prefix(err, "input %s", name)
		}
	}
	return d.Encode(), err
}

// Prepare implements content.Kind. It loads the rows, unless the previous version has them already.
func (s *Service) Prepare(ctx context.Context, draft content.Draft) (content.Prepared, error) {
	d, err := Decode(draft.Document)
	if err != nil {
		return content.Prepared{}, err
	}
	before, err := stateOf(draft.Previous)
	if err != nil {
		return content.Prepared{}, err
	}
	now, behind := before, false
	switch offered, isOffer := draft.Offer.(offer); {
	case isOffer:
		now, err = offered.state, offered.check(d, before, draft.Referenced)
		behind = !offered.rollback && now.isBehind(d, draft.Referenced)
	case draft.Dependant:
		behind, err = before.isBehind(d, draft.Referenced), s.checkStillBinds(ctx, d, before, draft.Referenced)
	case d.File != "":
		now, err = s.readUpload(ctx, draft, d, before)
	default:
		now, err = s.readIfChanged(ctx, draft, d, before)
	}
	if err != nil {
		return content.Prepared{}, err
	}
	if draft.IsCopy {
		now.CopyOf = append(slices.Clone(before.CopyOf), draft.Previous.ID)
	} else if now.Recipe == before.Recipe {
		now.CopyOf = before.CopyOf
	}
	return s.prepared(ctx, draft, d, before, now, behind)
}

// prepared has a SQL dataset that is behind its inputs catch up in the queue, so that it cannot hold up their loads.
func (s *Service) prepared(ctx context.Context, draft content.Draft, d Document, before, now state, behind bool) (content.Prepared, error) {
	if now.Live != nil {
		now.Live.Cache, _ = time.ParseDuration(d.Cache) // 0 when there is none
	}
	kept, err := s.loadsToKeep(ctx, draft, d, before, now)
	files := slices.Clone(now.Parts)
	for _, load := range kept {
		files = append(files, load.Parts...)
	}
	then := func(ctx context.Context, tx *store.Tx, published content.Object) error {
		if behind {
			if err := s.queue.Follow(ctx, tx, published, runs.InputChanged); err != nil {
				return err
			}
		}
		if err := s.queue.SetSchedule(ctx, tx, published.ID, d.Schedule); err != nil {
			return err
		}
		return keepLoads(ctx, tx, published.ID, kept)
	}
	return content.Prepared{Document: d.Encode(), State: content.Encode(now), Files: files, Origins: now.origins(), Then: then}, err
}

func (s *Service) readUpload(ctx context.Context, draft content.Draft, d Document, before state) (state, error) {
	if draft.Upload == "" {
		return state{}, fault.New(fault.Invalid, "the file %s did not come with the dataset", d.File)
	}
	if before.Recipe == d.recipe(draft.Upload) {
		return before, nil
	}
	result, unfinished, err := s.loadOver(ctx, draft.Actor, draft.Previous, draft.Upload, d, "", runs.Keep)
	if err == nil && unfinished != nil {
		err = fault.New(fault.Unavailable, "the file is still being loaded")
	}
	loaded := result.state
	loaded.Reading.Columns, loaded.Reading.Rows, loaded.Reading.Top, loaded.Reading.Empty = nil, 0, nil, nil
	return loaded.stamped(d, draft.Upload), cmp.Or(err, result.Refusal.problem())
}

func (s *Service) readIfChanged(ctx context.Context, draft content.Draft, d Document, before state) (state, error) {
	if err := mayRead(d, draft.Referenced); err != nil {
		return state{}, err
	}
	if before.Recipe != d.recipe("") || before.isBehind(d, draft.Referenced) {
		return s.read(ctx, draft.Actor, d, draft.Referenced, state{})
	}
	earlier, err := Decode(draft.Previous.Document)
	if err == nil && d.Incremental != nil && hashOf(d.Incremental) != hashOf(earlier.Incremental) {
		if err = d.Incremental.fits(before.Columns); err == nil {
			err = s.checkKey(ctx, d.Incremental, s.piecesOf(before))
		}
	}
	return before, err
}

// read loads the rows of a dataset that has no file. An incremental extract adds to base, if that has any.
func (s *Service) read(ctx context.Context, who actor.Actor, d Document, referenced map[string]content.Object, base state) (now state, err error) {
	if d.Connection == "" {
		now, err = s.compute(ctx, d, referenced)
	} else {
		now, err = s.readDatabase(ctx, who, d, referenced[d.Connection], base)
	}
	return now.stamped(d, ""), err
}

// mayRead checks the rights of whoever fetched what the document refers to, and that those are of the right kinds.
func mayRead(d Document, referenced map[string]content.Object) error {
	if connection := referenced[d.Connection]; d.Connection != "" && connection.Right < content.Edit {
		return fault.New(fault.Forbidden, "reading a database needs the edit right on its connection")
	}
	for _, name := range d.InputNames() {
		if referenced[d.Inputs[name]].Right < content.View {
			return fault.New(fault.Forbidden, "reading the input %s needs the view right on it", name)
		}
	}
	_, err := inputsOf(d, referenced)
	return err
}
