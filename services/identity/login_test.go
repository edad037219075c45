package identity

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
)

const newPassword = "another password"

func TestWrongNamesLookLikeWrongPasswords(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		f.add(NewUser{Name: "analyst", Password: password})
		f.add(NewUser{Name: "script"})
		f.ok(f.SetDisabled(t.Context(), actor.System, f.add(NewUser{Name: "former", Password: password}).ID, true))
		for _, name := range []string{"analyst", "script", "former", "nobody"} {
			for _, guess := range []string{"", "wrong"} {
				if _, err := f.signIn(name, guess); fault.Message(err) != "the user name or the password is wrong" {
					t.Errorf("%s with %q: %v", name, guess, err)
				}
			}
		}
	})
}

func TestHashes(t *testing.T) {
	h := newHasher()
	hash, _ := h.hash(t.Context(), "café au lait")
	again, _ := h.hash(t.Context(), "café au lait")
	if !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") || hash == again {
		t.Errorf("got %s and %s", hash, again)
	}
	cheaper, _ := h.compute(t.Context(), "café au lait", cost{memoryKiB: 64, passes: 1, lanes: 2}, []byte("some salt"))
	for _, stored := range []string{hash, cheaper} {
		for typed, want := range map[string]bool{"café au lait": true, "cafe\u0301 au lait": true, "cafe au lait": false} {
			if got, err := h.matches(t.Context(), typed, stored); got != want || err != nil {
				t.Errorf("%q against %s: %v, %v", typed, stored, got, err)
			}
		}
	}
}

func TestANewPasswordEndsOtherLogins(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx, user := t.Context(), f.add(NewUser{Name: "analyst", Password: password})
		old := f.mustSignIn("analyst", password)
		link := f.key(f.PasswordLink(ctx, actor.System, user.ID, ""))
		if _, err := f.ChangePassword(ctx, user, "wrong", newPassword); fault.FieldOf(err) != "current" {
			t.Errorf("with a wrong current password: %v", err)
		}
		fresh, err := f.ChangePassword(ctx, user, password, newPassword)
		f.ok(err)
		if f.holder(old).ID != "" || f.holder(fresh).ID != user.ID {
			t.Errorf("the old login is %v, the fresh one %v", f.holder(old), f.holder(fresh))
		}
		f.refused(fault.Invalid, errOf(f.signIn("analyst", password)))
		f.refused(fault.Gone, errOf(f.LinkUser(ctx, link)))
		f.mustSignIn("analyst", newPassword)

		f.ok(f.SetPassword(ctx, actor.System, user.ID, password))
		if f.holder(fresh).ID != "" {
			t.Error("a login outlived an administrator's change of the password")
		}
		f.mustSignIn("analyst", password)
	})
}

func TestFirstRunLinksMakeOneAdministrator(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx := t.Context()
		keys := map[string]string{"one": f.key(f.FirstRunLink(ctx, "")), "two": f.key(f.FirstRunLink(ctx, ""))}
		f.refused(fault.Gone, errOf(f.UseLink(ctx, "", "owner", password)))
		f.refused(fault.Invalid, errOf(f.UseLink(ctx, keys["one"], "owner", "short")))
		f.refused(fault.Invalid, errOf(f.UseLink(ctx, keys["one"], "", password)))

		var admitted atomic.Int32
		var racers sync.WaitGroup
		for name, key := range keys {
			racers.Go(func() {
				if login, err := f.UseLink(ctx, key, name, password); err != nil {
					f.refused(fault.Gone, err)
				} else if who, _ := f.ByLogin(ctx, login); who.IsAdmin() {
					admitted.Add(1)
				}
			})
		}
		racers.Wait()
		if link, err := f.FirstRunLink(ctx, ""); admitted.Load() != 1 || link != "" || err != nil {
			t.Errorf("%d were admitted, and the next link is %q: %v", admitted.Load(), link, err)
		}
	})
}

func TestFirstRunAfterTheTokenCommand(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx := t.Context()
		f.ok(f.EnsureDefaultAdmin(ctx, actor.System))
		f.ok(f.EnsureDefaultAdmin(ctx, actor.System))
		admin, err := f.UserNamed(ctx, actor.System, DefaultAdmin)
		f.ok(err)
		f.add(NewUser{Name: "reader", Password: password})

		key := f.key(f.FirstRunLink(ctx, ""))
		f.refused(fault.Invalid, errOf(f.UseLink(ctx, key, "reader", newPassword)))
		f.ok(errOf(f.UseLink(ctx, key, "Admin", newPassword)))
		if login := f.mustSignIn(DefaultAdmin, newPassword); login.UserID != admin.ID {
			t.Error("the first run made a second admin")
		}
	})
}

func TestPasswordLinks(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx, user := t.Context(), f.add(NewUser{Name: "analyst", Password: password})
		issue := func() string { return f.key(f.PasswordLink(ctx, actor.System, user.ID, "")) }
		old := f.mustSignIn("analyst", password)

		replaced, key := issue(), issue()
		f.refused(fault.Gone, errOf(f.UseLink(ctx, replaced, "", newPassword)))
		login, err := f.UseLink(ctx, key, "somebody else", newPassword)
		f.ok(err)
		if who := f.holder(login); who.ID != user.ID || who.IsAdmin() || f.holder(old).ID != "" {
			t.Errorf("the link signed in %v, and the old login is %v", who, f.holder(old))
		}
		f.refused(fault.Gone, errOf(f.UseLink(ctx, key, "", password)))

		key = issue()
		f.ok(errOf(f.db.Exec(ctx, "UPDATE setup_links SET expires_at = expires_at - ?", SetupLinkDays*25*3600*1000)))
		f.refused(fault.Gone, errOf(f.UseLink(ctx, key, "", password)))

		key = issue()
		f.ok(f.SetDisabled(ctx, actor.System, user.ID, true))
		f.refused(fault.Gone, errOf(f.UseLink(ctx, key, "", password)))
	})
}
