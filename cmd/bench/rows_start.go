package main

import (
	"context"
	"strings"
	"time"
)

// measureStart times a start until a small report is on screen, and so includes starting the engine.
func measureStart(ctx context.Context, b *bench) error {
	t, err := b.table(ctx, fewestRows)
	if err != nil {
		return err
	}
	f := &figure{work: "Start to a report's first page; idle memory", target: 300 * time.Millisecond, targetMB: 120}
	for range b.Runs {
		q, err := b.ask(ctx, t, t.len(), sortedList)
		if err != nil {
			return err
		}
		b.server.stop()
		var page strings.Builder
		err = f.took.time(func() error {
			if err := b.server.start(ctx); err != nil {
				return err
			}
			return b.server.do(ctx, "/library"+q.path, nil, &page)
		})
		if err == nil {
			err = checkFirstPage(page.String(), q)
		}
		if err != nil {
			return err
		}
		time.Sleep(time.Second)
		f.memory = f.memory.max(memoryOf(b.server.pid()))
	}
	b.print(f)
	return nil
}
