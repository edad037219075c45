package duck

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"

	"almanac/services/engine/wire"
	"almanac/services/table"
)

// frameSize is where a batch of rows is sent on, so that long text cannot make a frame huge.
const frameSize = 256 << 10

// failure is an error from DuckDB, with the kind of frame that reports it.
type failure struct {
	kind    byte
	message string
}

func (f failure) Error() string { return f.message }

// answer runs the one statement that arrives on socket.
func (db *database) answer(socket net.Conn) {
	defer socket.Close()
	var statement wire.Frame
	if statement.Read(socket) != nil {
		return
	}
	last := wire.Frame{Kind: wire.Done}
	if err := db.run(socket, statement); err != nil {
		last = wire.Frame{Kind: wire.Failed, Body: []byte(err.Error())}
		if failed, ok := errors.AsType[failure](err); ok {
			last.Kind = failed.kind
		}
	}
	_ = last.Write(socket) // the parent may have left
}

func (db *database) run(socket net.Conn, statement wire.Frame) error {
	values := make([]table.Value, statement.Width)
	if _, err := table.Unpack(string(statement.Body), values); err != nil {
		return err
	}
	var conn duckdb.Connection
	if duckdb.Connect(db.handle, &conn) == duckdb.StateError {
		return errors.New("DuckDB did not connect")
	}
	defer duckdb.Disconnect(&conn)
	defer interruptOnClose(socket, conn)()

	var prepared duckdb.PreparedStatement
	defer duckdb.DestroyPrepare(&prepared)
	if duckdb.Prepare(conn, values[0].String(), &prepared) == duckdb.StateError {
		return errors.New(duckdb.PrepareError(prepared))
	}
	for i, arg := range values[1:] {
		if bind(prepared, duckdb.IdxT(i+1), arg) == duckdb.StateError {
			return errors.New(duckdb.PrepareError(prepared))
		}
	}
	var result duckdb.Result
	defer duckdb.DestroyResult(&result)
	// DuckDB marks this call as deprecated, but its C API has no other way to stream.
	if duckdb.ExecutePreparedStreaming(prepared, &result) == duckdb.StateError {
		return failureOf(&result)
	}
	return send(socket, &result)
}

func bind(prepared duckdb.PreparedStatement, index duckdb.IdxT, arg table.Value) duckdb.State {
	if arg.IsNull() {
		return duckdb.BindNull(prepared, index)
	}
	return duckdb.BindVarchar(prepared, index, arg.String())
}

// interruptOnClose stops conn's statement when the parent closes the socket. Call stop before disconnecting.
func interruptOnClose(socket net.Conn, conn duckdb.Connection) (stop func()) {
	finished, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		_, _ = socket.Read(make([]byte, 1)) // nothing more is sent: any return is a close, or stop
		for {
			select {
			case <-finished:
				return
			case <-time.After(5 * time.Millisecond): // repeated, because an interrupt just before the start is forgotten
				duckdb.Interrupt(conn)
			}
		}
	}()
	return func() {
		close(finished)
		_ = socket.SetReadDeadline(time.Now())
		<-stopped
	}
}

func send(w io.Writer, result *duckdb.Result) error {
	columns, err := columnsOf(result)
	if err != nil {
		return err
	}
	for frame := (wire.Frame{Kind: wire.Rows, Width: len(columns)}); ; {
		chunk := duckdb.FetchChunk(*result)
		if chunk.Ptr == nil {
			return failureOf(result)
		}
		err := sendChunk(w, &frame, columns, chunk)
		duckdb.DestroyDataChunk(&chunk)
		if err != nil {
			return err
		}
	}
}

func sendChunk(w io.Writer, frame *wire.Frame, columns []column, chunk duckdb.DataChunk) error {
	size := int(duckdb.DataChunkGetSize(chunk))
	for i := range columns {
		if columns[i].point(duckdb.DataChunkGetVector(chunk, duckdb.IdxT(i))); columns[i].overflows(size) {
			return failure{wire.BadValue, "a number is too large for a float"}
		}
	}
	for row := range size {
		for i := range columns {
			frame.Body = columns[i].pack(frame.Body, row)
		}
		if len(frame.Body) >= frameSize || row == size-1 {
			if err := frame.Write(w); err != nil {
				return err
			}
			frame.Body = frame.Body[:0]
		}
	}
	return nil
}

// outOfRange matches the messages that quote a value of one row, which a reader of totals is not meant to see.
var outOfRange = regexp.MustCompile(`(?i)out of range|could not cast value`)

func failureOf(result *duckdb.Result) error {
	message := duckdb.ResultError(result)
	if message == "" {
		return nil
	}
	switch duckdb.ResultErrorType(result) {
	case duckdb.ErrorTypeOutOfRange, duckdb.ErrorTypeConversion, duckdb.ErrorTypeDecimal:
		first, _, _ := strings.Cut(message, "\n") // the rest quotes the SQL
		if strings.Contains(first, "Overflow") {  // its advice is for somebody who writes SQL
			first = fmt.Sprintf("a number has more than %d digits", table.MaxDigits)
		} else if outOfRange.MatchString(first) {
			first = "a number or a date is out of range"
		}
		return failure{wire.BadValue, first}
	case duckdb.ErrorTypeOutOfMemory:
		return failure{wire.OutOfMemory, message}
	case duckdb.ErrorTypeFatal, duckdb.ErrorTypeInternal:
		// DuckDB refuses all work after these, and only a new process helps.
		_, _ = os.Stderr.WriteString("engine: " + message + "\n")
		os.Exit(1)
	}
	return failure{wire.Failed, message}
}
