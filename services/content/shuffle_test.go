package content_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
)

// snapshot is the whole library, from which rights are worked out the slow way: by climbing.
type snapshot struct {
	ids     []string
	objects map[string]content.Object
	rules   map[string]content.Rules
}

func (f fixture) snapshot() snapshot {
	s := snapshot{ids: []string{content.RootID}, objects: map[string]content.Object{content.RootID: f.at("/")}, rules: map[string]content.Rules{}}
	for i := 0; i < len(s.ids); i++ {
		parent := s.objects[s.ids[i]]
		if parent.HasOwnRules() {
			access, err := f.Access(f.ctx, admin, parent.ID)
			f.ok(err)
			s.rules[parent.ID] = access.Own
		}
		children, err := f.Children(f.ctx, admin, parent.ID, 0, 1000)
		f.ok(err)
		for _, child := range children {
			f.equal(child.Path, path.Join(parent.Path, child.Name))
			s.ids, s.objects[child.ID] = append(s.ids, child.ID), child
		}
	}
	return s
}

func (s snapshot) right(who actor.Actor, id string) content.Right {
	var nearest content.Rules
	for o := s.objects[id]; o.ID != ""; o = s.objects[o.ParentID] {
		if o.IsPersonalFolder() && o.Name == who.Name {
			return content.Manage
		}
		if nearest == nil {
			nearest = s.rules[o.ID]
		}
	}
	return max(nearest[who.Groups[0]], nearest[actor.Everyone])
}

// Whatever users do, the stored rights equal those found by climbing, and only a manager changes anybody's.
func TestRandomChangesKeepRightsTrue(t *testing.T) {
	users := []actor.Actor{manager, editor, reader}
	eachStore(t, func(f fixture) {
		random := rand.New(rand.NewPCG(2, 7))
		f.grant("/Sales", content.Rules{"Managers": content.Manage, "editors": content.Edit, "Readers": content.View})
		for _, who := range users {
			f.personal(who)
		}
		var binned []string
		before := f.snapshot()
		for done := 0; done < 60; {
			who := append(users, users[0], admin)[random.IntN(5)]
			id, other := before.ids[random.IntN(len(before.ids))], before.ids[random.IntN(len(before.ids))]
			if who.IsAdmin() && before.objects[id].IsPersonalFolder() {
				continue // the snapshot knows owners by their folders' names
			}
			if err := f.changeAtRandom(random, who, id, other, &binned); fault.Is(err, fault.Internal) {
				f.t.Fatal(err)
			} else if err != nil {
				continue
			}
			done++
			after := f.snapshot()
			for _, user := range users {
				f.compareRights(before, after, who, user)
			}
			before = after
		}
	})
}

func (f fixture) changeAtRandom(random *rand.Rand, who actor.Actor, id, other string, binned *[]string) error {
	name := fmt.Sprint("é", random.IntN(1000))
	switch random.IntN(16) {
	case 0:
		return errOf(f.Save(f.ctx, who, content.Change{ParentID: other, Name: name, Kind: content.Folder}))
	case 1:
		return errOf(f.Rename(f.ctx, who, id, name))
	case 2:
		return errOf(f.Copy(f.ctx, who, id, other, name))
	case 3:
		*binned = append(*binned, id)
		return f.Delete(f.ctx, who, id)
	case 4, 5, 6:
		if len(*binned) > 0 {
			id = (*binned)[random.IntN(len(*binned))]
		}
		return errOf(f.Restore(f.ctx, who, id, []string{"", other}[random.IntN(2)]))
	case 7:
		return f.SetRules(f.ctx, who, id, nil, "")
	case 8:
		group := []string{"editors", "Readers", actor.Everyone}[random.IntN(3)]
		return f.SetRules(f.ctx, who, id, content.Rules{"Managers": content.Right(1 + random.IntN(3)), group: content.Right(1 + random.IntN(3))}, "")
	}
	return errOf(f.Move(f.ctx, who, id, other))
}

func (f fixture) compareRights(before, after snapshot, changer, user actor.Actor) {
	stored := map[string]content.Right{}
	for _, kind := range []string{content.Folder, "dataset", "report"} {
		objects, err := f.OfKind(f.ctx, user, kind)
		f.ok(err)
		for _, object := range objects {
			stored[object.ID] = object.Right
		}
	}
	for _, id := range after.ids[1:] {
		right, objectPath := after.right(user, id), after.objects[id].Path
		if stored[id] != right {
			f.t.Fatalf("%s has %s on %s, and should have %s", user.Name, stored[id], objectPath, right)
		}
		_, existed := before.objects[id]
		if existed && right != before.right(user, id) && !changer.IsAdmin() && before.right(changer, id) < content.Manage {
			f.t.Fatalf("%s changed the right of %s on %s without managing it", changer.Name, user.Name, objectPath)
		}
	}
}
