package source

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"almanac/services/fault"
)

// Table is a table or a view.
type Table struct {
	Schema, Name string
	IsView       bool
	Key          []string // the primary key's columns
	References   []ForeignKey
}

// ForeignKey says that a table's Columns hold the values of another's ToColumns.
type ForeignKey struct {
	Columns           []string
	ToSchema, ToTable string
	ToColumns         []string
}

// FullName returns the table as From and a dataset name it.
func (t Table) FullName() string {
	parts := []string{t.Schema, t.Name}
	for i, part := range parts {
		if strings.ContainsAny(part, `."`) {
			parts[i] = syntax{quotes: `"`}.quote(part)
		}
	}
	return strings.Join(parts, ".")
}

var namePart = regexp.MustCompile(`"((?:[^"]|"")+)"|[^."]+`)

// SplitName returns the parts of a table's full name, without their quotes.
func SplitName(name string) (parts []string, err error) {
	var written []string
	for _, match := range namePart.FindAllStringSubmatch(name, -1) {
		written, parts = append(written, match[0]), append(parts, cmp.Or(strings.ReplaceAll(match[1], `""`, `"`), match[0]))
	}
	if strings.Join(written, ".") != name || len(parts) > 3 {
		return nil, fault.New(fault.Invalid, `%q is not the name of a table; write invoice, sales.invoice or sales."with.a.dot"`, name)
	}
	return parts, nil
}

// Schemas returns the names of the database's schemas but for its own. The one that bare names are in comes first.
func (d *Database) Schemas(ctx context.Context) ([]string, error) {
	rows, err := d.texts(ctx, d.schemas)
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row[0]
	}
	return names, err
}

// Tables returns a schema's tables and views by name, with their keys.
func (d *Database) Tables(ctx context.Context, schema string) ([]Table, error) {
	rows, err := d.texts(ctx, d.tables, schema)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(rows, func(a, b []string) int { return strings.Compare(strings.ToLower(a[0]), strings.ToLower(b[0])) })
	tables, byName := make([]Table, len(rows)), map[string]*Table{}
	for i, row := range rows {
		tables[i] = Table{Schema: schema, Name: row[0], IsView: row[1] == "1"}
		byName[row[0]] = &tables[i]
	}
	if d.keys == "" {
		return tables, nil
	}
	if rows, err = d.texts(ctx, d.keys, schema); err != nil {
		return nil, err
	}
	for i, row := range rows {
		switch t, column := byName[row[0]], row[2]; {
		case t == nil:
		case row[4] == "":
			t.Key = append(t.Key, column)
		default:
			if i == 0 || !slices.Equal(row[:2], rows[i-1][:2]) {
				t.References = append(t.References, ForeignKey{ToSchema: row[3], ToTable: row[4]})
			}
			key := &t.References[len(t.References)-1]
			key.Columns, key.ToColumns = append(key.Columns, column), append(key.ToColumns, row[5])
		}
	}
	return tables, nil
}
