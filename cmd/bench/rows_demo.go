package main

import (
	"context"
	"fmt"
	"strings"
)

// measureDemo opens reports on the demo's model of eight tables. Its data is small, so this is mostly planning.
func measureDemo(ctx context.Context, b *bench) error {
	b.server.stop()
	if err := b.server.start(ctx, "--demo"); err != nil {
		return err
	}
	for _, report := range []string{"Sales against target", "Year in review"} {
		f := &figure{work: "Open the demo's " + report}
		for _, region := range []string{"Europe", "Americas", "Asia+Pacific"} { // so that no result is stored already
			var page strings.Builder
			if err := b.measure(f, func() error { return b.server.do(ctx, "/library/Demo/"+report+"?p.region="+region, nil, &page) }); err != nil {
				return err
			}
			var want struct{ Rows [][]any }
			filter := fmt.Sprintf("year(day.date) = 2026 and region = '%s'", strings.ReplaceAll(region, "+", " "))
			query := map[string]any{"source": "/Demo/Sales", "measures": []string{"round(revenue)"}, "filters": []string{filter}}
			if err := b.server.api(ctx, "/query", query, &want); err != nil {
				return err
			}
			if shown := fmt.Sprint("$", want.Rows[0][0]); !strings.Contains(strings.ReplaceAll(page.String(), ",", ""), shown) {
				return fmt.Errorf("wrong answer: %s does not show %s for %s", report, shown, region)
			}
		}
		b.print(f)
	}
	return nil
}
