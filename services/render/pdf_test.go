package render

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"almanac/services/fault"
	"almanac/services/render/typeset"
	"almanac/services/table"
	"almanac/tests/servers"
)

var systemFonts = NewFonts(nil)

func writePDF(w io.Writer, doc Document) error { return PDF(w, doc, systemFonts) }

// poppler runs one of poppler's tools on the document, whose file replaces "FILE". Any complaint is a failure.
func poppler(t *testing.T, doc Document, tool string, args ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "report.pdf")
	if err := os.WriteFile(file, written(t, writePDF, doc), 0o600); err != nil {
		t.Fatal(err)
	}
	args[slices.Index(args, "FILE")] = file
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), servers.Program(t, tool), args...)
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v: %s", tool, err, &complaints)
	}
	return string(out)
}

// readPages returns the lines of each page, with single spaces between words.
func readPages(t *testing.T, doc Document) (pages [][]string) {
	t.Helper()
	for page := range strings.SplitSeq(strings.TrimSuffix(poppler(t, doc, "pdftotext", "-layout", "FILE", "-"), "\f"), "\f") {
		var lines []string
		for line := range strings.Lines(page) {
			if words := strings.Fields(line); len(words) > 0 {
				lines = append(lines, strings.Join(words, " "))
			}
		}
		pages = append(pages, lines)
	}
	return pages
}

// readWords counts each word in the document, and fails if one lies in a margin or on another.
func readWords(t *testing.T, doc Document) (count map[string]int, landscape bool) {
	t.Helper()
	number := func(text string) float64 { return must(strconv.ParseFloat(text, 64)) }
	word := regexp.MustCompile(`xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<`)
	count = map[string]int{}
	for _, page := range strings.Split(poppler(t, doc, "pdftotext", "-bbox", "FILE", "-"), `<page width="`)[1:] {
		width := number(strings.SplitN(page, `"`, 2)[0])
		landscape = width > Page{}.paper().short+1
		spans := map[string][][2]float64{} // by line
		for _, m := range word.FindAllStringSubmatch(page, -1) {
			left, right := number(m[1]), number(m[3])
			overlaps := func(span [2]float64) bool { return left < span[1]-0.5 && right > span[0]+0.5 }
			if left < sideMargin-0.5 || right > width-sideMargin+0.5 || slices.ContainsFunc(spans[m[2]], overlaps) {
				t.Errorf("%.40q, from %v to %v, is in a margin or on another word", m[5], left, right)
			}
			spans[m[2]] = append(spans[m[2]], [2]float64{left, right})
			count[html.UnescapeString(m[5])]++
		}
	}
	return count, landscape
}

func TestPDFPage(t *testing.T) {
	listed := orders()
	listed.Title = "Every order"
	doc := document(Block{Text: `Net (of returns) \ tax.`}, block(table.Shape{Columns: ordersShape.Columns[4:]}, row(0, "1500.00")), listed)
	doc.Prompts = []Prompt{{"Region", "Europe, Asia"}}
	doc.Made, doc.DataAsOf = time.Date(2026, 3, 9, 8, 0, 0, 0, time.UTC), time.Date(2026, 3, 8, 6, 0, 0, 0, time.UTC)
	equal(t, strings.Join(readPages(t, doc)[0], "\n"), `Orders
Region: Europe, Asia
Run on 9 Mar 2026 08:00 UTC · Data as of 8 Mar 2026 06:00 UTC
Net (of returns) \ tax.
Revenue
$1,500.00
Every order
Order Date Revenue
Europe
France
SO-1 3 Mar 2026 $1,450.65
SO-2 -$0.65
France total $1,450.00
(blank)
SO-3 7 Mar 2026 $50.00
(blank) total $50.00
Europe total $1,500.00
Total $1,500.00
Page 1 of 1`)
}

func TestPDFOfNoRows(t *testing.T) {
	equal(t, strings.Join(readPages(t, document(block(ordersShape)))[0], "|"), "Orders|Order Date Revenue|No rows match.|Page 1 of 1")
	equal(t, strings.Join(readPages(t, Document{})[0], "|"), "Page 1 of 1")
}

// groupedOrders has a region Rn for each of sizes, and in it a country Rn-Cn of each size. It also returns the
// lines that should be printed.
func groupedOrders(sizes [][]int) (b Block, want []string) {
	var rows []table.Row
	for r, countries := range sizes {
		region := fmt.Sprint("R", r)
		want = append(want, region)
		for c, size := range countries {
			country := fmt.Sprint(region, "-C", c)
			want = append(want, country)
			for n := range size {
				rows = append(rows, row(0, region, country, fmt.Sprint(country, "-", n), null, "1.00"))
				want = append(want, fmt.Sprint(country, "-", n, " $1.00"))
			}
			rows, want = append(rows, row(2, region, country, null, null, "2.00")), append(want, country+" total $2.00")
		}
		rows, want = append(rows, row(3, region, null, null, null, "3.00")), append(want, region+" total $3.00")
	}
	return block(ordersShape, append(rows, row(4, null, null, null, null, "4.00"))...), append(want, "Total $4.00")
}

func TestPDFPageBreaks(t *testing.T) {
	sizes := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(1, 12), 1, 6), 300, 300).Example(1)
	b, want := groupedOrders(sizes)
	pages := readPages(t, document(b))
	var got []string
	for n, page := range pages {
		equal(t, page[0]+"|"+page[1]+"|"+page[len(page)-1], fmt.Sprintf("Orders|Order Date Revenue|Page %d of %d", n+1, len(pages)))
		body := page[2 : len(page)-1]
		own := slices.IndexFunc(body, func(line string) bool { return !strings.HasSuffix(line, "(continued)") })
		var continued []string // R1-C2-3 continues R1 and R1-C2
		path := strings.Split(strings.Fields(body[own])[0], "-")
		for depth := 1; depth < len(path); depth++ {
			continued = append(continued, strings.Join(path[:depth], "-")+" (continued)")
		}
		equal(t, strings.Join(body[:own], "|"), strings.Join(continued, "|"))
		if strings.Contains(strings.ToLower(body[own]), "total") || !strings.Contains(body[len(body)-1], "$") {
			t.Errorf("page %d starts with %q and ends with %q", n+1, body[own], body[len(body)-1])
		}
		got = append(got, body[own:]...)
	}
	equal(t, len(pages) > 50 && slices.Equal(got, want), true)
}

func TestPDFWrapsARowTallerThanAPage(t *testing.T) {
	var words []string
	for n := range 4000 {
		words = append(words, fmt.Sprint("w", n))
	}
	long := strings.Join(words, " ")
	doc := document(block(ordersShape,
		row(0, "Europe", "France", long, null, "7.00"), row(2, "Europe", "France", null, null, "8.00")))
	pages := readPages(t, doc)
	var got []string
	for _, page := range pages {
		got = append(got, regexp.MustCompile(`w\d+`).FindAllString(strings.Join(page, " "), -1)...)
	}
	equal(t, slices.Equal(got, words), true)
	equal(t, strings.Join(pages[1][1:4], "|"), "Order Date Revenue|Europe (continued)|France (continued)")
}

func TestPDFKeepsEverythingOnThePaper(t *testing.T) {
	long, unbroken := strings.Repeat("word ", 3000), strings.Repeat("x", 3000)
	shape := table.Shape{Dimensions: 2, Groups: 1, Totals: true, Columns: []table.Column{
		{Name: "group", Type: table.Text}, {Name: long, Type: table.Text},
		{Name: unbroken, Type: table.Float, Measure: true, Format: table.Format{Decimals: new(0), Thousands: new(false)}},
	}}
	b := block(shape, row(0, long, strings.Repeat("z", 3000), "1e+150"), row(1, long, null, "5"))
	b.Title = long
	count, _ := readWords(t, Document{Title: long, Prompts: []Prompt{{long, long}}, Blocks: []Block{b, {Text: unbroken}}})
	equal(t, count["1"+strings.Repeat("0", 150)], 1)
	letters := 0
	for word, n := range count {
		letters += n * strings.Count(word, "z")
	}
	equal(t, letters, 3000)
}

func TestPDFFitsAnyNumberOfColumns(t *testing.T) {
	for columns, wantLandscape := range map[int]bool{3: false, 9: true, 12: true, 100: true} {
		shape := table.Shape{Columns: []table.Column{{Name: "key", Type: table.Text}}, Dimensions: 1, Totals: true}
		rows := []table.Row{row(0, "first"), row(0, "second"), row(1, null)}
		for c := range columns {
			shape.Columns = append(shape.Columns, table.Column{Name: fmt.Sprint("Amount ", c), Type: table.Decimal, Scale: 2, Measure: true})
			for r := range rows {
				rows[r].Values = append(rows[r].Values, table.ValueOf(fmt.Sprintf("-%d%03d000.25", r+1, c)))
			}
		}
		count, landscape := readWords(t, document(block(shape, rows...)))
		equal(t, landscape, wantLandscape)
		for c := range columns {
			for r := range rows {
				equal(t, count[fmt.Sprintf("-%d,%03d,000.25", r+1, c)], 1)
			}
		}
		bands := max(count["Columns"], 1)
		equal(t, bands > 1, columns == 100)
		equal(t, count["second"] == bands && count["Total"] == bands, true)
	}
}

func TestPDFBookmarks(t *testing.T) {
	b, _ := groupedOrders([][]int{{60, 1}, {1}})
	b.Title = "São Paulo 😀"
	_, outline, _ := strings.Cut(poppler(t, document(b), "pdftohtml", "-xml", "-stdout", "FILE"), "<outline>\n")
	outline = regexp.MustCompile(`<item page="(\d+)">(.*)</item>\n`).ReplaceAllString(outline, "$2@$1 ")
	equal(t, strings.NewReplacer("<outline>\n", "(", "</outline>\n", ")", "</pdf2xml>\n", "").Replace(outline),
		"São Paulo 😀@1 (R0@1 (R0-C0@1 R0-C1@2 )R1@2 (R1-C0@2 )))")
}

func TestPDFKeepsOtherAlphabets(t *testing.T) {
	const builtIn = "Zürich Łódź Москва Ελλάδα Việt ₹ q\u0301"
	equal(t, readPages(t, document(notes(builtIn)))[0][2], builtIn)

	page := readPages(t, document(notes("a\x01b", "\U0010FFFD", "\xff")))[0]
	equal(t, strings.Join(page[2:4], "|"), "a[U+0001]b|[U+10FFFD]")
	equal(t, strings.Contains(page[5], "no font on the server"), true)
}

func TestPDFUsesTheSystemsFonts(t *testing.T) {
	texts := []string{"北京市東京タワー", "مرحبا بالعالم", "שלום עולם", "smile😀𝟘"}
	page := strings.Join(readPages(t, document(notes(texts...)))[0], "\n")
	if strings.Contains(page, "[U+") && os.Getenv("CI") == "" {
		t.Skip("this needs fonts for Chinese and Arabic, such as Droid Sans Fallback and DejaVu Sans")
	}
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Errorf("%q is not in %q", text, page)
		}
	}
	// Drawing makes poppler parse the embedded fonts, which reading the text does not.
	picture := poppler(t, document(notes(texts...)), "pdftoppm", "-gray", "-r", "50", "FILE")
	blank := poppler(t, document(notes("", "", "", "")), "pdftoppm", "-gray", "-r", "50", "FILE")
	equal(t, picture != blank, true)
}

func TestPDFPastItsLimitIsRefusedAtOnce(t *testing.T) {
	b := notes()
	b.RowCount = 10_000_000
	equal(t, fault.KindOf(writePDF(io.Discard, document(b))), fault.TooLarge)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryOutputReportsFailure(t *testing.T) {
	broken := orders()
	broken.Result.Rows = func(yield func(table.Row, error) bool) {
		_ = yield(row(0, "Europe", "France", "SO-1", null, "1.00"), nil) && yield(table.Row{}, io.ErrUnexpectedEOF)
	}
	for name, write := range map[string]func(io.Writer, Document) error{"CSV": CSV, "JSON": JSON, "XLSX": XLSX, "PDF": writePDF} {
		var out bytes.Buffer
		if err := write(&out, document(broken)); !errors.Is(err, io.ErrUnexpectedEOF) || out.Len() > 0 {
			t.Errorf("%s of broken rows: %d bytes and %v", name, out.Len(), err)
		}
		if err := write(fullDisk{}, document(orders())); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s to a full disk: %v", name, err)
		}
	}
}

func TestAColumnIsAsWideAsItsLongestLine(t *testing.T) {
	setter, err := typeset.NewSetter(NewFonts(nil))
	if err != nil {
		t.Fatal(err)
	}
	shape := table.Shape{Dimensions: 2, Columns: []table.Column{{Name: "a", Type: table.Text}, {Name: "b", Type: table.Text}}}
	plan, err := planPDF(document(block(shape, row(0, "12 Harbour Road", "12 Harbour Road\r\nLeeds\nEngland"))), setter)
	if err != nil {
		t.Fatal(err)
	}
	if columns := plan.lists[0].columns; columns[0].natural != columns[1].natural {
		t.Errorf("one line takes %.1f points, and three take %.1f", columns[0].natural, columns[1].natural)
	}
}
