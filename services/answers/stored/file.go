package stored

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"sort"

	"github.com/klauspost/compress/s2"

	"almanac/services/fault"
	"almanac/services/table"
)

// A result's file is blocks of packed rows, each compressed with S2, then an entry for each block, then a
// trailer. A row is its values, then two bytes for its Rolled. Any row is thus one small read away.

const blockSize = 64 << 10

type entry struct {
	End     int64 // the offset just past the block
	RowsEnd int64 // the number of rows in it and before it
	Sum     uint32
}

type trailer struct {
	Ordinary int64
	Width    int32
	Blocks   int32
	Sum      uint32 // of the entries
}

const entrySize = 8 + 8 + 4

func write(w io.Writer, result table.Result) error {
	out := bufio.NewWriterSize(w, 1<<20)
	var packed, compressed, entries []byte
	var last entry
	end := trailer{Width: int32(len(result.Columns))}
	flush := func() error {
		compressed = s2.Encode(compressed[:cap(compressed)], packed)
		last.End, last.Sum = last.End+int64(len(compressed)), crc32.ChecksumIEEE(compressed)
		entries, _ = binary.Append(entries, binary.LittleEndian, last)
		packed, end.Blocks = packed[:0], end.Blocks+1
		_, err := out.Write(compressed)
		return err
	}
	for row, err := range result.Rows {
		if err != nil {
			return err
		}
		for _, value := range row.Values {
			packed = table.Pack(packed, value)
		}
		packed = binary.LittleEndian.AppendUint16(packed, uint16(row.Rolled))
		if last.RowsEnd++; row.Rolled == 0 {
			end.Ordinary++
		}
		if len(packed) >= blockSize {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	err := flush()
	end.Sum = crc32.ChecksumIEEE(entries)
	entries, _ = binary.Append(entries, binary.LittleEndian, end)
	_, writeErr := out.Write(entries)
	return errors.Join(err, writeErr, out.Flush())
}

// Result is an open stored result. It stays readable until it is closed, even if it expires meanwhile.
type Result struct {
	file    *os.File
	end     trailer
	entries []byte
}

func read(file *os.File, size int64) (*Result, error) {
	r := &Result{file: file}
	endAt := size - int64(binary.Size(r.end))
	if endAt < 0 || binary.Read(io.NewSectionReader(file, endAt, size), binary.LittleEndian, &r.end) != nil {
		return nil, r.damaged()
	}
	length := int64(r.end.Blocks) * entrySize
	if length <= 0 || length > endAt {
		return nil, r.damaged()
	}
	r.entries = make([]byte, length)
	if _, err := file.ReadAt(r.entries, endAt-length); err != nil || crc32.ChecksumIEEE(r.entries) != r.end.Sum {
		return nil, r.damaged()
	}
	return r, nil
}

// damaged drops a file that a power cut left incomplete. Results can be made again, so they are not synced.
func (r *Result) damaged() error {
	_ = os.Remove(r.file.Name())
	return errExpired
}

var errExpired = fault.New(fault.Gone, "this run's result has expired; run the report again")

func (r *Result) entry(block int) (e entry) {
	if block >= 0 {
		_, _ = binary.Decode(r.entries[block*entrySize:], binary.LittleEndian, &e)
	}
	return e
}

// Close releases the file.
func (r *Result) Close() { _ = r.file.Close() }

// Len returns the number of rows, totals included.
func (r *Result) Len() int64 { return r.entry(int(r.end.Blocks) - 1).RowsEnd }

// Ordinary returns the number of rows that are not totals.
func (r *Result) Ordinary() int64 { return r.end.Ordinary }

// Rows yields the rows from one index up to another.
func (r *Result) Rows(from, to int64) table.Rows {
	to = min(to, r.Len())
	return func(yield func(table.Row, error) bool) {
		block := sort.Search(int(r.end.Blocks), func(i int) bool { return r.entry(i).RowsEnd > from })
		values := make([]table.Value, r.end.Width)
		var buffers [2][]byte
		for at := r.entry(block - 1).RowsEnd; at < to; block++ {
			packed, err := r.block(block, &buffers)
			for ; err == nil && packed != "" && at < to; at++ {
				if packed, err = table.Unpack(packed, values); err != nil {
					break
				}
				rolled := int(packed[0]) | int(packed[1])<<8
				if packed = packed[2:]; at >= from && !yield(table.Row{Values: values, Rolled: rolled}, nil) {
					return
				}
			}
			if err != nil {
				yield(table.Row{}, err)
				return
			}
		}
	}
}

func (r *Result) block(index int, buffers *[2][]byte) (packed string, err error) {
	start, e := r.entry(index-1).End, r.entry(index)
	buffers[0] = append(buffers[0][:0], make([]byte, e.End-start)...)
	if _, err := r.file.ReadAt(buffers[0], start); err != nil {
		return "", err
	}
	if crc32.ChecksumIEEE(buffers[0]) != e.Sum {
		return "", r.damaged()
	}
	buffers[1], err = s2.Decode(buffers[1][:cap(buffers[1])], buffers[0])
	return string(buffers[1]), err
}
