package identity

import (
	"context"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
)

// Attribute sums up how one attribute is used.
type Attribute struct {
	Name   string `db:"name"`
	Users  int    `db:"user_count"`
	Values int    `db:"value_count"` // distinct ones
}

// Attributes returns every attribute that some user has, by name.
func (s *Service) Attributes(ctx context.Context, who actor.Actor) (attributes []Attribute, err error) {
	if err := RequireAdmin(who); err != nil {
		return nil, err
	}
	err = s.db.Select(ctx, &attributes, `SELECT min(name) AS name, count(DISTINCT user_id) AS user_count,
		count(DISTINCT value) AS value_count FROM user_attributes GROUP BY name_key ORDER BY name_key`)
	return attributes, err
}

// SetAttribute replaces the values of one of a user's attributes. With no values, the user lacks it.
func (s *Service) SetAttribute(ctx context.Context, who actor.Actor, userID, name string, values []string) error {
	return s.changeUser(ctx, who, userID, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, "DELETE FROM user_attributes WHERE user_id = ? AND name_key = ?", userID, nameKey(name))
		if err != nil {
			return err
		}
		return addAttribute(ctx, tx, userID, name, values)
	})
}

func addAttribute(ctx context.Context, tx *store.Tx, userID, name string, values []string) error {
	if err := checkAttributeName(name); err != nil {
		return err
	}
	if len(values) > maxAttributeValues {
		return fault.InField("values", "an attribute may have at most %d values", maxAttributeValues)
	}
	// All users share the first spelling, so that "Region" and "region" are never two attributes.
	err := tx.Get(ctx, &name, "SELECT name FROM user_attributes WHERE name_key = ? LIMIT 1", nameKey(name))
	if err != nil && !store.IsNoRows(err) {
		return err
	}
	for _, value := range values {
		value, err := cleanText("values", "a value of "+name, value, maxValue)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO user_attributes (user_id, name, name_key, value) VALUES (?, ?, ?, ?)
			ON CONFLICT DO NOTHING`, userID, name, nameKey(name), value)
		if err != nil {
			return err
		}
	}
	return nil
}
