package dataset

import (
	"context"
	"os"
	"strings"
	"time"

	"almanac/services/content"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/sheet"
	"almanac/services/store"
)

// sandboxesAtOnce bounds the processes, each with the loader's memory, under one allowance.
const sandboxesAtOnce = 2

// allowance is how long a user's SQL may run. Brief work does not wait behind long work.
type allowance struct {
	name  string
	limit time.Duration
}

var (
	briefly  = allowance{"30 seconds", 30 * time.Second}
	atLength = allowance{"30 minutes", 30 * time.Minute}
)

// compute runs a SQL dataset's SQL, and stores its rows.
func (s *Service) compute(ctx context.Context, d Document, referenced map[string]content.Object) (state, error) {
	in, err := inputsOf(d, referenced)
	if err != nil {
		return state{}, err
	}
	w, err := s.openWorkshop()
	if err != nil {
		return state{}, err
	}
	defer w.close()
	result, notes, err := w.selectInto(ctx, atLength, d.SQL, in, "")
	if err != nil {
		return state{}, err
	}
	runs.Advance(ctx, result.rows)
	now, err := w.store([]piece{result}, result.columns)
	now.Reading.Notes, now.Inputs = notes, in.stamps(d)
	return now, err
}

// checkStillBinds refuses a change to the columns of an input that the SQL cannot do without.
func (s *Service) checkStillBinds(ctx context.Context, d Document, before state, referenced map[string]content.Object) error {
	in, err := inputsOf(d, referenced)
	if err != nil || len(in) == 0 || in.stamps(d).Columns == before.Inputs.Columns {
		return err
	}
	w, err := s.openWorkshop()
	if err != nil {
		return err
	}
	defer w.close()
	err = w.inSandbox(ctx, briefly, d.SQL, in, func(context.Context, *engine.Sandbox) error { return nil })
	if !fault.Is(err, fault.Invalid) {
		return ctx.Err() // any other trouble is for its own refresh to report
	}
	return err
}

// selectInto has a sandbox write its rows, which are then taken as an uploaded file would be. tail ends the SELECT.
func (w *workshop) selectInto(ctx context.Context, allowed allowance, sql string, in inputs, tail string) (piece, []string, error) {
	raw := sheet.File{Path: w.newPath(".parquet"), Name: "result.parquet", TempDir: w.dir}
	err := w.inSandbox(ctx, allowed, sql, in, func(ctx context.Context, box *engine.Sandbox) error {
		described, err := box.Collect(ctx, "SELECT column_name, column_type FROM (DESCRIBE FROM "+engine.SandboxView+")")
		if err != nil {
			return err
		}
		items := make([]string, len(described))
		for i, row := range described {
			items[i] = storable(engine.QuoteName(row.Values[0].String()), row.Values[1].String())
		}
		ctx, stop := limitSize(ctx, raw.Path)
		defer stop()
		_, err = box.Collect(ctx, copyTo(raw.Path, "SELECT "+strings.Join(items, ", ")+" FROM "+engine.SandboxView+tail))
		return causeOf(ctx, err)
	})
	if err != nil {
		return piece{}, nil, err
	}
	target := w.newPath(".parquet")
	reading, err := Load(ctx, w.loader, raw, sheet.Options{}, target)
	return piece{path: target, rows: reading.Rows, columns: reading.Columns}, reading.Notes, err
}

// storable selects a column in a type that Parquet keeps exactly. A sum of integers, for one, would become a float.
func storable(name, engineType string) string {
	value := name
	switch {
	case isNested(engineType):
		value = "CAST(to_json(" + name + ") AS VARCHAR)"
	case strings.HasSuffix(engineType, "HUGEINT") || engineType == "BIGNUM":
		value = "CAST(CAST(" + name + " AS VARCHAR) AS DECIMAL(38, 0))"
	case parquetTypes[engineType] == "" && !strings.HasPrefix(engineType, "DECIMAL") && !isInteger(engineType) && engineType != "FLOAT":
		value = "CAST(" + name + " AS VARCHAR)"
	}
	return value + " AS " + name
}

func (w *workshop) inSandbox(ctx context.Context, allowed allowance, sql string, in inputs, work func(context.Context, *engine.Sandbox) error) error {
	release, err := w.sandboxes.Take(ctx, allowed.name)
	if err != nil {
		return err
	}
	defer release()
	ctx, stop := context.WithTimeoutCause(ctx, allowed.limit, fault.New(fault.TooLarge, "the SQL was stopped after %s", allowed.name))
	defer stop()
	files := map[string][]string{}
	for name, input := range in {
		for _, part := range input.Parts {
			files[name] = append(files[name], w.files.Path(part))
		}
	}
	box, err := w.loader.Sandbox(ctx, w.dir, files, sql)
	if err == nil {
		defer box.Close()
		err = work(ctx, box)
	}
	if err = causeOf(ctx, err); fault.Is(err, fault.Invalid) {
		return fault.InField("sql", "%w", err)
	}
	return err
}

// limitSize ends the context when a file grows larger than an upload may be.
func limitSize(ctx context.Context, path string) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for ticks := time.Tick(time.Second); ctx.Err() == nil; <-ticks {
			if info, err := os.Stat(path); err == nil && info.Size() > store.MaxUpload {
				cancel(fault.New(fault.TooLarge, "the SQL gives more than %d GB of rows", store.MaxUpload>>30))
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

func causeOf(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}
