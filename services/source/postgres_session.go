package source

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

type postgresSession struct{ conn *pgconn.PgConn }

func connectPostgres(ctx context.Context, to target) (session, error) {
	// Parsing also reads this process's PG… variables and ~/.pgpass, so all that those could set is replaced.
	config, err := pgconn.ParseConfig("sslmode=disable")
	if err != nil {
		return nil, err
	}
	port, _ := strconv.ParseUint(to.port(), 10, 16)
	config.Host, config.Port, config.Database, config.User, config.Password = to.Host, uint16(port), to.Database, to.User, to.password
	config.TLSConfig, config.Fallbacks, config.ValidateConnect = to.tls(), nil, nil
	config.RuntimeParams = map[string]string{ // only those that PgBouncer passes on
		"application_name": "Almanac", "client_encoding": "UTF8", "DateStyle": "ISO", "TimeZone": "UTC", "standard_conforming_strings": "on",
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	return postgresSession{conn}, nil
}

func (p postgresSession) query(ctx context.Context, s statement, each func([][]byte) error) error {
	return p.run(ctx, s, func(result *pgconn.ResultReader) error {
		for result.NextRow() {
			if err := each(result.Values()); err != nil {
				return err
			}
		}
		return nil
	})
}

// run sends a statement inside a read-only transaction, all in one round trip. Rolling back undoes any setting that
// the statement changed. Rows come this way about as fast as COPY sends them.
func (p postgresSession) run(ctx context.Context, s statement, read func(*pgconn.ResultReader) error) error {
	args := make([][]byte, len(s.args))
	types := make([]uint32, len(s.args))
	for i, arg := range s.args {
		if types[i] = pgtype.TextOID; !arg.IsNull() {
			args[i] = append([]byte{}, arg.String()...)
		}
	}
	// Setting these by a query also fixes the transaction as read-only: that can be undone only before the first.
	const setUp = "SELECT set_config('statement_timeout', '%d', true), set_config('extra_float_digits', '3', true)"
	var batch pgconn.Batch
	batch.ExecParams("BEGIN READ ONLY", nil, nil, nil, nil)
	batch.ExecParams(fmt.Sprintf(setUp, s.backstop().Milliseconds()), nil, nil, nil, nil)
	batch.ExecParams(s.sql, args, types, nil, nil)
	batch.ExecParams("ROLLBACK", nil, nil, nil, nil)

	ctx, stop := context.WithCancel(ctx) // when it ends early, pgconn sends a cancel request and closes
	defer stop()
	results := p.conn.ExecBatch(ctx, &batch)
	var err error
	for step := 0; err == nil && results.NextResult(); step++ {
		if step == 2 {
			err = read(results.ResultReader())
		}
		if err == nil {
			_, _ = results.ResultReader().Close() // results has its error too
		}
	}
	if err != nil {
		stop()
	}
	if err = cmp.Or(err, results.Close()); err != nil && ctx.Err() == nil && !p.conn.IsClosed() {
		_ = p.conn.Exec(ctx, "ROLLBACK").Close() // if it fails, the session is not usable
	}
	return err
}

func (p postgresSession) usable() bool {
	return !p.conn.IsClosed() && !p.conn.IsBusy() && p.conn.TxStatus() == 'I'
}

func (p postgresSession) close() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_ = p.conn.Close(ctx)
	<-p.conn.CleanupDone()
}
