package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"almanac/services/engine/wire"
	"almanac/services/fault"
	"almanac/services/table"
)

var errLost = errors.New("lost the engine")

// refusal is DuckDB's own account of a statement that it would not run.
type refusal string

func (r refusal) Error() string { return "engine: " + string(r) }

// Exec runs a statement that may safely run twice, and discards its rows.
func (e *Engine) Exec(ctx context.Context, sql string, args ...table.Value) error {
	for _, err := range e.Query(ctx, sql, args...) {
		if err != nil {
			return err
		}
	}
	return nil
}

// Query streams a statement's rows. Arguments are bound as text to $1, $2 and so on. Cancelling ctx, or
// leaving the loop, stops the work. If the child dies before the first row, the statement runs once more.
func (e *Engine) Query(ctx context.Context, sql string, args ...table.Value) table.Rows {
	statement := wire.Frame{Kind: wire.Statement, Width: 1 + len(args), Body: table.Pack(nil, table.ValueOf(sql))}
	for _, arg := range args {
		statement.Body = table.Pack(statement.Body, arg)
	}
	return func(yield func(table.Row, error) bool) {
		begun := false
		emit := func(values []table.Value) bool {
			begun = true
			return yield(table.Row{Values: values}, nil)
		}
		err := e.attempt(ctx, statement, emit)
		if errors.Is(err, errLost) && !begun {
			err = e.attempt(ctx, statement, emit)
		}
		if errors.Is(err, errLost) {
			err = fault.New(fault.Unavailable, "the query engine stopped in the middle of this work and is restarting; try again")
		}
		if err != nil {
			yield(table.Row{}, err)
		}
	}
}

func (e *Engine) attempt(ctx context.Context, statement wire.Frame, emit func([]table.Value) bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	child, err := e.acquire()
	if err != nil {
		return err
	}
	defer e.release()
	err = child.run(ctx, statement, emit)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, errLost) {
		e.replace(child)
	}
	return err
}

func (p *process) run(ctx context.Context, statement wire.Frame, emit func([]table.Value) bool) error {
	conn, err := p.dial()
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := statement.Write(conn); err != nil {
		return fmt.Errorf("%w: %w", errLost, err)
	}
	var frame wire.Frame
	for {
		if err := frame.Read(conn); err != nil {
			return fmt.Errorf("%w: %w", errLost, err)
		}
		p.answered.Store(true)
		if frame.Kind != wire.Rows {
			return outcome(frame)
		}
		values := make([]table.Value, frame.Width)
		for packed := string(frame.Body); packed != ""; {
			if packed, err = table.Unpack(packed, values); err != nil || !emit(values) {
				return err
			}
		}
	}
}

func outcome(last wire.Frame) error {
	switch last.Kind {
	case wire.Done:
		return nil
	case wire.BadValue:
		return fault.New(fault.Invalid, "a value could not be computed: %s", last.Body)
	case wire.OutOfMemory:
		slog.Warn("the engine ran out of memory", "detail", string(last.Body))
		return fault.New(fault.TooLarge, "this needs more memory than the engine has; ask for less, or raise --engine-memory")
	default:
		return refusal(last.Body)
	}
}
