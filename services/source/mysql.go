package source

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"almanac/services/table"
)

var mySQL = particulars{
	scheme:  "mysql",
	syntax:  syntax{quotes: "`'\"", parameters: "?", mysql: true},
	connect: connectMySQL, says: mysqlSays, fields: declaredFields(mysqlField), first: firstByLimit,
	atOrPast: func(quoted string, column table.Column) string {
		as := fmt.Sprintf("DECIMAL(65,%d)", column.Scale)
		if column.Type == table.Float {
			as = "DOUBLE"
		} else if column.Type.HasDate() {
			as = "DATETIME(6)"
		}
		return quoted + " >= CAST(? AS " + as + ")"
	},

	version: "SELECT VERSION()",
	schemas: `SELECT schema_name FROM information_schema.schemata
		WHERE schema_name NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys') ORDER BY schema_name = DATABASE() DESC, schema_name`,
	tables: "SELECT table_name, table_type = 'VIEW' FROM information_schema.tables WHERE table_schema = ? AND table_type <> 'SEQUENCE'",
	keys: `SELECT table_name, constraint_name, column_name, referenced_table_schema, referenced_table_name, referenced_column_name
		FROM information_schema.key_column_usage WHERE table_schema = ? AND (constraint_name = 'PRIMARY' OR referenced_table_name IS NOT NULL)
		ORDER BY CAST(table_name AS BINARY), constraint_name, ordinal_position`,
}

func mysqlOrMariaDB(version string) Product {
	if strings.Contains(version, "MariaDB") {
		return MariaDB
	}
	return MySQL
}

// mysqlSetUp replaces the server's settings that would change how SQL is read, or cut an answer short in silence.
var mysqlSetUp = []string{
	`SET NAMES utf8mb4, time_zone = '+00:00', sql_mode = '', sql_auto_is_null = 0, autocommit = 1,
		sql_select_limit = 18446744073709551615, group_concat_max_len = 1073741824, net_write_timeout = 600`,
	// Texts that agree in their first max_sort_length bytes are sorted, and often grouped, as one. The buffer must hold 15 rows of keys.
	"SET max_sort_length = GREATEST(@@max_sort_length, 8192), sort_buffer_size = GREATEST(@@sort_buffer_size, 16777216)",
	"SET SESSION TRANSACTION READ ONLY",
}

func connectMySQL(ctx context.Context, to target) (session, error) {
	config := mysql.NewConfig()
	config.Net, config.Addr, config.DBName, config.User, config.Passwd = "tcp", to.hostAndPort(), to.Database, to.User, to.password
	config.TLS, config.Logger = to.tls(), &mysql.NopLogger{}
	config.InterpolateParams = true // the driver quotes the arguments, which saves a round trip
	var socket net.Conn             // the session's own, which is the first
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if socket == nil {
			socket = conn
		}
		return conn, err
	}
	if err := config.Apply(mysql.TinyInt1IsBool(true)); err != nil {
		return nil, err
	}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	s, err := openSession(ctx, connector, mysqlSays)
	if err != nil {
		return nil, err
	}
	var id uint64
	var version string
	err = s.conn.QueryRowContext(ctx, "SELECT CONNECTION_ID(), VERSION()").Scan(&id, &version)
	for i := 0; err == nil && i < len(mysqlSetUp); i++ {
		_, err = s.conn.ExecContext(ctx, mysqlSetUp[i])
	}
	if err != nil {
		s.close()
		return nil, err
	}
	inForce := time.Duration(-1)
	s.before = func(ctx context.Context, next statement) (err error) {
		if limit := next.backstop(); limit != inForce {
			set := fmt.Sprintf("SET max_execution_time = %d", limit.Milliseconds())
			if mysqlOrMariaDB(version) == MariaDB {
				set = fmt.Sprintf("SET max_statement_time = %f", limit.Seconds())
			}
			if _, err = s.conn.ExecContext(ctx, set); err == nil {
				inForce = limit
			}
		}
		return err
	}
	s.sever = func() { _ = socket.Close() }
	// The server does not notice a closed socket until it has rows to send.
	s.interrupt = func(ctx context.Context) { _, _ = s.db.ExecContext(ctx, fmt.Sprintf("KILL QUERY %d", id)) }
	return s, nil
}

func mysqlSays(err error) (string, bool) {
	said, ok := errors.AsType[*mysql.MySQLError](err)
	if !ok {
		return "", false
	}
	// Too many connections, shutting down, a lock's time-out, a deadlock, killed, and dropped as idle.
	return said.Message, slices.Contains([]uint16{1040, 1203, 1226, 1053, 1205, 1213, 1317, 1927, 4031}, said.Number)
}

var mysqlIntegers = map[string]int{"TINYINT": 3, "SMALLINT": 5, "MEDIUMINT": 8, "INT": 10, "BIGINT": 19}

func mysqlField(typeName string, digits, scale int) field {
	if base, unsigned := strings.CutPrefix(typeName, "UNSIGNED "); mysqlIntegers[base] > 0 {
		f := exact(mysqlIntegers[base], 0)
		if unsigned { // or a difference below zero would be an error
			f.convert = "CAST(%[1]s AS SIGNED)"
		}
		if unsigned && base == "BIGINT" {
			f.Digits, f.convert = 20, "CAST(%[1]s AS DECIMAL(20,0))"
		}
		return f
	}
	switch typeName {
	case "BOOLEAN":
		return flagOrNumber(3, "CAST(%[1]s AS SIGNED)")
	case "BIT": // the driver does not say how many
		return flagOrNumber(20, "CAST(%[1]s + 0 AS DECIMAL(20,0))")
	case "YEAR":
		return field{Column: exact(4, 0).Column, convert: "CAST(%[1]s AS SIGNED)"}
	case "DECIMAL":
		if digits > table.MaxDigits && scale > roomyScale {
			return measured("MAX(LENGTH(TRIM(TRAILING '0' FROM SUBSTRING_INDEX(%[1]s, '.', -1))))", "").
				guardedBy("CASE WHEN %[1]s = ROUND(%[1]s, %[2]d) THEN CAST(%[1]s AS DECIMAL(65,%[2]d)) WHEN " + mysqlFailure + " THEN NULL END")
		}
		return exact(digits, scale)
	case "DOUBLE":
		return plain(table.Float)
	case "FLOAT": // its text has six digits: take those if they are the value, as 0.1 is, and else all of them
		return converted(table.Float, "CAST(CASE WHEN CAST(CAST(%[1]s AS CHAR) AS FLOAT) = %[1]s THEN CAST(CAST(%[1]s AS CHAR) AS DOUBLE) ELSE CAST(%[1]s AS DOUBLE) END AS DOUBLE)")
	case "DATE":
		return plain(table.Date)
	case "TIME":
		return plain(table.Time)
	case "DATETIME":
		return plain(table.Timestamp)
	case "TIMESTAMP":
		return plain(table.Instant)
	case "CHAR", "VARCHAR", "TINYTEXT", "TEXT", "MEDIUMTEXT", "LONGTEXT":
		return plain(table.Text)
	case "ENUM", "SET", "JSON", "NULL":
		return converted(table.Text, "CAST(%[1]s AS CHAR)")
	default:
		return field{}
	}
}

// mysqlFailure overflows unless the column is null. The error quotes the expression, and not the value.
const mysqlFailure = "EXP(LENGTH(CONCAT('%[3]s', %[1]s)) * 1000) > 0"

// flagOrNumber is for the types that usually hold true or false, and can hold more.
func flagOrNumber(digits int, asNumber string) field {
	f := converted(table.Boolean, "(%[1]s <> 0)").
		guardedBy("CASE WHEN %[1]s + 0 IN (0, 1) THEN %[1]s <> 0 WHEN " + mysqlFailure + " THEN NULL END")
	f.probe = "MAX(%[1]s + 0 NOT IN (0, 1))"
	f.settle = func(f *field, holdsMore string) {
		if holdsMore == "1" {
			f.Column, f.convert, f.guard = exact(digits, 0).Column, asNumber, ""
		}
	}
	return f
}
