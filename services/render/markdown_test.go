package render

import (
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMarkdownHeadingsSkipNoLevel(t *testing.T) {
	const source = "## a\n# b\n### c\n#### d\n## e"
	equal(t, MarkdownHTML(source, false), "<h2>a</h2>\n<h2 class=\"major\">b</h2>\n<h3>c</h3>\n<h4>d</h4>\n<h3>e</h3>\n")
	equal(t, MarkdownHTML("### a", true), "<h3>a</h3>\n")
}

func TestMarkdownHTML(t *testing.T) {
	for source, want := range map[string]string{
		"# Title":                                `<h3 class="major">Title</h3>`,
		"<script>alert(1)</script>":              "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"a <img src=x> b":                        "<p>a &lt;img src=x&gt; b</p>",
		"![a *cat*](https://example.com/c.png)":  "<p>a <em>cat</em></p>",
		"[a](javascript:alert(1)) [b](data:,x)":  "<p>a b</p>",
		"[a](JaVa&#115;cript&colon;x) <tel:123>": "<p>a tel:123</p>",
		"[a][r]\n\n[r]: file:///etc":             "<p>a</p>",
		"[a](/library/Sales) <me@example.com>":   `<p><a href="/library/Sales">a</a> <a href="mailto:me@example.com">me@example.com</a></p>`,
	} {
		equal(t, strings.TrimSpace(MarkdownHTML(source, true)), want)
	}
	contains(t, MarkdownHTML(sampleMarkdown, true), `<td align="right">40%</td>`, `href="https://example.com/plan?a=1&amp;b=2"`)
}

func TestMarkdownOnPaper(t *testing.T) {
	doc := document(Block{Text: sampleMarkdown})
	equal(t, strings.Join(readPages(t, doc)[0], "|"),
		"Orders|Summary|Sales are up, mostly in Asia: see the plan & <b>this</b>.|1. First|• inner|2. Second|Quoted|Name Share|Tents 40%|width < 100|Page 1 of 1")
	contains(t, poppler(t, doc, "pdfinfo", "-url", "FILE"), "https://example.com/plan?a=1&b=2")
	contains(t, shownRows(readWorkbook(t, doc), "About"),
		"Summary\nSales are up, mostly in Asia: see the plan (https://example.com/plan?a=1&b=2) & <b>this</b>.\n1. First\n   • inner\n2. Second")
}

func TestMarkdownWrapsWithoutLosingWords(t *testing.T) {
	words, _ := readWords(t, document(Block{Text: strings.Repeat("plain **heavy heavy** `code` ", 900)}))
	equal(t, [3]int{words["plain"], words["heavy"], words["code"]}, [3]int{900, 1800, 900})
}

func TestPDFOfAnyMarkdown(t *testing.T) {
	marks := rapid.SampledFrom([]string{"\n", "\n\n", "# ", "- ", "1. ", "> ", "*", "**", "`", "```", "|", "|-|-|\n", "|a|b|\n", "[", "](http://a)", "!", "  ", "\\", "word ", "שלום ", "\xff", "<", "&#0;"})
	rapid.Check(t, func(t *rapid.T) {
		if err := writePDF(io.Discard, document(Block{Text: strings.Join(rapid.SliceOfN(marks, 0, 200).Draw(t, "text"), "")})); err != nil {
			t.Fatal(err)
		}
	})
}
