package identity

import (
	"context"

	"almanac/services/actor"
	"almanac/services/store"
)

// UserFilter chooses users. Its empty fields choose all.
type UserFilter struct {
	Text      string // part of the name or the email address
	GroupID   string
	Attribute string // the name of one that they have
}

func containing(text string) string { return "%" + store.EscapeLike(nameKey(text)) + "%" }

// Users returns a page of the users that pass the filter, by name.
func (s *Service) Users(ctx context.Context, who actor.Actor, filter UserFilter, number int) (page Page[User], err error) {
	if err := RequireAdmin(who); err != nil {
		return page, err
	}
	from, args := " FROM users u WHERE TRUE", []any{}
	if filter.Text != "" {
		from += ` AND (u.name_key LIKE ? ESCAPE '\' OR u.email_key LIKE ? ESCAPE '\')`
		args = append(args, containing(filter.Text), containing(filter.Text))
	}
	if filter.GroupID != "" {
		from += " AND u.id IN (SELECT user_id FROM memberships WHERE group_id = ?)"
		args = append(args, filter.GroupID)
	}
	if filter.Attribute != "" {
		from += " AND u.id IN (SELECT user_id FROM user_attributes WHERE name_key = ?)"
		args = append(args, nameKey(filter.Attribute))
	}
	if err := s.db.Get(ctx, &page.Total, "SELECT count(*)"+from, args...); err != nil {
		return page, err
	}
	// The page is chosen first, so that groups and attributes are gathered for its users alone.
	var rows []userRow
	err = s.db.Select(ctx, &rows, "SELECT "+userColumns+" FROM users u WHERE u.id IN (SELECT u.id"+from+
		" ORDER BY u.name_key LIMIT ? OFFSET ?) ORDER BY u.name_key", append(args, PageSize, page.turnTo(number))...)
	for _, row := range rows {
		page.Items = append(page.Items, row.user())
	}
	return page, err
}
