package sheet

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"

	"almanac/services/fault"
)

// spool keeps the rows of a format that is slow to parse, so that it is parsed once.
type spool struct {
	file   *os.File
	writer *bufio.Writer
	record []byte
	size   int64
}

// A record is its size, its line, then for each value its column, origin, unit, length and text.
const (
	recordStart = 8
	cellStart   = 8
)

var byteOrder = binary.LittleEndian

// startSpool makes r.rows yield the rows that are then added to r.spool.
func (r *reader) startSpool() error {
	file, err := os.CreateTemp(r.file.TempDir, "rows-*")
	if err != nil {
		return err
	}
	r.spool = &spool{file: file, writer: bufio.NewWriterSize(file, chunkBytes)}
	r.rows = func(yield func(row, error) bool) {
		err := r.spool.replay(func(row row) bool {
			err := r.ctx.Err()
			return yield(row, err) && err == nil
		})
		if err != nil {
			yield(row{}, err)
		}
	}
	return nil
}

func (s *spool) add(line int, cells []cell) error {
	s.record = byteOrder.AppendUint32(byteOrder.AppendUint32(s.record[:0], 0), uint32(line))
	for i, c := range cells {
		if c.text != "" {
			s.record = append(byteOrder.AppendUint16(s.record, uint16(i)), byte(c.origin), byte(c.unit))
			s.record = append(byteOrder.AppendUint32(s.record, uint32(len(c.text))), c.text...)
		}
	}
	if len(s.record) == recordStart {
		return nil
	}
	if len(s.record) > MaxRowBytes {
		return fault.New(fault.TooLarge, "row %d is longer than %d MB", line, MaxRowBytes>>20)
	}
	byteOrder.PutUint32(s.record, uint32(len(s.record)-recordStart))
	// Cells can share one long text, so a small workbook can stand for rows that would fill the disk.
	if s.size += int64(len(s.record)); s.size > 2*MaxUnpackedBytes {
		return fault.New(fault.TooLarge, "the rows unpack to more than %d GB; split the file", 2*MaxUnpackedBytes>>30)
	}
	_, err := s.writer.Write(s.record)
	return err
}

func (s *spool) replay(each func(row) bool) error {
	if err := s.writer.Flush(); err != nil {
		return err
	}
	input := bufio.NewReaderSize(io.NewSectionReader(s.file, 0, s.size), chunkBytes)
	var start [recordStart]byte
	var record []byte
	var cells []cell
	for {
		if _, err := io.ReadFull(input, start[:]); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		size, line := int(byteOrder.Uint32(start[:])), int(byteOrder.Uint32(start[4:]))
		record = append(record[:0], make([]byte, size)...)
		if _, err := io.ReadFull(input, record); err != nil {
			return err
		}
		cells = cells[:0]
		for at, text := 0, string(record); at < size; {
			end := at + cellStart + int(byteOrder.Uint32(record[at+4:]))
			cells = put(cells, int(byteOrder.Uint16(record[at:])), cell{text[at+cellStart : end], unit(record[at+3]), origin(record[at+2])})
			at = end
		}
		if !each(row{line: line, lastLine: line, cells: cells}) {
			return nil
		}
	}
}

func (s *spool) remove() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}

// put sets a cell, and lengthens the row to reach it.
func put(cells []cell, index int, c cell) []cell {
	for len(cells) <= index {
		cells = append(cells, cell{})
	}
	cells[index] = c
	return cells
}
