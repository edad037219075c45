package sheet

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"almanac/services/fault"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	Delimited Format = "csv"
	Workbook  Format = "xlsx"
	JSON      Format = "json"
	Parquet   Format = "parquet"
)

const readable = "use CSV, TSV, XLSX, JSON, JSON Lines or Parquet"

// refusals go by a file's first bytes, as its name often lies.
var refusals = map[string]string{
	"\xd0\xcf\x11\xe0": "this is an old XLS workbook, or one with a password; save it as XLSX without a password",
	"%PDF-":            "this is a PDF; " + readable,
	"\x1f\x8b":         "this file is compressed; unpack it first",
	"\x28\xb5\x2f\xfd": "this file is compressed; unpack it first",
	"7z\xbc\xaf":       "this file is compressed; unpack it first",
	"\x89PNG":          "this is a picture; " + readable,
	"\xff\xd8\xff":     "this is a picture; " + readable,
}

var (
	jsonStart   = regexp.MustCompile(`^\s*(\[\s*\{|\[\s*\[|\{\s*")`)
	markupStart = regexp.MustCompile(`(?i)^\s*<(\?xml|!doctype|html|table|meta)\b`)
)

// open tells the file's format, and sets r.rows.
func (r *reader) open() (err error) {
	if r.content, err = os.Open(r.file.Path); err != nil {
		return err
	}
	info, err := r.content.Stat()
	if err != nil {
		return err
	}
	r.size = info.Size()
	start, err := startOf(r.bytes())
	if err != nil {
		return err
	}
	for magic, refusal := range refusals {
		if bytes.HasPrefix(start, []byte(magic)) {
			return fault.New(fault.Invalid, "%s", refusal)
		}
	}
	switch {
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		r.Format = Workbook
		return r.openWorkbook()
	case bytes.HasPrefix(start, []byte("PAR1\x15")):
		r.Format = Parquet
		return nil
	}
	return r.openText()
}

func (r *reader) openText() error {
	r.Format = Delimited
	if err := r.findEncoding(); err != nil {
		return err
	}
	start, err := startOf(r.text())
	if err != nil {
		return err
	}
	switch extension := r.extension(); {
	case markupStart.Match(start):
		return fault.New(fault.Invalid, "this is a web page or XML; open it in a spreadsheet program and save it as XLSX")
	case bytes.Count(start, []byte{0})*3 > len(start) || controlBytes(start)*20 > len(start)+20:
		return fault.InField("encoding", "this is not text in %s; if it is UTF-16, set encoding to utf-16le, or else %s", r.Encoding, readable)
	case extension == ".json" || r.namedJSONLines() || jsonStart.Match(start):
		r.Format = JSON
		return r.openJSON()
	}
	return r.openDelimited(start)
}

func (r *reader) extension() string { return strings.ToLower(filepath.Ext(r.file.Name)) }

func (r *reader) namedJSONLines() bool {
	return r.extension() == ".jsonl" || r.extension() == ".ndjson"
}

// bytes returns the file from its start.
func (r *reader) bytes() io.Reader { return io.NewSectionReader(r.content, 0, r.size) }

func startOf(content io.Reader) ([]byte, error) {
	start := make([]byte, 4096)
	n, err := io.ReadFull(content, start)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return start[:n], err
}

// controlBytes counts the bytes that text has no use for, even as a separator.
func controlBytes(text []byte) (count int) {
	for _, b := range text {
		if (b > 1 && b < '\t') || (b > '\r' && b < 0x1a) {
			count++
		}
	}
	return count
}
