package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"almanac/services/table"
)

var postgres = particulars{
	scheme:  "postgres",
	syntax:  syntax{quotes: `"'`, parameters: "$", nested: true, postgres: true},
	connect: connectPostgres, says: postgresSays, fields: postgresFields, first: firstByLimit,
	atOrPast: func(quoted string, column table.Column) string {
		as := map[table.Type]string{table.Float: "float8", table.Date: "date", table.Timestamp: "timestamp", table.Instant: "timestamptz"}[column.Type]
		if column.Type == table.Integer && column.Digits <= 19 { // against a numeric, no index would be used
			return quoted + " >= CAST(least(CAST($1 AS numeric), 9223372036854775807) AS bigint)"
		}
		return quoted + " >= CAST($1 AS " + cmp.Or(as, "numeric") + ")"
	},

	version: "SELECT current_setting('server_version')",
	schemas: `SELECT nspname FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'
		AND has_schema_privilege(oid, 'USAGE') ORDER BY nspname = current_schema() DESC, nspname`,
	tables: `SELECT relname, CAST(relkind IN ('v', 'm') AS int) FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
		WHERE nspname = $1 AND relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT relispartition AND has_any_column_privilege(c.oid, 'SELECT')`,
	// A primary key does not bind the tables that inherit from its own, whose rows are read with it.
	keys: `SELECT c.relname, k.oid, a.attname, tn.nspname, t.relname, ta.attname
		FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
		CROSS JOIN generate_subscripts(conkey, 1) i JOIN pg_attribute a ON a.attrelid = conrelid AND a.attnum = conkey[i]
		LEFT JOIN pg_class t ON t.oid = confrelid LEFT JOIN pg_namespace tn ON tn.oid = t.relnamespace
		LEFT JOIN pg_attribute ta ON ta.attrelid = confrelid AND ta.attnum = confkey[i]
		WHERE n.nspname = $1 AND contype IN ('p', 'f') AND conparentid = 0
		AND NOT (contype = 'p' AND c.relkind = 'r' AND c.relhassubclass) ORDER BY c.relname, conname, i`,
}

func postgresSays(err error) (string, bool) {
	said, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return "", false
	}
	// The detail is left out, because it can quote rows.
	passing := slices.Contains([]string{"08", "40", "53", "57", "58"}, said.Code[:min(2, len(said.Code))])
	return strings.TrimSuffix(said.Message+". "+said.Hint, ". "), passing
}

// postgresTraits says of each column, given as arrays, whether it is an array or a record, and whether it is known
// to have a collation under which only equal texts are equal.
const postgresTraits = `SELECT t.typcategory IN ('A', 'C') OR t.typname = 'record', collisdeterministic
	FROM unnest(CAST($1 AS oid[]), CAST($2 AS oid[]), CAST($3 AS int[])) WITH ORDINALITY AS f(type, relation, attribute, place)
	JOIN pg_type t ON t.oid = f.type LEFT JOIN pg_attribute ON attrelid = f.relation AND attnum = f.attribute
	LEFT JOIN pg_collation c ON c.oid = attcollation ORDER BY place`

func postgresFields(ctx context.Context, s session, query string) ([]field, error) {
	var columns []pgconn.FieldDescription
	err := s.(postgresSession).run(ctx, statement{sql: query}, func(result *pgconn.ResultReader) error {
		columns = slices.Clone(result.FieldDescriptions())
		return nil
	})
	if err != nil {
		return nil, err
	}
	var types, relations, attributes []string
	for _, c := range columns {
		types, relations = append(types, fmt.Sprint(c.DataTypeOID)), append(relations, fmt.Sprint(c.TableOID))
		attributes = append(attributes, fmt.Sprint(c.TableAttributeNumber))
	}
	array := func(items []string) string { return "{" + strings.Join(items, ",") + "}" }
	traits, err := texts(ctx, s, postgresTraits, array(types), array(relations), array(attributes))
	fields := make([]field, len(traits))
	for i, trait := range traits {
		fields[i] = postgresField(columns[i].DataTypeOID, columns[i].TypeModifier, trait[0] == "t", trait[1] == "t")
		fields[i].Name = columns[i].Name
	}
	return fields, err
}

const moneyOID = 790

// postgresScaleGuard fails in a cast. Its text depends on the row, or it would fail as it is planned.
const postgresScaleGuard = `CASE WHEN %[1]s <> round(%[1]s, %[2]d)
	THEN CAST('%[3]s' || left(CAST(%[1]s AS text), 0) AS numeric) ELSE round(%[1]s, %[2]d) END`

// postgresField maps a type. For a domain, the server has named the type beneath it.
func postgresField(oid uint32, modifier int32, nested, comparesExactly bool) field {
	switch oid {
	case pgtype.BoolOID:
		return plain(table.Boolean)
	case pgtype.Int2OID:
		return exact(5, 0)
	case pgtype.Int4OID:
		return exact(10, 0)
	case pgtype.Int8OID:
		return exact(19, 0)
	case pgtype.NumericOID:
		if modifier < 0 {
			return measured("max(scale(%[1]s))", "").guardedBy(postgresScaleGuard)
		}
		digits, scale := int(modifier-4)>>16, int(int16(modifier-4)<<5>>5) // the scale is 11 bits, with a sign
		if digits > table.MaxDigits && scale > roomyScale {
			return measured("max(min_scale(%[1]s))", "").guardedBy(postgresScaleGuard)
		}
		return exact(digits-min(scale, 0), max(scale, 0))
	case moneyOID: // its scale depends on the server's locale
		return measured("scale(CAST(coalesce(max(%[1]s), CAST(0 AS money)) AS numeric))", "CAST(%[1]s AS numeric)")
	case pgtype.Float8OID:
		return plain(table.Float)
	case pgtype.Float4OID: // by way of text, so that 0.1 does not become 0.10000000149
		return converted(table.Float, "CAST(CAST(%[1]s AS text) AS float8)")
	case pgtype.DateOID:
		return plain(table.Date)
	case pgtype.TimeOID:
		return plain(table.Time)
	case pgtype.TimestampOID:
		return plain(table.Timestamp)
	case pgtype.TimestamptzOID:
		return plain(table.Instant)
	case pgtype.ByteaOID:
		return field{}
	case pgtype.InetOID: // a cast would add /32
		return converted(table.Text, "abbrev(%[1]s)")
	}
	switch {
	case oid == pgtype.BitOID && modifier == 1:
		return converted(table.Boolean, "(%[1]s = B'1')")
	case nested:
		return converted(table.Text, `CAST(to_json(%[1]s) AS text) COLLATE "default"`)
	case comparesExactly && (oid == pgtype.TextOID || oid == pgtype.VarcharOID):
		return plain(table.Text)
	default:
		return converted(table.Text, `CAST(%[1]s AS text) COLLATE "default"`)
	}
}
