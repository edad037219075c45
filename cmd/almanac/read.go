package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"almanac/services/dataset"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/render"
	"almanac/services/sheet"
	"almanac/services/store"
	"almanac/services/table"
)

// ReadCmd prints the result that uploading a file would store.
type ReadCmd struct {
	File      string                `arg:"" type:"existingfile" help:"A CSV, TSV, XLSX, JSON, JSON Lines or Parquet file."`
	Sheet     string                `placeholder:"NAME" help:"The sheet of a workbook."`
	Encoding  string                `placeholder:"NAME" help:"The encoding of a text file, such as windows-1252."`
	Separator string                `placeholder:"CHAR" help:"The character between values, or tab."`
	Decimal   string                `placeholder:"MARK" help:"The decimal mark: a point or a comma."`
	HeaderRow *int                  `placeholder:"N" help:"The line or row of the column names; 0 if there is none."`
	LastRow   int                   `placeholder:"N" help:"The last line or row of data."`
	DateOrder string                `placeholder:"dmy|mdy|ymd" help:"How to read dates that could be read either way."`
	Types     map[string]table.Type `placeholder:"COLUMN=TYPE" help:"The type of a column. May be repeated."`
}

// Run loads the file into a scratch folder, as an upload would, and prints what was stored.
func (c *ReadCmd) Run(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "almanac-read-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	files, err := store.OpenFiles(dir)
	if err != nil {
		return err
	}
	upload, err := c.upload(ctx, files)
	if err != nil {
		return err
	}
	loader := engine.New(engine.Config{Dirs: []string{files.Root()}, SpillDir: files.Path("spill")})
	defer loader.Close()
	options := sheet.Options{
		Sheet: c.Sheet, Encoding: c.Encoding, Separator: c.Separator, Decimal: c.Decimal,
		HeaderRow: c.HeaderRow, LastRow: c.LastRow, DateOrder: c.DateOrder, Types: c.Types,
	}
	file, part := sheet.File{Path: files.Path(upload), Name: filepath.Base(c.File), TempDir: files.Root()}, files.Path("rows.parquet")
	reading, err := dataset.Load(ctx, loader, file, options, part)
	if err != nil {
		return fault.Prefix(err, "%s", file.Name)
	}
	describeReading(os.Stderr, reading)
	if err := render.ResultJSON(os.Stdout, dataset.RowsIn(ctx, loader, part, reading.Columns, reading.Rows)); err != nil {
		return err
	}
	_, err = fmt.Println()
	return err
}

// upload copies the file to where the engine may read, which also lets it be a pipe.
func (c *ReadCmd) upload(ctx context.Context, files *store.Files) (string, error) {
	source, err := os.Open(c.File)
	if err != nil {
		return "", err
	}
	defer source.Close()
	if info, err := source.Stat(); err == nil {
		if err := dataset.CheckSize(info.Size()); err != nil {
			return "", err
		}
	}
	return files.PutUpload(ctx, source)
}

func describeReading(w io.Writer, reading sheet.Reading) {
	if reading.Encoding != "" && !strings.HasPrefix(reading.Encoding, "utf-") {
		_, _ = fmt.Fprintf(w, "read as %s; if letters look wrong, set --encoding\n", reading.Encoding)
	}
	for _, left := range reading.LeftOut {
		text := ""
		if left.Text != "" {
			text = fmt.Sprintf(": %q", left.Text)
		}
		_, _ = fmt.Fprintf(w, "left out %s (%s)%s\n", left.Where(reading.Place()), left.Reason, text)
	}
	for _, note := range reading.Notes {
		_, _ = fmt.Fprintln(w, "note:", note)
	}
}
