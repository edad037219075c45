package source

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// Database is a connection with one set of credentials. It holds nothing open, and is safe for concurrent use.
type Database struct {
	Product Product
	// Stamp differs whenever the address or the credentials do, and gives neither away.
	Stamp string
	// Account differs whenever the rows that can be read might: with the database or its user, not with a password.
	Account string

	discreet bool
	name     string
	target   target
	limits   Limits
	pool     *pool
	*particulars
}

// ForLoad returns the database without its time limit, for a load to describe what it is about to extract.
func (d *Database) ForLoad() *Database {
	unhurried := *d
	unhurried.limits.Time = 0
	return &unhurried
}

// Discreet returns the database for somebody who may not see all of its rows. Its errors leave out the server's own
// words, which can quote any row.
func (d *Database) Discreet() *Database {
	discreet := *d
	discreet.discreet = true
	return &discreet
}

var errLeft = errors.New("the reader left")

// Query streams the rows of one SELECT, each value as the canonical text of its column in columns. Arguments are
// bound as text, to $1, $2… in PostgreSQL and to ? in the others. Cancelling ctx, or leaving the loop, stops the
// work in the database.
func (d *Database) Query(ctx context.Context, sql string, args []table.Value, columns []table.Column) table.Rows {
	return func(yield func(table.Row, error) bool) {
		reader := newRowReader(columns)
		err := d.syntax.check(sql, true)
		if err == nil {
			err = d.use(ctx, func(ctx context.Context, s session) (begun bool, err error) {
				err = s.query(ctx, statement{sql, args, d.limits.Time}, func(raw [][]byte) error {
					begun = true
					values, err := reader.read(raw)
					if err == nil && !yield(table.Row{Values: values}, nil) {
						return errLeft
					}
					return err
				})
				return begun, err
			})
		}
		if err != nil && !errors.Is(err, errLeft) {
			yield(table.Row{}, err)
		}
	}
}

// Preview returns some of a relation's rows.
func (d *Database) Preview(ctx context.Context, relation Relation, rows int) table.Result {
	return table.Result{
		Shape: table.Shape{Columns: relation.Columns, Dimensions: len(relation.Columns)},
		Rows:  d.Query(ctx, fmt.Sprintf(d.first, relation.SQL, rows), nil, relation.Columns),
	}
}

// Since picks the rows whose Column is at or past Value. With a null Value it picks all.
type Since struct {
	Column string
	Value  table.Value
}

// Extract streams a relation's rows in bounded memory, with no time limit.
func (d *Database) Extract(ctx context.Context, relation Relation, since Since) table.Rows {
	sql := "SELECT * FROM " + relation.SQL + " AS r"
	if since.Value.IsNull() {
		return d.ForLoad().Query(ctx, sql, nil, relation.Columns)
	}
	index := table.ColumnIndex(relation.Columns, since.Column)
	if index < 0 || !relation.Columns[index].Type.IsNumber() && !relation.Columns[index].Type.HasDate() {
		err := fault.New(fault.Invalid, "new rows are found by a column of numbers, dates or timestamps, and %q is not one", since.Column)
		return func(yield func(table.Row, error) bool) { yield(table.Row{}, err) }
	}
	column, mark := relation.Columns[index], since.Value.String()
	if column.Type.HasDate() { // the one form that every product reads, its session being in UTC
		mark = strings.NewReplacer("T", " ", "Z", "").Replace(mark)
	}
	sql += " WHERE " + d.atOrPast(d.syntax.quote(column.Name), column)
	return d.ForLoad().Query(ctx, sql, []table.Value{table.ValueOf(mark)}, relation.Columns)
}

// work is done with a session. Until it has begun to pass rows on, it can be done again.
type work func(context.Context, session) (begun bool, err error)

// use does work with a session from the pool, under the time limit.
func (d *Database) use(ctx context.Context, do work) error {
	if err := d.pool.enter(ctx, d.limits); errors.Is(err, errPoolBusy) {
		return fault.New(fault.Unavailable, "every connection to %q is busy; try again, or ask an administrator to raise its maximum of %d", d.name, d.limits.Sessions)
	} else if err != nil {
		return err
	}
	limited := ctx
	if d.limits.Time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, d.limits.Time)
		defer cancel()
	}
	switch err := d.withPlace(limited, do); {
	case err == nil || errors.Is(err, errLeft):
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return fault.New(fault.TooLarge, "%q took longer than its time limit of %s; ask for less, or ask an administrator to raise the limit", d.name, d.limits.Time)
	default:
		said, _ := d.says(err)
		if err = d.explain(err); d.discreet && said != "" {
			err = fault.New(fault.KindOf(err), "the database refused the question; an administrator who asks it is told why")
		}
		if fault.Is(err, fault.Unavailable) {
			return fault.Prefix(err, "%q is not available", d.name)
		}
		return err
	}
}

func (d *Database) withPlace(ctx context.Context, do work) (err error) {
	var s session
	defer func() { d.pool.leave(s, d.Stamp) }()
	if s = d.pool.take(d.Stamp); s != nil {
		if begun, err := do(ctx, s); err == nil || begun || s.usable() || ctx.Err() != nil {
			return err
		}
		s.close() // the server dropped it while it was idle
	}
	connecting, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	if s, err = d.connect(connecting, d.target); err != nil {
		if refusal, passing := d.says(err); refusal != "" && !passing { // it names the database's user
			return fault.New(fault.Invalid, "the database of %q refused the sign-in; an administrator can test the connection to see why", d.name)
		}
		return err
	}
	d.pool.countOpened()
	if err := d.checkProduct(connecting, s); err != nil {
		s.close()
		s = nil
		return err
	}
	_, err = do(ctx, s)
	return err
}

// checkProduct notices a MySQL server that has become MariaDB, or the reverse: their dialects differ.
func (d *Database) checkProduct(ctx context.Context, s session) error {
	if d.scheme != string(MySQL) {
		return nil
	}
	rows, err := texts(ctx, s, d.version)
	if err == nil && mysqlOrMariaDB(rows[0][0]) != d.Product {
		return fault.New(fault.Invalid, "%q no longer leads to %s; an administrator must save it again", d.name, d.Product.Title())
	}
	return err
}

// texts reads a short answer of the catalog.
func (d *Database) texts(ctx context.Context, sql string, args ...string) (rows [][]string, err error) {
	err = d.use(ctx, func(ctx context.Context, s session) (_ bool, err error) {
		rows, err = texts(ctx, s, sql, args...)
		return false, err
	})
	return rows, err
}
