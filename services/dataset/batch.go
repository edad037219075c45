package dataset

import (
	"context"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
)

// MaxBatch is the most files that can be sent together.
const MaxBatch = 50

// PreviewAll reads staged files that are to be new datasets, and passes over any that has been saved or has expired.
// They share the patience.
func (s *Service) PreviewAll(ctx context.Context, a actor.Actor, ids []string, patience time.Duration) (all []Preview, err error) {
	if len(ids) > MaxBatch {
		return nil, fault.New(fault.Invalid, "send at most %d files at a time", MaxBatch)
	}
	deadline := time.Now().Add(patience)
	for _, id := range ids {
		p, err := s.Preview(ctx, a, id, nil, max(time.Until(deadline), 0))
		if err != nil && !fault.Is(err, fault.NotFound) {
			return nil, err
		} else if err == nil && p.Replaces == nil {
			all = append(all, p)
		}
	}
	if len(all) == 0 {
		return nil, fault.New(fault.NotFound, "these uploads have been saved or have expired; send the files again")
	}
	return all, nil
}

// SaveAll makes each file a dataset in the folder, under a free name. It saves none unless all can be read.
func (s *Service) SaveAll(ctx context.Context, a actor.Actor, all []Preview, folderID string) (saved []content.Object, err error) {
	for _, p := range all {
		if p.Loading != nil {
			return nil, fault.New(fault.Conflict, "%s is still being read", p.Document.File)
		} else if p.Problem != nil {
			return nil, fault.New(fault.Invalid, "nothing was saved; review %s, or leave it out", p.Document.File)
		}
	}
	for _, p := range all {
		name, err := s.library.FreeName(ctx, a, folderID, p.Name())
		if err != nil {
			return saved, err
		}
		object, err := s.Save(ctx, a, p.ID, p.Document.Options, Placement{FolderID: folderID, Name: name})
		if err != nil {
			return saved, fault.Prefix(err, "%s", p.Document.File)
		}
		saved = append(saved, object)
	}
	return saved, nil
}
