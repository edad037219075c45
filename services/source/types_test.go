package source_test

import (
	"fmt"
	"strings"
	"testing"

	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
	"almanac/services/table"
)

// Each case is a column's type, its values, and what is read: or, after a "!", words of the refusal.
var typeCases = map[source.Product][][3]string{
	source.Postgres: {
		{"bigint", "(-9223372036854775808), (NULL)", "integer(19,0): -9223372036854775808 / ∅"},
		{"numeric(38,10)", "(-1234567890123456789012345678.0123456789), (0)", "decimal(38,10): -1234567890123456789012345678.0123456789 / 0.0000000000"},
		{"numeric", "(1.5), (20.125), (3)", "decimal(38,3): 1.500 / 20.125 / 3.000"},
		{"numeric(5,-2)", "(1234567)", "integer(7,0): 1234600"},
		{"numeric(65,30)", "(123456789012.25)", "decimal(38,2): 123456789012.25"},
		{"numeric", "(1e-40)", "!40 digits after its point"},
		{"numeric", "(1e40)", "!more than the 38 digits"},
		{"numeric(5,2)", "('NaN')", "!not a finite number"},
		{"money", "(-1234.5)", "decimal(38,2): -1234.50"},
		{"price", "(2.5)", "decimal(9,2): 2.50"},
		{"float4", "(0.1), (16777216)", "float: 0.1 / 16777216"},
		{"float8", "(0.30000000000000004), (1e21), (1e-7), ('-0')", "float: 0.30000000000000004 / 1e+21 / 1e-07 / 0"},
		{"float8", "('Infinity')", "!not a finite number"},
		{"boolean", "(true), (false)", "boolean: true / false"},
		{"bit(1)", "(B'1')", "boolean: true"},
		{"bit(3)", "(B'101')", "text: 101"},
		{"date", "('0001-01-01'), ('2024-02-29')", "date: 0001-01-01 / 2024-02-29"},
		{"date", "('infinity')", "!not a date"},
		{"date", "('0044-03-15 BC')", "!not a date"},
		{"time", "('18:00'), ('00:00:10.250')", "time: 18:00:00 / 00:00:10.25"},
		{"time", "('24:00')", "!not a time of day"},
		{"timestamp", "('2026-01-31 18:00:00.000001')", "timestamp: 2026-01-31T18:00:00.000001"},
		{"timestamptz", "('2026-01-01 01:00+05:30')", "instant: 2025-12-31T19:30:00Z"},
		{"timestamptz", "('0044-03-15 12:00Z BC')", "!not a date"},
		{"char(5)", "('ab'), ('')", "text: ab / "},
		{"text", `(E'a\\b\n''é😀')`, "text: a\\b\n'é😀"},
		{"uuid", "('A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11')", "text: a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{"jsonb", `('{"n": 12345678901234567890.5}')`, `text: {"n": 12345678901234567890.5}`},
		{"int[]", "('{1,2}'), (NULL)", "text: [1,2] / ∅"},
		{"mood", "('sad')", "text: sad"},
		{"inet", "('10.0.0.1')", "text: 10.0.0.1"},
		{"bytea", "('x')", "!only binary"},
	},
	source.MariaDB: {
		{"bigint unsigned", "(18446744073709551615), (NULL)", "integer(20,0): 18446744073709551615 / ∅"},
		{"int(5) zerofill", "(42)", "integer(10,0): 42"},
		{"decimal(6,2) zerofill", "(0.5)", "decimal(6,2): 0.50"},
		{"decimal(38,10)", "(-1234567890123456789012345678.0123456789)", "decimal(38,10): -1234567890123456789012345678.0123456789"},
		{"decimal(65,30)", "(123456789012.25), (100)", "decimal(38,2): 123456789012.25 / 100.00"},
		{"float", "(0.1), (16777216)", "float: 0.1 / 16777216"},
		{"double", "(0.30000000000000004), (1e21)", "float: 0.30000000000000004 / 1e+21"},
		{"boolean", "(1), (0), (NULL)", "boolean: true / false / ∅"},
		{"tinyint(1)", "(1), (5)", "integer(3,0): 1 / 5"},
		{"bit(1)", "(1), (0)", "boolean: true / false"},
		{"bit(64)", "(18446744073709551615)", "integer(20,0): 18446744073709551615"},
		{"year", "(2026)", "integer(4,0): 2026"},
		{"date", "('0000-00-00')", `!"0000-00-00", which is not a date`},
		{"datetime", "('2026-00-10 10:00:00')", "!not a date"},
		{"datetime(6)", "('2026-01-31 18:00:00.25'), ('2026-01-31 18:00:00')", "timestamp: 2026-01-31T18:00:00.25 / 2026-01-31T18:00:00"},
		{"timestamp", "('2026-01-31 18:00:00')", "instant: 2026-01-31T18:00:00Z"},
		{"time", "('100:00:00')", "!not a time of day"},
		{"varchar(9) character set latin1", "('é'), ('')", "text: é / "},
		{"char(5)", "('😀')", "text: 😀"},
		{"enum('z','a')", "('a')", "text: a"},
		{"json", `('{"a": 1}')`, `text: {"a": 1}`},
		{"uuid", "('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11')", "text: a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{"blob", "('x')", "!only binary"},
	},
	source.Trino: {
		{"bigint", "(9223372036854775807), (NULL)", "integer(19,0): 9223372036854775807 / ∅"},
		{"decimal(38,10)", "(DECIMAL '-1234567890123456789012345678.0123456789'), (0.0000000001)", "decimal(38,10): -1234567890123456789012345678.0123456789 / 0.0000000001"},
		{"real", "(REAL '0.1'), (REAL '16777216')", "float: 0.1 / 16777216"},
		{"double", "(0.30000000000000004e0), (1e21)", "float: 0.30000000000000004 / 1e+21"},
		{"double", "(nan())", "!not a finite number"},
		{"boolean", "(true)", "boolean: true"},
		{"date", "(DATE '0001-01-01')", "date: 0001-01-01"},
		{"time(6)", "(TIME '18:00:00.000250')", "time: 18:00:00.00025"},
		{"timestamp(6)", "(TIMESTAMP '2026-01-31 18:00:00.000001')", "timestamp: 2026-01-31T18:00:00.000001"},
		{"timestamp(9)", "(TIMESTAMP '2026-01-31 18:00:00.000000001')", "!finer than a microsecond"},
		{"timestamp(3) with time zone", "(TIMESTAMP '2026-01-01 01:00:00 Asia/Kolkata')", "instant: 2025-12-31T19:30:00Z"},
		{"char(5)", "('ab')", "text: ab"},
		{"uuid", "(UUID 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11')", "text: a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
		{"array(integer)", "(ARRAY[1, 2]), (NULL)", "text: [1,2] / ∅"},
		{"varbinary", "(X'00')", "!only binary"},
	},
	source.SQLite: {
		{"integer", "(9223372036854775807), (NULL)", "integer(19,0): 9223372036854775807 / ∅"},
		{"integer", "(1), ('n/a')", "text: 1 / n/a"},
		{"numeric(10,2)", "(0.99), (3)", "decimal(38,2): 0.99 / 3.00"},
		{"numeric(10,2)", "(0.1 + 0.2)", "float: 0.30000000000000004"},
		{"real", "(1), (1e21)", "float: 1 / 1e+21"},
		{"", "(0.5), (9007199254740993)", "text: 0.5 / 9007199254740993"},
		{"boolean", "(1), (0)", "boolean: true / false"},
		{"date", "('2026-01-31')", "date: 2026-01-31"},
		{"date", "('2026-02-31')", "!not a date"},
		{"datetime", "('2026-01-31'), ('2026-01-31 18:00'), ('2026-01-31T18:00:00.250')", "timestamp: 2026-01-31T00:00:00 / 2026-01-31T18:00:00 / 2026-01-31T18:00:00.25"},
		{"timestamp", "('2026-01-01 01:00:00+05:30'), ('2026-01-01T01:00:00Z')", "instant: 2025-12-31T19:30:00Z / 2026-01-01T01:00:00Z"},
		{"datetime", "(1767225600)", "integer(19,0): 1767225600"},
		{"time", "('18:00')", "time: 18:00:00"},
		{"text", "('007'), ('')", "text: 007 / "},
		{"text", "(CAST(x'ff' AS text))", "!not text in UTF-8"},
		{"blob", "(x'00')", "!only binary"},
	},
}

func TestValuesArriveExactOrNotAtAll(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		if db.Product == source.Postgres {
			db.Exec(t, "CREATE DOMAIN price AS numeric(9,2)", "CREATE TYPE mood AS ENUM ('sad')")
		}
		for i, c := range typeCases[db.Product] {
			t.Run(c[0], func(t *testing.T) {
				name := fmt.Sprint("t", i)
				db.Exec(t, "CREATE TABLE "+name+" (c "+c[0]+")", "INSERT INTO "+name+" VALUES "+c[1])
				for _, from := range []source.From{{Table: name}, {Table: name, First: 9}, {SQL: "select c from " + name + " -- all"}} {
					got, err := read(t, db.Database, from)
					if words, isRefusal := strings.CutPrefix(c[2], "!"); isRefusal {
						refused(t, err, fault.Invalid, words)
					} else {
						equal(t, must(got, err)(t), c[2])
					}
				}
			})
		}
	}, source.SQLite)
}

func TestOnlyWhatNeedsItIsConverted(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	db.Exec(t, `CREATE TABLE "a ""b.%s" (id int, name varchar(9), total numeric)`,
		"CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)", "CREATE EXTENSION citext",
		`CREATE TABLE people (name text COLLATE loose, mail citext, photo bytea, "100%d" uuid)`, "INSERT INTO people VALUES ('a', 'x'), ('Á', 'X')")
	equal(t, must(db.Describe(t.Context(), source.From{Table: `public."a ""b.%s"`}))(t).SQL, `"public"."a ""b.%s"`)

	people := must(db.Describe(t.Context(), source.From{Table: "people"}))(t)
	equal(t, fmt.Sprint(people.LeftOut), "[photo]")
	equal(t, must(ask(t, db.Database, `SELECT concat(count(DISTINCT name), count(DISTINCT mail), count("100%d")) FROM `+people.SQL+" p"))(t), "220")
}

func TestAValueIsGivenItsColumnsForm(t *testing.T) {
	sourcetest.Each(t, func(t *testing.T, db sourcetest.DB) {
		columns := []table.Column{{Name: "a", Type: table.Decimal, Scale: 2}, {Name: "b", Type: table.Integer}, {Name: "c", Type: table.Boolean}, {Name: "d", Type: table.Float}}
		equal(t, must(show(db.Query(t.Context(), "SELECT 5, 7.000, 1, 2.50", nil, columns)))(t), "5.00|7|true|2.5")
		_, err := show(db.Query(t.Context(), "SELECT 1.005", nil, columns[:1]))
		refused(t, err, fault.Invalid, `column "a" holds "1.005"`)
	})
}
