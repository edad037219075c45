package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"almanac/services/fault"
	"almanac/services/table"
)

var sqliteFile = particulars{
	scheme:  "sqlite",
	syntax:  syntax{quotes: "`\"'[", parameters: "?:@$#"}, // a name in double quotes that is not found would be taken as text
	connect: openSQLite, says: sqliteSays, fields: declaredFields(sqliteField), first: firstByLimit,
	atOrPast: func(quoted string, column table.Column) string {
		if column.Type.HasDate() {
			return "julianday(" + quoted + ") >= julianday(?)"
		}
		return quoted + " >= CAST(? AS NUMERIC)"
	},

	version: "SELECT sqlite_version() FROM (SELECT count(*) FROM sqlite_schema)", // fails if the file is something else
	schemas: "SELECT 'main'",
	tables:  `SELECT name, type = 'view' FROM pragma_table_list WHERE schema = ? AND type <> 'shadow' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'`,
	keys: `WITH t AS (SELECT name FROM pragma_table_list WHERE schema = ? AND type = 'table')
		SELECT t.name, -1, c.name, NULL, NULL, NULL, c.pk FROM t, pragma_table_info(t.name) c WHERE c.pk > 0
		UNION ALL
		SELECT t.name, k.id, k."from", 'main', target.name, c.name, k.seq FROM t, pragma_foreign_key_list(t.name) k
		JOIN t target ON target.name = k."table" COLLATE NOCASE
		JOIN pragma_table_info(target.name) c ON coalesce(c.name = k."to" COLLATE NOCASE, c.pk = k.seq + 1) ORDER BY 1, 2, 7`,
}

func openSQLite(ctx context.Context, to target) (session, error) {
	path, err := permittedFile(to.Database, to.sqliteFolders)
	if err != nil {
		return nil, err
	}
	file := url.URL{Scheme: "file", Path: path, RawQuery: "mode=ro&_pragma=query_only(1)&_pragma=trusted_schema(0)&_pragma=busy_timeout(5000)"}
	connector, err := sqlite.NewConnector(file.String())
	if err != nil {
		return nil, err
	}
	s, err := openSession(ctx, connector, sqliteSays)
	if err != nil {
		return nil, err
	}
	if _, err := sqlite.Limit(s.conn, sqlite3.SQLITE_LIMIT_ATTACHED, 0); err != nil {
		s.close()
		return nil, err
	}
	s.once = true // a file that is replaced must be read anew
	return s, nil
}

// permittedFile resolves a path's links. It answers alike for a file that is absent and one that is out of bounds.
func permittedFile(path string, folders []string) (string, error) {
	if len(folders) == 0 {
		return "", fault.New(fault.Invalid, "SQLite files are read only from the folders that --sqlite-folder names, and it names none")
	}
	path, err := filepath.EvalSymlinks(path)
	holds := func(folder string) bool {
		folder, absErr := filepath.Abs(folder)
		folder, linkErr := filepath.EvalSymlinks(folder)
		within, relErr := filepath.Rel(folder, path)
		return errors.Join(absErr, linkErr, relErr) == nil && filepath.IsLocal(within)
	}
	if info, statErr := os.Stat(path); err != nil || statErr != nil || !info.Mode().IsRegular() || !slices.ContainsFunc(folders, holds) {
		return "", fault.New(fault.Invalid, "there is no such file in the folders that --sqlite-folder names")
	}
	return path, nil
}

func sqliteSays(err error) (string, bool) {
	said, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return "", false
	}
	return said.Error(), said.Code()&0xff == sqlite3.SQLITE_BUSY
}

// sqliteKinds lists the kinds of value in a column. It takes the scale up to which a real counts as a decimal.
const sqliteKinds = `group_concat(DISTINCT CASE
	WHEN typeof(%%[1]s) = 'real' AND round(%%[1]s, %d) = %%[1]s THEN 'decimal'
	WHEN typeof(%%[1]s) = 'integer' AND %%[1]s IN (0, 1) THEN 'flag'
	WHEN typeof(%%[1]s) = 'integer' AND %%[1]s NOT BETWEEN -9007199254740992 AND 9007199254740992 THEN 'large'
	WHEN typeof(%%[1]s) <> 'text' THEN nullif(typeof(%%[1]s), 'null')
	WHEN %%[1]s GLOB '[0-9][0-9]:[0-9][0-9]*' AND time(%%[1]s) NOT NULL THEN 'time'
	WHEN %%[1]s NOT GLOB '[0-9][0-9][0-9][0-9]-*' OR julianday(%%[1]s) IS NULL THEN 'text'
	WHEN length(%%[1]s) = 10 THEN 'date'
	WHEN substr(%%[1]s, 12) GLOB '*[Z+-]*' THEN 'instant' ELSE 'timestamp' END)`

// sqliteField takes a declared type as a hint, since any column can hold anything. Text is what holds a mixture.
func sqliteField(declared string, _, _ int) field {
	is := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(declared, word) })
	}
	var scale int
	if _, size, ok := strings.Cut(strings.ReplaceAll(declared, " ", ""), ","); ok {
		_, _ = fmt.Sscanf(size, "%d", &scale)
	}
	return field{probe: fmt.Sprintf(sqliteKinds, scale), settle: func(f *field, found string) {
		kinds := strings.FieldsFunc(found, func(r rune) bool { return r == ',' })
		only := func(allowed ...string) bool {
			return !slices.ContainsFunc(kinds, func(kind string) bool { return !slices.Contains(allowed, kind) })
		}
		const asText = "CAST(%[1]s AS TEXT)" // also keeps the driver from reading dates in its own way
		switch {
		case slices.Contains(kinds, "blob") || is("BLOB") && only():
			*f = field{}
		case is("CHAR", "CLOB", "TEXT") || declared == "" && only():
			*f = converted(table.Text, asText)
		case is("DATETIME", "TIMESTAMP") && only("date", "timestamp"):
			*f = converted(table.Timestamp, asText)
		case (is("DATE") || declared == "") && only("date"):
			*f = converted(table.Date, asText)
		case (is("DATE") || declared == "") && only("date", "timestamp"):
			*f = converted(table.Timestamp, asText)
		case is("TIME") && only("time"):
			*f = converted(table.Time, asText)
		case only("instant") && !only():
			*f = converted(table.Instant, asText)
		case is("BOOL") && only("flag"):
			*f = plain(table.Boolean)
		case is("DEC", "NUM") && scale > 0 && only("flag", "integer", "large", "decimal"):
			*f = exact(table.MaxDigits, scale)
		case !is("REAL", "FLOAT", "DOUBLE") && only("flag", "integer", "large"):
			*f = exact(19, 0)
		case only("flag", "integer", "decimal", "real"):
			*f = plain(table.Float)
		default:
			*f = converted(table.Text, asText)
		}
	}}
}
