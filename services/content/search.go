package content

import (
	"context"
	"strings"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/store"
	"almanac/services/table"
)

const maxSearchWords = 12

// Search returns the objects that have every word of the text in their name, title or description, ignoring case
// and accents. Names that start with the text come first, then names that hold it.
func (l *Library) Search(ctx context.Context, a actor.Actor, text string, limit int) ([]Object, error) {
	words := strings.Fields(store.EscapeLike(table.Fold(text)))
	if len(words) == 0 {
		return nil, nil
	}
	if len(words) > maxSearchWords || len(text) > 4*MaxName {
		return nil, fault.InField("q", "search for at most %d words and %d characters", maxSearchWords, MaxName)
	}
	const matches = `o.search_text LIKE ? ESCAPE '\'`
	patterns := make([]any, len(words))
	for i, word := range words {
		patterns[i] = "%" + word + "%"
	}
	phrase := strings.Join(words, " ")
	return l.reader(a).list(ctx, listing{
		need: View, where: strings.Repeat(matches+" AND ", len(words)) + listed, args: patterns,
		tail:     "ORDER BY CASE WHEN " + matches + " THEN 0 WHEN " + matches + " THEN 1 ELSE 2 END, length(o.name), o.path_key LIMIT ?",
		tailArgs: []any{phrase + "%", "%" + phrase + "%\n%", limit},
	})
}

// searchText is what Search looks in: the name, a line break, and the rest.
func searchText(o Object) string {
	return table.Fold(o.Name) + "\n" + table.Fold(o.Title+" "+o.Description)
}
