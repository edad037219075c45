package identity

import (
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store/storetest"
)

func TestTokens(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		ctx, owner, other := t.Context(), f.add(NewUser{Name: "analyst"}), f.add(NewUser{Name: "reader"})
		secret, err := f.CreateToken(ctx, owner, owner.ID, "nightly export")
		f.ok(err)
		f.ok(errOf(f.CreateToken(ctx, actor.System, other.ID, "made for them")))
		own := func() Token {
			page, err := f.Tokens(ctx, owner, owner.ID, 1)
			if err != nil || len(page.Items) != 1 {
				t.Fatalf("got %+v, %v", page, err)
			}
			return page.Items[0]
		}
		if token := own(); token.Label != "nightly export" || !token.UsedAt.IsZero() {
			t.Errorf("a new token: %+v", token)
		}
		if who, err := f.ByToken(ctx, secret); who.ID != owner.ID || own().UsedAt.IsZero() {
			t.Errorf("after use: %+v, %+v, %v", who, own(), err)
		}
		if all, err := f.Tokens(ctx, actor.System, "", 1); all.Total != 2 {
			t.Errorf("everyone's: %+v, %v", all, err)
		}

		var stored string
		f.ok(f.db.Get(ctx, &stored, "SELECT secret_hash FROM api_tokens WHERE user_id = ?", owner.ID))
		for _, wrong := range []string{"", stored, secret + "x", "\x00\xff"} {
			f.refused(fault.Unauthenticated, errOf(f.ByToken(ctx, wrong)))
		}

		f.refused(fault.NotFound, f.RevokeToken(ctx, other, own().ID))
		f.ok(f.RevokeToken(ctx, owner, own().ID))
		f.refused(fault.Unauthenticated, errOf(f.ByToken(ctx, secret)))
	})
}

func BenchmarkByToken(b *testing.B) {
	stores := storetest.Local(b)
	people := New(stores.DB, stores.Shared)
	user, err := people.CreateUser(b.Context(), actor.System, NewUser{
		Name: "analyst", Groups: []string{"Finance", "Sales"}, Attributes: map[string][]string{"region": {"Asia", "Europe"}},
	})
	if err != nil {
		b.Fatal(err)
	}
	secret, err := people.CreateToken(b.Context(), actor.System, user.ID, "bench")
	for b.Loop() && err == nil {
		_, err = people.ByToken(b.Context(), secret)
	}
	if err != nil {
		b.Fatal(err)
	}
}
