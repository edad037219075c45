package source

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"os"
	"strings"
	"time"

	"almanac/services/fault"
	"almanac/services/table"
)

// Product is a make of database.
type Product string

// The products.
const (
	Postgres  Product = "postgres"
	MySQL     Product = "mysql"
	MariaDB   Product = "mariadb"
	Trino     Product = "trino"
	SQLServer Product = "sqlserver"
	SQLite    Product = "sqlite"
)

var products = map[Product]*particulars{
	Postgres: &postgres, MySQL: &mySQL, MariaDB: &mySQL, Trino: &trinoServer, SQLServer: &sqlServer, SQLite: &sqliteFile,
}

// Title returns the product's name as its makers write it.
func (p Product) Title() string {
	return map[Product]string{Postgres: "PostgreSQL", MySQL: "MySQL", MariaDB: "MariaDB", Trino: "Trino", SQLServer: "SQL Server", SQLite: "SQLite"}[p]
}

// Live reports whether questions can be sent to the product. The others serve only extracts.
func (p Product) Live() bool { return p != SQLServer && p != SQLite }

const connectLimit = 15 * time.Second

// particulars are all that sets one product apart.
type particulars struct {
	scheme  string // the same for products that share a protocol
	syntax  syntax
	connect func(context.Context, target) (session, error)
	// says returns the server's own words if err holds any, and whether trying again could help.
	says func(err error) (message string, passing bool)
	// fields says how to read each column of a query, which has no rows.
	fields func(ctx context.Context, s session, query string) ([]field, error)
	// atOrPast returns a condition that compares a column with the first argument.
	atOrPast func(quoted string, column table.Column) string
	// first is a format that takes a relation's SQL and a number of rows.
	first string

	// Queries of the catalog. Those of tables and keys take a schema as their argument.
	version string
	schemas string // name; the session's own first
	tables  string // name, whether it is a view
	keys    string // table, key, column, then a foreign key's schema, table and column; each key's columns in order
}

const firstByLimit = "SELECT * FROM %s AS r LIMIT %d"

// session is one open connection to a database. It only reads.
type session interface {
	// query gives each row as the database's own texts, nil for null, which last until the next. When each fails,
	// or ctx ends, the database stops too.
	query(ctx context.Context, s statement, each func(row [][]byte) error) error
	// usable reports whether the session can take another query.
	usable() bool
	close()
}

type statement struct {
	sql   string
	args  []table.Value
	limit time.Duration // 0 is none
}

// backstop is the limit for the database itself to keep, should this process die. It is a little longer than ours.
func (s statement) backstop() time.Duration {
	if s.limit == 0 {
		return 0
	}
	return s.limit + time.Second
}

// texts reads a short answer of the catalog, with "" for null.
func texts(ctx context.Context, s session, sql string, args ...string) (rows [][]string, err error) {
	query := statement{sql: sql}
	for _, arg := range args {
		query.args = append(query.args, table.ValueOf(arg))
	}
	err = s.query(ctx, query, func(raw [][]byte) error {
		row := make([]string, len(raw))
		for i := range raw {
			row[i] = string(raw[i])
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// explain turns a driver's error into one that may be shown. Drivers name the user and the host in what they add to
// a cause, so only the cause is kept.
func (p *particulars) explain(err error) error {
	if fault.KindOf(err) != fault.Internal {
		return err
	}
	message, passing := p.says(err)
	if column, ok := outgrownColumn(message); ok {
		return fault.New(fault.Invalid, "column %q now holds a value that does not fit the type it was given; refresh the dataset", column)
	}
	if message == "" {
		message, passing = networkTrouble(err), true
	} else {
		message = "the database says: " + message
	}
	if passing {
		return fault.New(fault.Unavailable, "%s", message)
	}
	return fault.New(fault.Invalid, "%s", message)
}

func networkTrouble(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "the host's name was not found"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the server's certificate is not trusted for that host; give the connection the certificate of its authority"
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded) {
		return "the server did not answer in time"
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		err = failed
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if text := err.Error(); strings.Contains(text, "TLS") || strings.Contains(text, "HTTPS") {
		return "the server does not offer encryption; on a network that you trust, turn it off with sslmode=disable"
	}
	return "the server cannot be reached: " + err.Error()
}
