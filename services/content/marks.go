package content

import (
	"cmp"
	"context"
	"time"

	"almanac/services/actor"
	"almanac/services/store"
)

// SetFavourite stars an object for the actor, or takes the star away.
func (l *Library) SetFavourite(ctx context.Context, a actor.Actor, id string, favourite bool) (Object, error) {
	object, err := l.GetByID(ctx, a, id)
	if err = cmp.Or(err, a.MayChange()); err != nil {
		return Object{}, err
	}
	statement := "DELETE FROM favourites WHERE user_id = ? AND object_id = ?"
	if favourite {
		statement = "INSERT INTO favourites (user_id, object_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
	}
	object.Favourite = favourite
	_, err = l.db.Exec(ctx, statement, a.ID, id)
	return object, err
}

// Favourites returns what the actor has starred and may still see, by name.
func (l *Library) Favourites(ctx context.Context, a actor.Actor) ([]Object, error) {
	return l.reader(a).list(ctx, listing{
		need: View, join: "JOIN favourites star ON star.object_id = o.id",
		where: "star.user_id = ? AND o.bin_id = ''", args: []any{a.ID}, tail: "ORDER BY o.search_text",
	})
}

// Visit notes that the actor has opened an object that they fetched.
func (l *Library) Visit(ctx context.Context, a actor.Actor, object Object) error {
	if a.ViewedBy != nil {
		return nil
	}
	var last struct {
		ID string `db:"object_id"`
		At int64  `db:"visited_at"`
	}
	err := l.db.Get(ctx, &last, "SELECT object_id, visited_at FROM visits WHERE user_id = ? ORDER BY visited_at DESC LIMIT 1", a.ID)
	if err != nil && !store.IsNoRows(err) {
		return err
	}
	if last.ID == object.ID { // paging through a report writes nothing
		return nil
	}
	_, err = l.db.Exec(ctx, `INSERT INTO visits (user_id, object_id, visited_at) VALUES (?, ?, ?)
		ON CONFLICT (user_id, object_id) DO UPDATE SET visited_at = excluded.visited_at`,
		a.ID, object.ID, max(time.Now().UnixMilli(), last.At+1))
	return err
}

// Recents returns what the actor opened last and may still see.
func (l *Library) Recents(ctx context.Context, a actor.Actor, limit int) ([]Object, error) {
	return l.reader(a).list(ctx, listing{
		need: View, join: "JOIN visits visit ON visit.object_id = o.id",
		where: "visit.user_id = ? AND o.bin_id = ''", args: []any{a.ID},
		tail: "ORDER BY visit.visited_at DESC LIMIT ?", tailArgs: []any{limit},
	})
}
