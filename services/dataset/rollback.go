package dataset

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/store"
)

// keptLoads is how many loads of an extract or a SQL dataset stay on disk, the present one among them.
const keptLoads = 4

// Kept is a load that is still on disk.
type Kept struct {
	ID       string
	LoadedAt time.Time
	Rows     int64
	Present  bool
}

func (s *Service) loads(ctx context.Context, datasetID string) ([]state, error) {
	var encoded []string
	err := s.db.Select(ctx, &encoded, "SELECT state FROM dataset_loads WHERE object_id = ? ORDER BY loaded_at DESC", datasetID)
	loads := make([]state, len(encoded))
	for i := 0; err == nil && i < len(encoded); i++ {
		err = json.Unmarshal([]byte(encoded[i]), &loads[i])
	}
	return loads, err
}

// loadsToKeep drops those of another recipe: to go back to that is to restore a version.
func (s *Service) loadsToKeep(ctx context.Context, draft content.Draft, d Document, before, now state) (kept []state, err error) {
	if d.File != "" || now.Live != nil {
		return nil, nil
	}
	if draft.Previous != nil && !draft.IsCopy {
		kept, err = s.loads(ctx, draft.Previous.ID)
	}
	kept = slices.DeleteFunc(kept, func(load state) bool { return load.ID == now.ID || load.Recipe != now.Recipe })
	if at := slices.IndexFunc(kept, func(load state) bool { return load.ID == before.ID }); at >= keptLoads-1 {
		kept[keptLoads-2] = kept[at] // it was rolled back to, so it is worth more than the newer ones
	}
	return append(kept[:min(len(kept), keptLoads-1)], now), err
}

func keepLoads(ctx context.Context, tx *store.Tx, datasetID string, loads []state) error {
	_, err := tx.Exec(ctx, "DELETE FROM dataset_loads WHERE object_id = ?", datasetID)
	for _, load := range loads {
		if err == nil {
			_, err = tx.Exec(ctx, "INSERT INTO dataset_loads (object_id, id, loaded_at, state) VALUES (?, ?, ?, ?)",
				datasetID, load.ID, load.LoadedAt.UnixMilli(), string(content.Encode(load)))
		}
	}
	return err
}

// RollBack makes one of the kept loads a dataset's rows. The next refresh goes on from there.
func (s *Service) RollBack(ctx context.Context, a actor.Actor, datasetID, loadID string) error {
	object, d, err := s.Refreshable(ctx, a, datasetID)
	if err != nil {
		return err
	}
	present, err := stateOf(&object)
	if err != nil {
		return err
	}
	loads, err := s.loads(ctx, datasetID)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(loads, func(load state) bool { return load.ID == loadID })
	if at < 0 {
		return fault.New(fault.Gone, "that load is no longer kept")
	}
	return s.library.Reload(ctx, a, content.Reload{ID: datasetID, Offer: offer{loads[at], present.ID, d.Incremental, true}})
}
