package content

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

const maxRules = 500

// Rules grant rights to groups, by name. They replace the rules of the folders above, and do not add to them.
// Nil means that the folder's rules apply; empty rules admit only administrators and a personal folder's owner.
type Rules map[string]Right

// Groups returns the groups' names in order.
func (r Rules) Groups() []string {
	return slices.SortedFunc(maps.Keys(r), func(a, b string) int { return strings.Compare(actor.NameKey(a), actor.NameKey(b)) })
}

// rightOf returns what the rules give to a member of these groups.
func (r Rules) rightOf(groups ...string) Right {
	right := None
	for name, granted := range r {
		if slices.ContainsFunc(groups, func(group string) bool { return actor.NameKey(group) == actor.NameKey(name) }) {
			right = max(right, granted)
		}
	}
	return right
}

func (r Rules) equal(other Rules) bool {
	return len(r) == len(other) && !slices.ContainsFunc(r.Groups(), func(group string) bool { return r[group] != other.rightOf(group) })
}

// Stamp is equal for equal rules, and never "".
func (r Rules) Stamp() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", r)))
}

// within returns rules that give no group more than either r or limit does.
func (r Rules) within(limit Rules) Rules {
	both := Rules{}
	for _, group := range append(limit.Groups(), r.Groups()...) {
		right := min(r.rightOf(group, actor.Everyone), limit.rightOf(group, actor.Everyone))
		if right > None && both.rightOf(group) == None {
			both[group] = right
		}
	}
	return both
}

func (r Rules) check() error {
	if len(r) > maxRules {
		return fault.InField("access", "an object can have rules for at most %d groups", maxRules)
	}
	seen := map[string]bool{}
	for _, group := range r.Groups() {
		switch {
		case group == "" || group != strings.TrimSpace(group) || utf8.RuneCountInString(group) > MaxName ||
			strings.ContainsFunc(group, unicode.IsControl):
			return fault.InField("access", "a group's name has 1 to %d printable characters, and no space at either end", MaxName)
		case seen[actor.NameKey(group)]:
			return fault.InField("access", "the group %q has two rules: keep one", group)
		case r[group] < View || r[group] > Manage:
			return fault.InField("access", "the right of %q must be view, edit or manage", group)
		}
		seen[actor.NameKey(group)] = true
	}
	return nil
}

// Access is who may do what with an object.
type Access struct {
	// Own is the object's own rules, or nil.
	Own Rules
	// Inherited is the rules of its folder, which apply when it has none of its own.
	Inherited Rules
	// From is the folder on which the inherited rules are set; the zero Object when the actor may not see it.
	From Object
	// InPersonalFolder says that the folder's owner may manage the object, whatever the rules are.
	InPersonalFolder bool
}

// Access returns the rules of an object that the actor may edit.
func (l *Library) Access(ctx context.Context, a actor.Actor, id string) (Access, error) {
	r := l.reader(a)
	object, err := r.get(ctx, id, Edit)
	if err != nil {
		return Access{}, err
	}
	access := Access{InPersonalFolder: object.ownerID != ""}
	if access.Own, err = r.ownRules(ctx, object); err != nil || id == RootID {
		return access, err
	}
	from, err := r.fetch(ctx, "o.id = (SELECT rules_id FROM objects WHERE id = ?)", object.ParentID)
	if err != nil {
		return Access{}, err
	}
	if from.Right >= View {
		access.From = from
	}
	if access.Own == nil || object.Right >= Manage {
		access.Inherited, err = r.rules(ctx, from.ID)
	}
	return access, err
}

// SetRules gives an object its own rules or, with nil, its folder's. It refuses to lock the actor out.
// seen is the Stamp of the own rules that the actor started from, or "" to replace whatever is there.
func (l *Library) SetRules(ctx context.Context, a actor.Actor, id string, rules Rules, seen string) error {
	return l.change(ctx, a, func(tx *store.Tx) error {
		r := reader{tx, a}
		object, err := r.get(ctx, id, View)
		if err != nil {
			return err
		}
		if err := checkRulesChange(object, rules); err != nil {
			return err
		}
		present, err := r.ownRules(ctx, object)
		if err != nil || present.Stamp() == rules.Stamp() {
			return err
		}
		if seen != "" && seen != present.Stamp() {
			return fault.New(fault.Conflict, "somebody changed these rules while you were working: close this and look again")
		}
		if err := writeRules(ctx, tx, id, rules, false); err != nil {
			return err
		}
		if object, err = r.fetchID(ctx, id); err == nil && object.Right < Manage {
			return fault.InField("access", "you would no longer manage %q: give manage to one of your groups", object.Name)
		}
		return err
	})
}

func checkRulesChange(object Object, rules Rules) error {
	if object.ID == personalID {
		return fault.New(fault.Forbidden, "personal folders are private: only their owners and administrators can share them, one by one")
	}
	if err := object.Need(Manage); err != nil {
		return fault.Prefix(err, "changing access")
	}
	return rules.check()
}

// rules returns the grants that are set on an object.
func (r reader) rules(ctx context.Context, id string) (Rules, error) {
	var grants []struct {
		Group string `db:"group_name"`
		Level Right  `db:"level"`
	}
	err := r.q.Select(ctx, &grants, "SELECT group_name, level FROM grants WHERE object_id = ?", id)
	rules := Rules{}
	for _, grant := range grants {
		rules[grant.Group] = grant.Level
	}
	return rules, err
}

func (r reader) ownRules(ctx context.Context, object Object) (Rules, error) {
	if !object.HasOwnRules() {
		return nil, nil //nolint:nilnil // nil Rules have a meaning
	}
	return r.rules(ctx, object.ID)
}

// writeRules stores an object's rules, and points everything that inherits through it at the rules now in force.
func writeRules(ctx context.Context, tx *store.Tx, id string, rules Rules, applied bool) error {
	var was struct {
		Own    string `db:"own"`
		Parent string `db:"parent"`
	}
	err := tx.Get(ctx, &was, `SELECT o.rules_id AS own, COALESCE(parent.rules_id, o.id) AS parent
		FROM objects o LEFT JOIN objects parent ON parent.id = o.parent_id WHERE o.id = ?`, id)
	if err != nil {
		return err
	}
	rulesID := id
	if rules == nil {
		rulesID = was.Parent
	}
	w := writer{tx: tx}
	w.exec(ctx, "DELETE FROM grants WHERE object_id = ?", id)
	for group, right := range rules {
		w.exec(ctx, "INSERT INTO grants (object_id, group_key, group_name, level) VALUES (?, ?, ?, ?)",
			id, actor.NameKey(group), group, int(right))
	}
	w.exec(ctx, "UPDATE objects SET rules_applied = ? WHERE id = ?", applied && rules != nil, id)
	w.inherit(ctx, id, was.Own, rulesID)
	return w.err
}
