package source

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"strconv"
	"time"
)

// sqlSession is a session of a database/sql driver, kept out of that package's own pooling.
type sqlSession struct {
	db   *sql.DB
	conn *sql.Conn
	says func(error) (string, bool)
	// broken is set after anything but an answer or a refusal; abandoned, if it was we who gave up on the query.
	broken, abandoned bool

	// What some products need:
	before    func(context.Context, statement) error // runs ahead of each statement
	sever     func()                                 // ends a query at once, where the driver might first read all that is left of it
	interrupt func(context.Context)                  // stops in the server what was abandoned
	release   func()                                 // frees what closing the driver does not
	isBrief   func(error) bool                       // tells a refusal that will have passed in a moment
	once      bool                                   // it is not worth keeping for another query
	rollBack  bool                                   // there is no read-only mode, so undo whatever a statement did
}

func openSession(ctx context.Context, connector driver.Connector, says func(error) (string, bool)) (*sqlSession, error) {
	db := sql.OpenDB(connector)
	conn, err := db.Conn(ctx)
	if err != nil {
		_ = db.Close()
		return nil, err
	}
	return &sqlSession{db: db, conn: conn, says: says}, nil
}

// A refusal that lasts only a moment is waited out, for so many pauses.
const (
	briefPause  = 250 * time.Millisecond
	briefPauses = 20
)

func (q *sqlSession) query(ctx context.Context, s statement, each func([][]byte) error) error {
	for pauses, begun := 0, false; ; pauses++ {
		err := q.queryOnce(ctx, s, func(row [][]byte) error { begun = true; return each(row) })
		if begun || q.isBrief == nil || !q.isBrief(err) || pauses == briefPauses {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(briefPause):
		}
	}
}

func (q *sqlSession) queryOnce(ctx context.Context, s statement, each func([][]byte) error) error {
	return q.run(ctx, s, func(rows *sql.Rows) error {
		names, err := rows.Columns()
		row, cells := make([][]byte, len(names)), make([]any, len(names))
		for i := range cells {
			cells[i] = &cell{text: &row[i], buffer: []byte{}}
		}
		for err == nil && rows.Next() {
			if err = rows.Scan(cells...); err == nil {
				err = each(row)
			}
		}
		return err
	})
}

func (q *sqlSession) run(ctx context.Context, s statement, read func(*sql.Rows) error) error {
	q.broken = true // should read panic
	err := q.exchange(ctx, s, read)
	if q.broken = false; err != nil {
		message, passing := q.says(err)
		q.abandoned = q.abandoned || ctx.Err() != nil
		q.broken = message == "" || passing || q.abandoned
	}
	return err
}

func (q *sqlSession) exchange(ctx context.Context, s statement, read func(*sql.Rows) error) error {
	if q.before != nil {
		if err := q.before(ctx, s); err != nil {
			return err
		}
	}
	args := make([]any, len(s.args))
	for i, arg := range s.args {
		if !arg.IsNull() {
			args[i] = arg.String()
		}
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	if q.sever != nil {
		defer context.AfterFunc(running, q.sever)()
	}
	query := q.conn.QueryContext
	if q.rollBack {
		tx, err := q.conn.BeginTx(running, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()
		query = tx.QueryContext
	}
	rows, err := query(running, s.sql, args...)
	if err != nil {
		return err
	}
	q.abandoned = true
	err = read(rows)
	if q.abandoned = err != nil; q.abandoned {
		stop()
	}
	// A driver may take being cancelled for the end of the rows.
	return cmp.Or(err, rows.Err(), rows.Close(), ctx.Err())
}

// declaredFields returns the function that maps each column of a query by what the driver says of its type.
func declaredFields(fieldOf func(typeName string, digits, scale int) field) func(context.Context, session, string) ([]field, error) {
	return func(ctx context.Context, s session, query string) (fields []field, err error) {
		err = s.(*sqlSession).run(ctx, statement{sql: query}, func(rows *sql.Rows) error {
			types, err := rows.ColumnTypes()
			for _, t := range types {
				digits, scale, _ := t.DecimalSize()
				f := fieldOf(t.DatabaseTypeName(), int(digits), int(scale))
				f.Name = t.Name()
				fields = append(fields, f)
			}
			rows.Next() // finds the end, so that there is nothing to cancel
			return err
		})
		return fields, err
	}
}

func (q *sqlSession) usable() bool { return !q.broken && !q.once }

func (q *sqlSession) close() {
	if q.abandoned && q.sever != nil {
		q.sever()
	}
	_ = q.conn.Close()
	if q.abandoned && q.interrupt != nil {
		ctx, cancel := context.WithTimeout(context.Background(), connectLimit)
		defer cancel()
		q.interrupt(ctx)
	}
	_ = q.db.Close()
	if q.release != nil {
		q.release()
	}
}

// cell writes a driver's value as the text that a server would send.
type cell struct {
	text   *[]byte
	buffer []byte
}

func (c *cell) Scan(value any) error {
	text := c.buffer[:0]
	switch v := value.(type) {
	case nil:
		*c.text = nil
		return nil
	case []byte:
		text = append(text, v...)
	case string:
		text = append(text, v...)
	case int64:
		text = strconv.AppendInt(text, v, 10)
	case float64:
		text = strconv.AppendFloat(text, v, 'f', -1, 64)
	case time.Time:
		text = v.UTC().AppendFormat(text, "2006-01-02 15:04:05.999999999")
	default:
		text = fmt.Append(text, v)
	}
	c.buffer, *c.text = text, text
	return nil
}
