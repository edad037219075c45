package dataset

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"almanac/services/engine"
	"almanac/services/sheet"
	"almanac/services/table"
)

// Load reads a file and writes its rows as Parquet to target. The loader must be allowed the file, its TempDir and
// the target. With an error, the Reading has the guesses made so far.
func Load(ctx context.Context, loader *engine.Engine, file sheet.File, options sheet.Options, target string) (sheet.Reading, error) {
	temp, err := os.CreateTemp(file.TempDir, "values-*.csv")
	if err != nil {
		return sheet.Reading{}, err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	values := newValueWriter(temp)
	reading, err := sheet.Read(ctx, file, options, values.write)
	if err := cmp.Or(err, values.out.Flush(), temp.Close()); err != nil {
		return reading, err
	}
	selection := values.selection(temp.Name(), reading.Columns)
	if reading.Format == sheet.Parquet {
		if selection, err = readParquet(ctx, loader, file.Path, options, &reading); err != nil {
			return reading, err
		}
	}
	return reading, loader.Exec(ctx, copyTo(target, selection))
}

// RowsIn returns the rows of a file that Load wrote, in their order.
func RowsIn(ctx context.Context, loader *engine.Engine, path string, columns []table.Column, limit int64) table.Result {
	return table.Result{
		Shape: table.Shape{Columns: columns, Dimensions: len(columns)},
		Rows:  loader.Query(ctx, fmt.Sprintf("SELECT * FROM %s LIMIT %d", engine.ReadParquet(path), limit)),
	}
}
