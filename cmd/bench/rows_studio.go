package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

var studioLink = regexp.MustCompile(`/studio\?report=\w+`)

// studioIsIdle waits until the studio has drawn all that it will, and the browser has nothing left to do.
const studioIsIdle = `new Promise(function wait(done) {
	const drawn = document.querySelector("#preview[aria-busy=false]") && !document.querySelector("chart-plot:not(:has(canvas))");
	setTimeout(() => (drawn ? done(true) : wait(done)), 300);
})`

// studioClick times a click on a field until the frame with its result has been painted, and reads the table.
const studioClick = `new Promise((done) => {
	const start = performance.now();
	const read = () => done({Took: performance.now() - start, Cells: [...document.querySelectorAll(".grid td")].map((cell) => cell.textContent)});
	document.addEventListener("htmx:after:swap", () => document.querySelector("#preview[aria-busy=false]") && requestAnimationFrame(() => setTimeout(read)));
	document.querySelector("[data-field=%s]").click();
})`

// measureStudio times a click in Query Studio, in Chromium, that asks a question never asked before.
func measureStudio(ctx context.Context, b *bench) error {
	t, err := b.table(ctx, b.Rows)
	if err != nil {
		return err
	}
	tab, closeBrowser, err := b.openBrowser(ctx)
	if err != nil {
		return err
	}
	defer closeBrowser()
	for _, click := range []struct{ work, block, field, groups string }{
		{"A studio click until drawn, " + count(t.len()) + " rows", "type: list", "region", "region"},
		{"The same, to a crosstab with 160 bars above it", "type: crosstab, chart: bar, rows: [region]", "category", "region, category"},
	} {
		f := &figure{work: click.work, target: 100 * time.Millisecond}
		for range b.Runs {
			q, err := b.ask(ctx, t, t.len(), click.block+", measures: [sum(price)]")
			if err != nil {
				return err
			}
			if err := b.clickInStudio(tab, f, q, click.field); err != nil {
				return err
			}
			if err := f.floor.time(func() error {
				return b.bare(ctx, "SELECT %[1]s, sum(price) FROM %[2]s WHERE %[3]s GROUP BY CUBE (%[1]s) ORDER BY ALL", click.groups, quoted(t.parquet), q.filter)
			}); err != nil {
				return err
			}
		}
		b.print(f)
	}
	return nil
}

// openBrowser starts Chromium, signed in as the server's administrator.
func (b *bench) openBrowser(ctx context.Context) (tab context.Context, stop func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1360, 860),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to run as root with it
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	tab, closeTab := chromedp.NewContext(allocator)
	stop = func() { closeTab(); stopBrowser() }
	_, err = chromedp.Run(tab, func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: network.Headers{"Authorization": "Bearer " + b.server.token}})
	})
	if err != nil {
		stop()
	}
	return tab, stop, err
}

func (b *bench) clickInStudio(tab context.Context, f *figure, q question, field string) error {
	ctx, cancel := context.WithTimeout(tab, time.Minute)
	defer cancel()
	var viewer strings.Builder
	if err := b.server.do(ctx, "/library"+q.path, nil, &viewer); err != nil {
		return err
	}
	link := studioLink.FindString(viewer.String())
	if link == "" {
		return errors.New("the viewer has no link to the studio")
	}
	if _, err := chromedp.Run(ctx, chromedp.Navigate(b.server.url+link)); err != nil {
		return err
	}
	if _, err := chromedp.Run(ctx, chromedp.Evaluate[bool](studioIsIdle, chromedp.EvalAwaitPromise)); err != nil {
		return err
	}
	drawn, err := chromedp.Run(ctx, chromedp.Evaluate[struct {
		Took  float64
		Cells []string
	}](fmt.Sprintf(studioClick, field), chromedp.EvalAwaitPromise))
	if err != nil {
		return err
	}
	f.took = append(f.took, time.Duration(drawn.Took*float64(time.Millisecond)))
	return q.checkRegions(drawn.Cells)
}

// checkRegions looks for the total price of each region, and then of all, in that order among a table's cells.
func (s span) checkRegions(cells []string) error {
	const all = "~" // which sorts last
	cents := map[string]int{}
	for id := s.first; id <= s.last; id++ {
		sale := saleOf(id)
		cents[sale.region] += sale.cents
		cents[all] += sale.cents
	}
	for _, region := range append(slices.Sorted(slices.Values(regions)), all) {
		at := slices.IndexFunc(cells, func(cell string) bool { return strings.ReplaceAll(cell, ",", "") == price(cents[region]) })
		if at < 0 {
			return fmt.Errorf("wrong answer: the studio does not show %s for %s", price(cents[region]), region)
		}
		cells = cells[at+1:]
	}
	return nil
}
