// Package wire is what the engine's two ends agree on.
//
// The parent keeps one control socket to the child, which exits when it closes. For each statement the parent
// passes a new socket over it, writes a Statement frame there and reads the answer; closing that socket cancels
// the statement. No socket has a name, so nothing else on the machine can reach the engine.
package wire

import (
	"encoding/binary"
	"io"
	"slices"
)

// ChildCommand is the first argument of a child process; the second is its Settings as JSON.
const ChildCommand = "engine-process"

// ControlFD is the control socket's descriptor in the child.
const ControlFD = 3

// Settings are the child's limits.
type Settings struct {
	Dirs     []string
	Files    []string
	SpillDir string
	MemoryMB int
	Threads  int
}

// The kinds of frame.
const (
	Statement   byte = iota // packed values: the SQL, then its arguments
	Rows                    // packed values
	Done                    // empty
	Failed                  // a message for the log
	BadValue                // a message about a value that could not be computed
	OutOfMemory             // a message for the log
)

const headerSize = 9

// Frame is one message.
type Frame struct {
	Kind byte
	// Width is the number of values in a statement or in each row.
	Width int
	Body  []byte
}

// Write sends the frame.
func (f Frame) Write(w io.Writer) error {
	header := binary.BigEndian.AppendUint32([]byte{f.Kind}, uint32(f.Width))
	if _, err := w.Write(binary.BigEndian.AppendUint32(header, uint32(len(f.Body)))); err != nil || len(f.Body) == 0 {
		return err
	}
	_, err := w.Write(f.Body)
	return err
}

// Read receives the next frame into f, reusing its body.
func (f *Frame) Read(r io.Reader) error {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return err
	}
	size := int(binary.BigEndian.Uint32(header[5:]))
	f.Kind, f.Width, f.Body = header[0], int(binary.BigEndian.Uint32(header[1:])), slices.Grow(f.Body[:0], size)[:size]
	_, err := io.ReadFull(r, f.Body)
	return err
}
