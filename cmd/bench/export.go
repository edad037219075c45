package main

import (
	"cmp"
	"context"
	"os"
)

// export describes the measuring of one format.
type export struct {
	figure
	format string
	rows   int
	block  string
	// check reads the downloaded file.
	check func(file string, q question) error
	// bare prepares the floor's work, which is not timed, and returns that work.
	bare func(t salesTable, q question) func() error
}

// measureExport times a run from its start, query included, to the last byte of its file.
func (b *bench) measureExport(ctx context.Context, e *export) error {
	t, err := b.table(ctx, b.Rows)
	if err != nil {
		return err
	}
	file := b.path("export." + e.format)
	for range b.Runs {
		q, err := b.ask(ctx, t, e.rows, e.block)
		if err == nil {
			err = b.restart(ctx, t)
		}
		if err == nil {
			err = b.measure(&e.figure, func() error { return b.download(ctx, q, e.format, file) })
		}
		if err == nil {
			err = e.check(file, q)
		}
		if err == nil {
			err = e.floor.time(e.bare(t, q))
		}
		if err != nil {
			return err
		}
	}
	b.print(&e.figure)
	return nil
}

func (b *bench) download(ctx context.Context, q question, format, path string) error {
	run, err := b.server.startRun(ctx, q.path)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return cmp.Or(b.server.do(ctx, "/api/v1"+run+"/output?format="+format, nil, file), file.Close())
}
