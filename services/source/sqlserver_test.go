package source

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"almanac/services/table"
)

// No SQL Server is started. Each case has a type as the driver names it, and a value as the driver gives it once the
// relation's SQL has converted it.
func TestSQLServerTypes(t *testing.T) {
	at := time.Date(2026, 1, 1, 1, 0, 0, 250_000_000, time.UTC)
	db := Database{particulars: &sqlServer}
	for _, c := range []struct {
		name          string
		digits, scale int
		value         any
		want, convert string
	}{
		{"BIT", 0, 0, true, "boolean true", ""},
		{"TINYINT", 0, 0, int64(255), "integer 255", ""},
		{"BIGINT", 0, 0, int64(-1 << 63), "integer -9223372036854775808", ""},
		{"DECIMAL", 38, 10, []byte("1234567890123456789012345678.0123456789"), "decimal 1234567890123456789012345678.0123456789", ""},
		{"DECIMAL", 9, 0, []byte("-7"), "integer -7", ""},
		{"MONEY", 0, 0, []byte("-922337203685477.5808"), "decimal -922337203685477.5808", ""},
		{"SMALLMONEY", 0, 0, []byte("0.5000"), "decimal 0.5000", ""},
		{"FLOAT", 0, 0, 1e21, "float 1e+21", ""},
		{"REAL", 0, 0, 0.1, "float 0.1", "AS float"},
		{"DATE", 0, 0, at.Truncate(24 * time.Hour), "date 2026-01-01", ""},
		{"TIME", 0, 0, time.Date(1, 1, 1, 18, 0, 0, 1000, time.UTC), "time 18:00:00.000001", ""},
		{"DATETIME", 0, 0, at, "timestamp 2026-01-01T01:00:00.25", "CAST([a]]b] AS datetime2(3))"},
		{"DATETIME2", 0, 0, at.Add(100), "finer than a microsecond", ""},
		{"DATETIMEOFFSET", 0, 0, at.In(time.FixedZone("", 19800)), "instant 2026-01-01T01:00:00.25Z", ""},
		{"NVARCHAR", 0, 0, "é😀", "text é😀", ""},
		{"NCHAR", 0, 0, "ab", "text ab", "RTRIM("},
		{"UNIQUEIDENTIFIER", 0, 0, "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "text a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "LOWER("},
		{"XML", 0, 0, "<a/>", "text <a/>", "nvarchar(max)"},
		{"VARBINARY", 0, 0, []byte{0}, "only binary", ""},
		{"SQL_VARIANT", 0, 0, "x", "only binary", ""},
	} {
		f := sqlServerField(c.name, c.digits, c.scale)
		f.Name = "a]b"
		relation, err := db.present("[t]", []field{f})
		var values []table.Value
		if row := make([][]byte, 1); err == nil && (&cell{text: &row[0]}).Scan(c.value) == nil {
			values, err = newRowReader(relation.Columns).read(row)
		}
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && fmt.Sprintf("%s %s", f.Type, values[0]) != c.want {
			t.Errorf("%s: got %s %v, %v; want %s", c.name, f.Type, values, err, c.want)
		}
		if !strings.Contains(relation.SQL, c.convert) || err == nil && c.convert == "" && relation.SQL != "[t]" {
			t.Errorf("%s is read by %s", c.name, relation.SQL)
		}
	}
}

func TestSQLStaysInsideItsParentheses(t *testing.T) {
	for product, cases := range map[Product]map[string]bool{
		SQLServer: {
			"SELECT [a]])], ')' /* /* ) */ ) */ FROM t -- )\r\n": true, "SELECT 1 a) x DELETE t SELECT * FROM (SELECT 1 a": false,
			"SELECT 1 a --\r) x DELETE t": false, "EXEC wipe": false, "SELECT @p1": false, "SELECT (1": false,
		},
		Postgres: {`SELECT $x$ ; ) $x$, E'\')', a$1, b ? 'c', d[1]`: true, `SELECT '\'; SELECT '`: false, "SELECT $1": false},
		MariaDB:  {"SELECT '\\')', `?` # )": true, "SELECT 1 --1)": false, "SELECT 1 /*! ) */": false},
	} {
		for sql, want := range cases {
			if err := products[product].syntax.check(sql, false); (err == nil) != want {
				t.Errorf("%s: %q gave %v", product, sql, err)
			}
		}
	}
}
