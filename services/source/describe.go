package source

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// From names rows in a database, by a Table or by SQL.
type From struct {
	// Table is "invoice" or "sales.invoice", in the database's own case. A part with a dot in it goes in double quotes.
	Table string
	SQL   string
	// First, if set, takes only so many rows, so that a preview need not read them all to find their types.
	First int
	// Live says that the relation will be kept, and asked about rows that are not there yet.
	Live bool
}

// Relation is a table or a query, seen as our types.
type Relation struct {
	Columns []table.Column `json:"columns"`
	// SQL can stand in a FROM, before an alias. It has exactly those columns, each in the database's plain equivalent
	// of its type. Text keeps its collation in MySQL and MariaDB.
	SQL string `json:"sql"`
	// LeftOut names the binary columns, which no type of ours can hold.
	LeftOut []string `json:"left_out,omitempty"`
}

// field is how one column of a database becomes one of ours. Its SQL has the column's name wherever it has %[1]s.
type field struct {
	table.Column        // with no Type, it is left out
	convert      string // SQL, if the column is not plain already
	// probe is an aggregate, for a column whose declared type does not say enough. settle is given its answer.
	probe  string
	settle func(f *field, answer string)
	// guard replaces convert in a live relation, and fails on a later value that the settled type does not hold.
	// It has the scale at %[2]d and the text for its error at %[3]s.
	guard string
}

func plain(t table.Type) field { return field{Column: table.Column{Type: t}} }

func converted(t table.Type, convert string) field {
	return field{Column: table.Column{Type: t}, convert: convert}
}

// exact returns a number with that many digits. A value that has more than we can hold is refused when it is read.
func exact(digits, scale int) field {
	column := table.Column{Type: table.Decimal, Digits: min(max(digits, scale), table.MaxDigits), Scale: scale}
	if scale == 0 {
		column.Type = table.Integer
	}
	return field{Column: column}
}

// roomyScale is the largest scale that is taken at its word in a type wider than ours. Beyond it, as in decimal(65,30),
// too few digits would be left before the point, so the scale that the values need is measured.
const roomyScale = 18

// measured returns a decimal whose scale is the answer to probe.
func measured(probe, convert string) field {
	return field{
		Column: table.Column{Type: table.Decimal, Digits: table.MaxDigits}, convert: convert, probe: probe,
		settle: func(f *field, answer string) { f.Scale, _ = strconv.Atoi(answer) }, // 0 if there are no values
	}
}

func (f field) guardedBy(guard string) field {
	f.guard = guard
	return f
}

// Describe finds the columns of a table or a query. It reads the rows only if some column's declared type leaves ours
// open, as a numeric with no scale does.
func (d *Database) Describe(ctx context.Context, from From) (Relation, error) {
	sql, key, err := d.sqlOf(from)
	if from.First > 0 {
		sql = "(" + fmt.Sprintf(d.first, sql, from.First) + ")"
	}
	var fields []field
	if err == nil {
		err = d.use(ctx, func(ctx context.Context, s session) (_ bool, err error) {
			if fields, err = d.fields(ctx, s, fmt.Sprintf(d.first, sql, 0)); err == nil {
				err = checkNames(fields)
			}
			if err == nil {
				err = d.probe(ctx, s, sql, fields)
			}
			return false, err
		})
	}
	if err == nil && from.Live {
		err = d.guard(ctx, from.Table, fields)
	}
	var relation Relation
	if err == nil {
		relation, err = d.present(sql, fields)
	}
	if fault.Is(err, fault.Invalid) {
		return Relation{}, fault.InField(key, "%w", err)
	}
	return relation, err
}

// sqlOf returns what stands for from in a FROM, and the key of a dataset that gave it.
func (d *Database) sqlOf(from From) (sql, key string, err error) {
	if from.Table == "" {
		sql = strings.TrimRight(from.SQL, "; \t\r\n")
		return "(" + sql + "\n)", "sql", d.syntax.check(sql, false) // the line break ends a last comment
	}
	parts, err := SplitName(from.Table)
	for i, part := range parts {
		parts[i] = d.syntax.quote(part)
	}
	return strings.Join(parts, "."), "table", err
}

func checkNames(fields []field) error {
	seen := map[string]bool{}
	for i, f := range fields {
		switch key := strings.ToLower(f.Name); {
		case key == "":
			return fault.New(fault.Invalid, "column %d has no name; give it one with AS", i+1)
		case seen[key]:
			return fault.New(fault.Invalid, "two columns are named %q; give one another name with AS, in a SQL dataset", f.Name)
		default:
			seen[key] = true
		}
	}
	return nil
}

func (d *Database) probe(ctx context.Context, s session, from string, fields []field) error {
	var open []*field
	var probes []string
	for i, f := range fields {
		if f.probe != "" {
			open, probes = append(open, &fields[i]), append(probes, fmt.Sprintf(f.probe, d.syntax.quote(f.Name)))
		}
	}
	if open == nil {
		return nil
	}
	rows, err := texts(ctx, s, "SELECT "+strings.Join(probes, ", ")+" FROM "+from+" AS r")
	if err != nil {
		return err
	}
	for i, f := range open {
		name := f.Name
		f.settle(f, rows[0][i])
		f.Name = name
	}
	return nil
}

func (d *Database) present(from string, fields []field) (Relation, error) {
	relation, asItIs := Relation{SQL: from}, true
	var items []string
	for _, f := range fields {
		asItIs = asItIs && f.convert == "" && f.Type != ""
		switch {
		case f.Type == "":
			relation.LeftOut = append(relation.LeftOut, f.Name)
		case f.Scale >= table.MaxDigits:
			return relation, fault.New(fault.Invalid, "column %q has %d digits after its point, and a number can have %d in all; round it in a SQL dataset", f.Name, f.Scale, table.MaxDigits)
		default:
			relation.Columns = append(relation.Columns, f.Column)
			items = append(items, fmt.Sprintf(cmp.Or(f.convert, "%[1]s")+" AS %[1]s", d.syntax.quote(f.Name)))
		}
	}
	if items == nil {
		return relation, fault.New(fault.Invalid, "it has no columns, or only binary ones")
	}
	if !asItIs {
		relation.SQL = "(SELECT " + strings.Join(items, ", ") + " FROM " + from + " AS r)"
	}
	return relation, nil
}
