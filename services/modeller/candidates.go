package modeller

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/model"
	"almanac/services/query"
	"almanac/services/table"
)

// Names and types propose keys and joins here, and the data judges them in suggest.go.

func (e *Editor) keyable(t model.Table) []table.Column {
	return slices.DeleteFunc(slices.Clone(e.Data(t).Columns), func(c table.Column) bool {
		return c.Type != table.Integer && c.Type != table.Text && c.Type != table.Date
	})
}

// isNamedAfter reports whether a column refers to a table by its own name or by its dataset's.
func (e *Editor) isNamedAfter(column string, t model.Table) bool {
	return refersTo(column, t.Name) || refersTo(column, e.Datasets[t.Dataset].Name)
}

// likelyKeys lists the likeliest first. A column that is named after another table is never a key alone, though a
// few rows may happen not to repeat it.
func (e *Editor) likelyKeys(t model.Table) (keys [][]string) {
	columns := e.keyable(t)
	others := slices.DeleteFunc(slices.Clone(e.sound.Tables), func(other model.Table) bool { return other.Dataset == t.Dataset })
	isForeign := func(column string) bool {
		return slices.ContainsFunc(others, func(other model.Table) bool { return e.isNamedAfter(column, other) })
	}
	isWanted := func(column string) bool {
		return slices.ContainsFunc(others, func(other model.Table) bool {
			return slices.ContainsFunc(e.keyable(other), func(c table.Column) bool {
				return plain(c.Name) == plain(column) && !isGeneric(column) || e.isNamedAfter(c.Name, t)
			})
		})
	}
	var later [][]string
	for i, column := range columns {
		subject, isID := identified(column.Name)
		switch isOwn := e.isNamedAfter(column.Name, t); {
		case isID && (isOwn || subject == "" && !isForeign(column.Name) && (i == 0 || plain(column.Name) == "id")):
			keys = append(keys, []string{column.Name})
		case isOwn, i == 0 && !isForeign(column.Name) && (isID || isWanted(column.Name)):
			later = append(later, []string{column.Name})
		}
	}
	keys = append(keys, later...)
	isPart := func(c table.Column) bool { subject, isID := identified(c.Name); return isID && subject != "" }
	if len(columns) > 1 && isPart(columns[0]) && isPart(columns[1]) {
		keys = append(keys, []string{columns[0].Name, columns[1].Name})
	}
	return keys
}

// How strongly names speak for a join.
const (
	byRole  = iota + 1 // ship_to_customer_id
	byKey              // the name of the key, or of the dataset
	byTable            // customer_id
)

type candidate struct {
	query.Join
	strength int
}

// likelyJoins lists the likeliest first and, among equals, those from larger tables, whose joins matter most.
// The tables have their keys, suggested ones too.
func (e *Editor) likelyJoins(tables model.Tables) (all []candidate) {
	tables = slices.Clone(tables)
	slices.SortStableFunc(tables, func(a, b model.Table) int { return cmp.Compare(e.Data(b).Rows, e.Data(a).Rows) })
	for _, many := range tables {
		for _, one := range tables {
			if many.Name != one.Name && len(one.Key) > 1 {
				all = append(all, e.toCompositeKey(many, one)...)
			} else if many.Name != one.Name {
				all = append(all, e.toColumn(many, one)...)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return b.strength - a.strength })
	return all
}

func (e *Editor) toColumn(many, one model.Table) (all []candidate) {
	for _, to := range e.targets(one) {
		isKey := len(one.Key) == 1 && strings.EqualFold(to.Name, one.Key[0])
		for _, from := range e.keyable(many) {
			subject, isID := identified(from.Name)
			strength := 0
			switch {
			case !query.Joinable(from.Type, to.Type), e.isNamedAfter(from.Name, many), !isKey && isID:
			case refersTo(from.Name, one.Name):
				strength = byTable
			case e.isNamedAfter(from.Name, one), isKey && plain(from.Name) == plain(to.Name) && !isGeneric(to.Name):
				strength = byKey
			case isID && strings.HasSuffix(subject, subjectOf(one.Name)):
				strength = byRole
			}
			if strength > 0 && (many.Dataset != one.Dataset || from.Name != to.Name) {
				all = append(all, candidate{query.Join{From: endOf(many, from.Name), To: endOf(one, to.Name)}, strength})
			}
		}
	}
	return all
}

// targets returns a table's key, then the columns that hold its rows' names, by which spreadsheets refer to them.
func (e *Editor) targets(one model.Table) (targets []table.Column) {
	for _, column := range e.Data(one).Columns {
		name := plain(column.Name)
		if len(one.Key) == 1 && strings.EqualFold(column.Name, one.Key[0]) {
			targets = slices.Insert(targets, 0, column)
		} else if column.Type == table.Text && (name == "name" || stem(strings.TrimSuffix(name, "name")) == subjectOf(one.Name)) {
			targets = append(targets, column)
		}
	}
	return targets
}

func (e *Editor) toCompositeKey(many, one model.Table) []candidate {
	from, to := endOf(many), endOf(one)
	own, others := e.Data(one).Columns, e.Data(many).Columns
	for _, name := range one.Key {
		key := own[table.ColumnIndex(own, name)]
		at := slices.IndexFunc(others, func(c table.Column) bool { return plain(c.Name) == plain(name) && query.Joinable(c.Type, key.Type) })
		if at < 0 || many.Dataset == one.Dataset {
			return nil
		}
		from.Columns, to.Columns = append(from.Columns, others[at].Name), append(to.Columns, key.Name)
	}
	return []candidate{{query.Join{From: from, To: to}, byKey}}
}

func endOf(t model.Table, columns ...string) query.End {
	return query.End{Table: t.Name, Columns: columns}
}
