package identity

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
)

func TestCreateUser(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		f.add(NewUser{Name: "first", Groups: []string{"Finance"}, Attributes: map[string][]string{"Region": {"Asia"}}})
		user, err := f.CreateUser(t.Context(), actor.System, NewUser{
			Name: " Rédactrice en chef ", Email: "analyst@example.com", Groups: []string{"Sales, north", "FINANCE", "everyone", "finance"},
			Attributes: map[string][]string{"region": {"Europe", " Côte d'Ivoire ", "Europe"}, "none": {}},
		})
		f.ok(err)
		want := actor.Actor{
			ID: user.ID, Name: "Rédactrice en chef", Groups: []string{actor.Everyone, "Finance", "Sales, north"},
			Attributes: map[string][]string{"Region": {"Côte d'Ivoire", "Europe"}},
		}
		if !reflect.DeepEqual(user.Actor(), want) || user.HasPassword || user.Email != "analyst@example.com" {
			t.Errorf("got %+v, want %+v", user, want)
		}
		names, err := f.GroupNames(t.Context(), user.Actor())
		if !slices.Equal(names, []string{actor.Everyone, actor.Administrators, "Finance", "Sales, north"}) {
			t.Errorf("groups: %q, %v", names, err)
		}
	})
}

func TestBadUsersAreRefusedWhole(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		f.add(NewUser{Name: "Élève"})
		for field, users := range map[string][]NewUser{
			"name":      {{}, {Name: "éLÈVE"}, {Name: "a/b"}, {Name: ".."}, {Name: "a\x00"}, {Name: strings.Repeat("n", 101)}},
			"email":     {{Name: "u", Email: "nobody"}, {Name: "u", Email: "U <u@example.com>"}, {Name: "u", Email: "u@example.com\r\nBcc: x"}},
			"password":  {{Name: "u", Password: "short"}, {Name: "long name", Password: "Long Name"}, {Name: "u", Password: strings.Repeat("p", 257)}},
			"group":     {{Name: "u", Groups: []string{"Fine", "x\nAdministrators"}}, {Name: "u", Groups: []string{" "}}},
			"attribute": {{Name: "u", Attributes: map[string][]string{"Name": {"x"}}}, {Name: "u", Attributes: map[string][]string{"a b": {"x"}}}},
			"values":    {{Name: "u", Attributes: map[string][]string{"a": {"x\nb\ty"}}}, {Name: "u", Attributes: map[string][]string{"a": {""}}}},
		} {
			for _, user := range users {
				if _, err := f.CreateUser(t.Context(), actor.System, user); fault.FieldOf(err) != field {
					t.Errorf("%+v: got %v, want an error in %s", user, err, field)
				}
			}
		}
		users, _ := f.Users(t.Context(), actor.System, UserFilter{}, 1)
		groups, _ := f.Groups(t.Context(), actor.System)
		if users.Total != 1 || len(groups) != 1 {
			t.Errorf("left behind: %+v, %+v", users, groups)
		}
	})
}

func TestOnlyAdministratorsManagePeople(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx, other := t.Context(), f.add(NewUser{Name: "other"})
		for _, who := range []actor.Actor{f.add(NewUser{Name: "reader"}), {}} {
			for i, err := range []error{
				errOf(f.CreateUser(ctx, who, NewUser{Name: "new"})), errOf(f.User(ctx, who, other.ID)),
				errOf(f.UserNamed(ctx, who, "other")), errOf(f.Users(ctx, who, UserFilter{}, 1)),
				f.SetEmail(ctx, who, who.ID, ""), f.SetDisabled(ctx, who, other.ID, true), f.DeleteUser(ctx, who, other.ID),
				f.SetPassword(ctx, who, other.ID, password), errOf(f.PasswordLink(ctx, who, who.ID, "")),
				errOf(f.Groups(ctx, who)), errOf(f.Group(ctx, who, administratorsID)), errOf(f.CreateGroup(ctx, who, "New")),
				f.DeleteGroup(ctx, who, "any"), f.Join(ctx, who, who.ID, actor.Administrators), f.Leave(ctx, who, who.ID, "Any"),
				errOf(f.Attributes(ctx, who)), f.SetAttribute(ctx, who, who.ID, "region", []string{"Asia"}),
				errOf(f.CreateToken(ctx, who, other.ID, "theirs")), errOf(f.Tokens(ctx, who, other.ID, 1)),
				errOf(f.Tokens(ctx, who, "", 1)), f.EnsureDefaultAdmin(ctx, who),
			} {
				if !fault.Is(err, fault.Forbidden) {
					t.Errorf("call %d by %q: %v", i, who.Name, err)
				}
			}
		}
		f.refused(fault.Unauthenticated, errOf(f.GroupNames(ctx, actor.Actor{})))
	})
}

func TestLastAdministratorStays(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx, last := t.Context(), f.addAdmin("last")
		// Neither of these can sign in, so neither takes the last one's place.
		f.ok(f.EnsureDefaultAdmin(ctx, actor.System))
		f.ok(f.SetDisabled(ctx, last, f.addAdmin("disabled").ID, true))

		f.refused(fault.Conflict, f.DeleteUser(ctx, actor.System, last.ID))
		f.refused(fault.Conflict, f.SetDisabled(ctx, actor.System, last.ID, true))
		f.refused(fault.Conflict, f.Leave(ctx, last, last.ID, "ADMINISTRATORS"))
		f.refused(fault.Conflict, f.DeleteGroup(ctx, last, administratorsID))
		if !f.holder(f.mustSignIn("last", password)).IsAdmin() {
			t.Error("the last administrator is one no more")
		}

		next := f.addAdmin("next")
		f.refused(fault.Conflict, f.DeleteUser(ctx, last, last.ID))
		f.refused(fault.Conflict, f.SetDisabled(ctx, last, last.ID, true))
		f.ok(f.DeleteUser(ctx, next, last.ID))
	})
}

func TestAdministratorsCannotAllLeaveAtOnce(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		var admins []actor.Actor
		for i := range 6 {
			admins = append(admins, f.add(NewUser{Name: fmt.Sprint("admin", i), Groups: []string{actor.Administrators}}))
		}
		var leaving sync.WaitGroup
		for _, admin := range admins {
			leaving.Go(func() { _ = f.Leave(t.Context(), admin, admin.ID, actor.Administrators) })
		}
		leaving.Wait()
		if group, err := f.Group(t.Context(), actor.System, administratorsID); group.Members != 1 {
			t.Errorf("%d administrators are left: %v", group.Members, err)
		}
	})
}

func TestChangesActAtOnce(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx, user := t.Context(), f.add(NewUser{Name: "analyst", Password: password, Groups: []string{"Old"}})
		login := f.mustSignIn("ANALYST ", password)
		token, err := f.CreateToken(ctx, user, user.ID, "script")
		f.ok(err)
		expect := func(want string) {
			t.Helper()
			byToken, _ := f.ByToken(ctx, token)
			for _, who := range []actor.Actor{f.holder(login), byToken} {
				if got := fmt.Sprint(who.Groups, who.Attributes); got != want {
					t.Errorf("got %s, want %s", got, want)
				}
			}
		}
		group, err := f.CreateGroup(ctx, actor.System, "New")
		f.ok(err)
		f.refused(fault.Invalid, errOf(f.CreateGroup(ctx, actor.System, "new")))
		f.refused(fault.Invalid, errOf(f.CreateGroup(ctx, actor.System, "EVERYONE")))
		f.ok(f.Join(ctx, actor.System, user.ID, "new"))
		f.ok(f.Leave(ctx, actor.System, user.ID, "Old"))
		f.ok(f.SetAttribute(ctx, actor.System, user.ID, "region", []string{"Asia", "Europe"}))
		expect("[Everyone New] map[region:[Asia Europe]]")
		if got, err := f.Attributes(ctx, actor.System); !slices.Equal(got, []Attribute{{"region", 1, 2}}) {
			t.Errorf("attributes: %v, %v", got, err)
		}

		f.ok(f.DeleteGroup(ctx, actor.System, group))
		f.ok(f.SetAttribute(ctx, actor.System, user.ID, "REGION", nil))
		expect("[Everyone] map[]")

		f.ok(f.SetDisabled(ctx, actor.System, user.ID, true))
		expect("[] map[]")
		f.refused(fault.Forbidden, errOf(f.signIn("analyst", password)))
		f.ok(f.SetDisabled(ctx, actor.System, user.ID, false))
		if f.holder(login).ID != "" {
			t.Error("enabling the user revived an old login")
		}
		login = f.mustSignIn("analyst", password)
		expect("[Everyone] map[]")

		f.ok(f.DeleteUser(ctx, actor.System, user.ID))
		f.add(NewUser{Name: "analyst"})
		expect("[] map[]")
	})
}

func TestListingUsers(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		for i := range PageSize {
			f.add(NewUser{Name: fmt.Sprintf("user%02d", i)})
		}
		last := f.add(NewUser{Name: "Zed_100%", Groups: []string{actor.Administrators}, Attributes: map[string][]string{"desk": {"7"}}})
		f.ok(f.SetEmail(t.Context(), last, last.ID, "Postbox@example.com"))
		for _, c := range []struct {
			filter      UserFilter
			page, total int
		}{
			{UserFilter{}, 2, PageSize + 1}, {UserFilter{}, 99, PageSize + 1},
			{UserFilter{Text: "_"}, 1, 1}, {UserFilter{Text: "%"}, -1, 1}, {UserFilter{Text: "zED"}, 1, 1}, {UserFilter{Text: "postbox@"}, 1, 1},
			{UserFilter{GroupID: administratorsID}, 1, 1}, {UserFilter{Attribute: "Desk"}, 1, 1},
		} {
			page, err := f.Users(t.Context(), actor.System, c.filter, c.page)
			if err != nil || page.Total != c.total || len(page.Items) != 1 || page.Items[0].ID != last.ID {
				t.Errorf("%+v: got %+v, %v", c, page, err)
			}
		}
	})
}
