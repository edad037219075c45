package dataset

import (
	"context"
	"os"
	"slices"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/store"
)

// The parameters of a refresh, each true or false.
const (
	Full  = "full"  // read all rows, though the dataset is incremental
	Force = "force" // publish, though that breaks what uses the dataset
)

// offer is rows for a dataset as it stood when they were asked for.
type offer struct {
	state
	base      string // the id of the load that it replaces
	increment *Incremental
	rollback  bool
}

func (o offer) check(d Document, present state, referenced map[string]content.Object) error {
	if o.base != present.ID || o.Recipe != d.recipe("") || hashOf(o.increment) != hashOf(d.Incremental) {
		return fault.New(fault.Unavailable, "the dataset was changed in the meantime")
	} else if o.rollback {
		return nil
	}
	return mayRead(d, referenced)
}

// Run implements runs.Task, as a refresh. Readers keep the old rows until the new ones are whole, and accepted.
func (s *Service) Run(ctx context.Context, a runs.Attempt) error {
	asks := func(flag string) bool { return slices.Contains(a.Params[flag], "true") }
	d, err := Decode(a.Object.Document)
	if err != nil {
		return err
	}
	before, err := stateOf(&a.Object)
	if err != nil {
		return err
	}
	referenced, err := s.library.AllReferenced(ctx, a.Actor, a.Object, d.References())
	if err != nil {
		return err
	}
	if err := mayRead(d, referenced); err != nil {
		return fault.Prefix(err, "it is refreshed with the rights of %s, who last saved it", a.Actor.Name)
	}
	if d.File != "" || a.Cause == runs.InputChanged && !before.isBehind(d, referenced) {
		return a.Succeed(ctx, s.db, "Nothing has changed.")
	}
	base := before
	if asks(Full) {
		base = state{}
	}
	now, err := s.read(ctx, a.Actor, d, referenced, base)
	if err != nil {
		return err
	}
	err = s.library.Reload(ctx, a.Actor, content.Reload{
		ID: a.ObjectID, Offer: offer{state: now, base: before.ID, increment: d.Incremental}, Force: asks(Force),
		Fence: func(tx *store.Tx) error { return a.Succeed(ctx, tx, describeLoad(before, now)) },
	})
	if err != nil && !fault.Is(err, fault.Internal) { // after which it may have been published all the same
		s.discard(now, before)
	}
	if changes := describeChanges(before.Columns, now.Columns); changes != "" {
		return fault.Prefix(err, "%s", changes)
	}
	return err
}

// CheckParams implements runs.Task.
func (s *Service) CheckParams(params map[string][]string) error {
	for name, values := range params {
		if name != Full && name != Force || len(values) != 1 || values[0] != "true" && values[0] != "false" {
			return fault.New(fault.Invalid, "a refresh takes only the parameters %s and %s, each true or false", Full, Force)
		}
	}
	return nil
}

// discard deletes the new parts of a load that was refused.
func (s *Service) discard(refused, present state) {
	for _, part := range refused.Parts {
		if !slices.Contains(present.Parts, part) {
			_ = os.Remove(s.files.Path(part)) // or else clean-up does
		}
	}
}
