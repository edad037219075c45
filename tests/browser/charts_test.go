package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/a-h/templ"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"almanac/handlers/web"
	"almanac/services/chart"
	"almanac/services/chart/charttest"
	"almanac/static"
	"almanac/tests/app"
	chartview "almanac/views/chart"
	"almanac/views/ui"
)

// openCharts serves the samples behind the portal's own guard: /page/NAMES as a page, and /part/NAMES for a swap.
func openCharts(t *testing.T) *Page {
	t.Helper()
	drill := func(p chart.Point) templ.Attributes {
		return templ.Attributes{"href": fmt.Sprintf("#%s/%s/%d", p.Values[0], p.Values[1], p.Column)}
	}
	charts := func(r *http.Request) templ.Component {
		var all []templ.Component
		for i, name := range strings.Split(r.PathValue("names"), ",") {
			if sample, known := charttest.Samples()[name]; known {
				c, err := chart.Build(sample.Options, sample.Result)
				if err != nil {
					t.Error(err)
				}
				all = append(all, chartview.View(fmt.Sprint("chart-", i), c, drill))
			}
		}
		return templ.Join(all...)
	}
	show := func(ctx context.Context, w io.Writer, c templ.Component) {
		if err := c.Render(ctx, w); err != nil {
			t.Error(err)
		}
	}
	routes := http.NewServeMux()
	routes.HandleFunc(static.Prefix, static.Serve)
	routes.HandleFunc("/part/{names}", func(w http.ResponseWriter, r *http.Request) { show(r.Context(), w, charts(r)) })
	routes.HandleFunc("/page/{names}", func(w http.ResponseWriter, r *http.Request) {
		body := templ.Join(ui.Header(ui.Heading{Title: "Charts"}), templ.Raw(`<div class="content"><div class="card" id="card">`), charts(r), templ.Raw(`</div></div>`))
		show(r.Context(), w, templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
			return ui.Shell(ui.Page{Title: "Charts"}).Render(templ.WithChildren(ctx, body), w)
		}))
	})
	guard, err := web.Guard(&url.URL{Scheme: "http", Host: "localhost"})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(guard(routes))
	t.Cleanup(server.Close)
	return Open(t, &app.Node{URL: server.URL})
}

const (
	firstChart = `echarts.getInstanceByDom(document.querySelector(".chart-canvas"))`
	// drawnLabels has the text and the box of each label that the charts show.
	drawnLabels = `[...document.querySelectorAll(".chart-canvas")].map((canvas) => echarts.getInstanceByDom(canvas).getZr().storage.getDisplayList(true)
		.filter((shape) => shape.type === "tspan" && shape.style.text).map((shape) => {
			const box = shape.getBoundingRect().clone();
			box.applyTransform(shape.transform);
			return {text: shape.style.text, box, slanted: Math.abs(shape.transform?.[1] ?? 0) > 0.1, width: canvas.clientWidth, height: canvas.clientHeight};
		}))`
	clashingLabels = drawnLabels + `.flatMap((labels) => labels.flatMap((a, i) => [
		...labels.slice(0, i).filter((b) => !a.slanted && !b.slanted && a.box.intersect(b.box)).map((b) => a.text + " is on " + b.text),
		...(a.box.x < -1 || a.box.x + a.box.width > a.width + 1 || a.box.y < -1 || a.box.y + a.box.height > a.height + 1 ? [a.text + " is cut off"] : [])]))`
)

func waitForCharts(p *Page, count int) {
	p.t.Helper()
	p.WaitUntil(fmt.Sprintf(`[...document.querySelectorAll(".chart-canvas")].filter((box) => box.querySelector("canvas")?.clientWidth === box.clientWidth).length === %d`, count))
	p.awaitPaint()
}

// pointAt moves the mouse to a category and a number of ticks in the first chart.
func pointAt(p *Page, category, ticks float64) (x, y float64) {
	p.t.Helper()
	at := Eval[[2]float64](p, fmt.Sprintf(`(([x, y], box) => [box.x + x, box.y + y])(%s.convertToPixel("grid", [%v, %v]),
		document.querySelector(".chart-canvas").getBoundingClientRect())`, firstChart, category, ticks))
	Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: at[0], Y: at[1]})
	return at[0], at[1]
}

func TestEveryKindOfChart(t *testing.T) {
	p := openCharts(t)
	for page, names := range map[string]string{
		"bars": "grouped,stacked", "rows": "horizontal,awkward", "lines": "line,area", "mixed": "combo,pie", "points": "scatter,heatmap",
		"long": "days,names", "full": "slices,cells",
	} {
		p.Go("/page/" + names)
		for _, resize := range []func(){p.Phone, p.Desktop} {
			resize()
			waitForCharts(p, 2)
			if clashes := Eval[[]string](p, clashingLabels); len(clashes) > 0 {
				t.Errorf("%s: %q", names, clashes)
			}
		}
		p.Look("charts-" + page)
	}
}

func TestChartTooltipLegendAndDrill(t *testing.T) {
	p := openCharts(t)
	p.Go("/page/grouped")
	waitForCharts(p, 1)
	labels := strings.Join(Eval[[]string](p, drawnLabels+`[0].map(({text}) => text)`), " ")
	if !strings.Contains(labels, "0 $50k $100k $150k $200k $250k $300k $350k") || !strings.Contains(labels, "Americas Europe Asia Oceania") {
		t.Errorf("the labels are %s", labels)
	}
	pointAt(p, 1, 1)
	p.WaitText("Europe Tents $275,783 Footwear $154,188 Packs $181,778 Climbing $260,994")
	p.Screenshot("charts-tooltip")
	p.Click("Tents")
	x, y := pointAt(p, 1, 1) // of the three bars that are left, Packs is in the middle
	Run(p, chromedp.MouseClickXY(x, y))
	p.WaitUntil(`location.hash === "#Europe/Packs/2"`)

	p.Go("/page/line")
	waitForCharts(p, 1)
	x, y = pointAt(p, 0, 2)
	p.WaitText("Jan 2026 Online $100,000")
	Run(p, chromedp.MouseClickXY(x, y))
	p.WaitUntil(`location.hash === "#2026-01-01/Online/2"`)

	p.Go("/page/awkward")
	waitForCharts(p, 1)
	pointAt(p, 0, 1)
	p.WaitText("<b>Bold</b> & {a|rich} Change 12")
}

func TestChartsComeAndGoWithSwaps(t *testing.T) {
	p := openCharts(t)
	p.Go("/page/none")
	scripts := `performance.getEntriesByType("resource").filter(({name}) => name.endsWith(".js")).reduce((sum, {transferSize}) => sum + transferSize, 0)`
	without := Eval[int](p, scripts)
	swap := func(names, how string) {
		Eval[bool](p, fmt.Sprintf(`htmx.ajax("GET", "/part/%s", {target: "#card", swap: %q}).then(() => true)`, names, how))
	}
	swap("grouped", "innerMorph")
	waitForCharts(p, 1)
	if with := Eval[int](p, scripts); with > 400_000 || with-without < 100_000 {
		t.Errorf("scripts are %d bytes with a chart, and %d without", with, without)
	}
	Eval[bool](p, `(window.first = `+firstChart+`, true)`)
	for _, step := range [][3]string{{"line", "innerMorph", "Line"}, {"pie", "innerHTML", "Pie"}, {"heatmap", "innerHTML", "Heat"}, {"stacked", "innerMorph", "Bar"}} {
		swap(step[0], step[1])
		p.WaitFor(fmt.Sprintf(`[role="img"][aria-label^="%s"]`, step[2]))
		waitForCharts(p, 1)
		if !Eval[bool](p, firstChart+` === first && !first.isDisposed()`) {
			t.Errorf("%s made a new instance", step[1])
		}
	}
	t.Logf("scripts: %d bytes with a chart, %d without; a swap and redraw: %v ms", Eval[int](p, scripts), without, Eval[[]int](p, `(async (times) => {
		for (const name of ["grouped", "line", "stacked", "grouped", "heatmap", "days", "grouped", "cells"]) {
			const start = performance.now();
			await htmx.ajax("GET", "/part/" + name, {target: "#card", swap: "innerMorph"});
			times.push(Math.round(performance.now() - start));
		}
		return times;
	})([])`))
	swap("none", "innerHTML")
	p.WaitUntil(`first.isDisposed() === true`)
}
