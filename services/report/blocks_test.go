package report_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"almanac/services/content"
	"almanac/services/query"
	"almanac/services/report"
	"almanac/services/report/reporttest"
	"almanac/services/table"
	"almanac/tests/servers"
)

func logo(t *testing.T) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 10))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// exportedText returns all that can be read in an export: a PDF's words, or a workbook's parts with their names.
func exportedText(s reporttest.Stack, output *report.Output, extension string) string {
	file := export(s, output, extension)
	switch extension {
	case "pdf":
		command := exec.CommandContext(s.Context(), servers.Program(s.T, "pdftotext"), "-layout", "-", "-")
		command.Stdin = bytes.NewReader(file)
		text, err := command.Output()
		s.Must(err)
		return string(text)
	case "xlsx":
		archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
		s.Must(err)
		var text strings.Builder
		for _, part := range archive.File {
			inside, err := part.Open()
			s.Must(err)
			text.WriteString(part.Name)
			_, err = io.CopyN(&text, inside, int64(part.UncompressedSize64))
			s.Must(err)
		}
		return text.String()
	}
	return string(file)
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %.2000s", want, text)
		}
	}
}

func TestACrosstabIsPagedByItsLines(t *testing.T) {
	s := shop(t, "page_rows: 4\nblocks: ["+shopCrosstab+", {type: chart, dimensions: [sale.item], measures: [revenue]}]")
	output := s.Run(staff, "/R", report.Request{})
	first, second := section(s, output, 1, 0), section(s, output, 2, 0)
	same(t, written(first.Rows), "France|rope|2||2; France|tent|1|132|133; *France||3|132|135; Peru|quiver||16384|16384")
	same(t, written([]table.Row{*second.Before})+" / "+written(second.Rows[:1]), "Peru|quiver||16384|16384 / Peru|tent|8192||8192")
	same(t, written(second.Table.Pivot.Heads), "2025; 2026; *")
	equal(t, []int64{output.Pages(), output.RowCount()}, []int64{3, 6})
	equal(t, section(s, output, 3, 1).Chart.Categories, []string{"quiver", "rope", "tent", "(blank)"})

	for text, position := range map[string]int64{"vigo": 0, "8,192": 4, "2026": 0, "spain": 6} {
		match, err := output.Find(t.Context(), text, 0, false)
		s.Must(err)
		same(t, fmt.Sprint(text, match.Position, match.Count > 0), fmt.Sprint(text, position, text != "vigo"))
	}
	largestFirst := s.Run(staff, "/R", report.Request{Orders: map[int]query.Order{0: {Column: 3, Descending: true}}})
	same(t, written(section(s, largestFirst, 1, 0).Rows), "Peru|quiver||16384|16384; Peru|tent|8192||8192; *Peru||8192|16384|24576; France|tent|1|132|133")
}

func TestThePagesOfACrosstabMakeUpItsLongForm(t *testing.T) {
	for _, totals := range []string{"true", "false"} {
		s := shop(t, "page_rows: 2\nblocks: ["+strings.Replace(shopCrosstab, "}", ", totals: "+totals+"}", 1)+"]")
		output := s.Run(staff, "/R", report.Request{})
		var paged []table.Row
		for number := range output.Pages() {
			results, err := output.Results(number + 1)
			s.Must(err)
			rows, err := table.Collect(results[0].Rows)
			s.Must(err)
			paged = append(paged, rows...)
		}
		source, err := s.Answers.Open(t.Context(), analyst, "/Shop")
		s.Must(err)
		d, err := report.Decode(output.Report.Document)
		s.Must(err)
		whole, err := source.Read(t.Context(), d.Question(d.Blocks[0], nil))
		s.Must(err)
		same(t, written(paged), written(slices.DeleteFunc(whole, func(row table.Row) bool { return totals == "false" && row.Rolled > 0 })))
		same(t, strings.Contains(string(export(s, output, "json")), "24807"), totals == "true")
	}
}

func TestDataBarsHaveOneScaleOnEveryPage(t *testing.T) {
	s := shop(t, "page_rows: 2\nblocks: [{type: list, detail: true, dimensions: [sale.id], measures: [revenue], styles: [{column: revenue, bar: true}]}]")
	shown := section(s, s.Run(staff, "/R", report.Request{}), 2, 0)
	look, _ := shown.Looks.Of(1, shown.Rows[1].Values[1], false)
	same(t, look, table.Look{BarTo: 0.5})
}

func TestUntitledBlocksSayWhatTheirNumbersAre(t *testing.T) {
	s := shop(t, "title: Revenue by city\nblocks: ["+shopCrosstab+`, {type: chart, chart: pie, dimensions: [sale.item], measures: [revenue]},
  {type: chart, dimensions: [customer.city], measures: [revenue]}, {type: chart, title: Mine, dimensions: [sale.item], measures: [revenue]},
  {type: list, dimensions: [sale.item], measures: [revenue]}]`)
	output := s.Run(staff, "/R", report.Request{})
	var titles []string
	for _, part := range output.Parts {
		titles = append(titles, part.Title)
	}
	equal(t, titles, []string{"Revenue by Country and Item and Year of day", "Revenue by Item", "", "Mine", ""})
	for _, extension := range []string{"pdf", "xlsx"} {
		contains(t, exportedText(s, output, extension), "Revenue by Country and Item", "Revenue by Item")
	}
}

func TestALineWithNoValueIsNamedInExports(t *testing.T) {
	s := shop(t, "blocks: [{type: crosstab, rows: [sale.item], columns: [year(sale.day)], measures: [revenue]}]")
	output := s.Run(staff, "/R", report.Request{})
	contains(t, strings.Join(strings.Fields(exportedText(s, output, "pdf")), " "), "(blank) 64 64")
	contains(t, exportedText(s, output, "xlsx"), "(blank)")
}

func TestEveryShapeOfBlockIsExportedWithOrWithoutRows(t *testing.T) {
	s := shop(t, `prompts: {city: {field: customer.city}}
blocks:
- {type: crosstab, columns: [year(sale.day), sale.item], measures: [revenue, count(sale)]}
- {type: crosstab, columns: [sale.item], measures: [revenue], totals: false}
- {type: crosstab, rows: [customer.country, sale.item], measures: [revenue], totals: false, chart: bar}
- {type: crosstab, rows: [customer.country], columns: [sale.item], measures: [revenue], totals: false, styles: [{column: revenue, bar: true}]}
- {type: crosstab, rows: [customer.country], columns: [sale.item], measures: [revenue], limit: 1, chart: heatmap}
- {type: chart, chart: pie, dimensions: [sale.item], measures: [revenue]}
- {type: figure, measures: [revenue], filters: [revenue > 0]}`)
	for city, empty := range map[string]bool{"Quito": false, "Nowhere": true} {
		output := s.Run(staff, "/R", report.Request{Params: report.Params{"city": {city}}})
		for i := range output.Parts {
			same(t, section(s, output, 1, i).Empty, empty)
		}
		for _, format := range report.Formats {
			same(t, strings.Contains(strings.ReplaceAll(exportedText(s, output, format.Extension), ",", ""), "16384"), !empty)
		}
	}
}

func TestPageSetUpReachesThePaperAndSurvivesAMove(t *testing.T) {
	s := shop(t, `page: {size: letter, logo: Art/logo, header: "{title} | Top secret"}
blocks:
- {type: text, text: "Read **this**"}
- `+strings.Replace(shopCrosstab, "}", ", page_break: true, chart: bar, styles: [{column: revenue, colour: red, above: 100}]}", 1), map[string]string{"Art/logo.png": logo(t)})
	_, err := s.Library.Move(t.Context(), admin, s.Object(admin, "/Art/logo").ID, content.RootID)
	s.Must(err)
	output := s.Run(staff, "/R", report.Request{})
	contains(t, exportedText(s, output, "pdf"), "Top secret", "Read this", "4 of 4", "France total", "24,807")
	contains(t, string(export(s, output, "pdf")), "/Subtype /Image", "612.00 792.00")
	contains(t, exportedText(s, output, "xlsx"), "xl/media/image1.png", "xl/charts/chart1.xml", "Top secret", "rowBreaks")

	_, err = s.Reports.SaveAs(t.Context(), admin, s.Object(admin, "/R"), report.Request{}, content.RootID, "Copy")
	s.Must(err)
	same(t, s.Run(admin, "/Copy", report.Request{}).Logo, output.Logo)
}

func TestAWideCrosstabHasShorterPagesUntilItIsTooWide(t *testing.T) {
	numbers := "number\n"
	for n := range 1200 {
		numbers += fmt.Sprintln(n)
	}
	const crosstab = "{kind: report, source: numbers, prompts: {only: {field: number}}, blocks: [{type: crosstab, rows: [number], columns: [number + 1], measures: [count()]}]"
	s := reporttest.New(t, map[string]string{"numbers.csv": numbers, "R.yaml": crosstab + "}", "Set.yaml": crosstab + ", page_rows: 50}"})
	some := report.Request{Params: report.Params{"only": {"1..297"}}}
	equal(t, []int64{s.Run(admin, "/R", some).Pages(), s.Run(admin, "/Set", some).Pages()}, []int64{15, 6})
	refused(t, refusal(s, admin, report.Request{}), "more than 1000 columns")
}

func TestWrongBlocksAreRefused(t *testing.T) {
	const byItem = "dimensions: [sale.item], measures: [revenue]"
	s := shop(t, "prompts: {city: {field: customer.city}}\nblocks: ["+shopCrosstab+"]")
	for document, want := range map[string]string{
		"blocks: [{type: crosstab, " + byItem + "}]":                                      `a crosstab block cannot have "dimensions"`,
		"blocks: [{type: list, rows: [sale.item]}]":                                       `cannot have "rows"`,
		"blocks: [{type: crosstab, rows: [sale.item]}]":                                   "at least one measure",
		"blocks: [{type: crosstab, measures: [revenue]}]":                                 "needs rows or columns",
		"blocks: [{type: chart, chart: donut, " + byItem + "}]":                           `"donut" is not a kind of chart`,
		"blocks: [{type: chart, chart: pie, stacked: true, " + byItem + "}]":              "can be stacked",
		"blocks: [{type: chart, measures: [revenue]}]":                                    "needs a dimension",
		"blocks: [{type: list, chart: scatter, " + byItem + "}]":                          "two measures",
		"blocks: [{type: list, " + byItem + ", styles: [{column: cost, bar: true}]}]":     `style 1: this block has no column "cost"`,
		"blocks: [{type: list, " + byItem + ", page_break: true}]":                        "needs a list with groups",
		"blocks: [{type: list, " + byItem + ", drill: {columns: [sale.dya]}}]":            "drill, from Revenue: dimension “sale.dya”",
		"blocks: [{type: list, " + byItem + ", drill: {columns: [sale.day], report: R}}]": "not both",
		"blocks: [{type: list, " + byItem + ", drill: {report: Shop}}]":                   "must lead to a report, and Shop is a model",
		"blocks: [{type: list, " + byItem + ", drill: {report: Gone}}]":                   "/Gone does not exist",
		"blocks: [{type: list, " + byItem + ", drill: {report: R}}]":                      "has no prompt for any of this block's dimensions",
		"page: {size: a5}\nblocks: [{type: list, " + byItem + "}]":                        `line 4: "a5" is not a page size`,
		"page: {logo: orders}\nblocks: [{type: list, " + byItem + "}]":                    "the logo must be an image",
	} {
		refused(t, s.Apply(map[string]string{"Bad.yaml": shopReport(document)}), want)
	}
	refused(t, s.Apply(map[string]string{"logo.png": "<svg/>"}), "logo.png: the logo must be a PNG or JPEG")
}
