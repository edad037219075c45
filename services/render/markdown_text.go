package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// passage is one paragraph of Markdown, or what stands in place of one, without the tree around it.
type passage struct {
	spans []span
	// heading is 1 for "# Heading", and 0 for anything that is not one.
	heading int
	// depth counts the lists and quotations around it, and marker is the bullet or number of the item that it opens.
	depth  int
	marker string
	// tight is true for an item that has no space after it.
	tight, quoted, rule bool
	// cells is a table, headings first, and right says which of its columns are set to the right.
	cells [][]string
	right []bool
}

// span is text of one look.
type span struct {
	text               string
	bold, italic, code bool
	address            string
}

func (p passage) text() string {
	var text strings.Builder
	for _, span := range p.spans {
		text.WriteString(span.text)
	}
	return text.String()
}

// markdownReader flattens a tree of Markdown.
type markdownReader struct {
	source   []byte
	passages []passage
	marker   string // for the next passage
}

func passagesOf(text string) []passage {
	r := &markdownReader{source: []byte(text)}
	r.readChildren(parseMarkdown(r.source), passage{})
	return r.passages
}

func (r *markdownReader) readChildren(parent ast.Node, around passage) {
	for node, i := parent.FirstChild(), 0; node != nil; node, i = node.NextSibling(), i+1 {
		if list, ok := parent.(*ast.List); ok {
			if r.marker = "•"; list.IsOrdered() {
				r.marker = fmt.Sprint(list.Start+i, ".")
			}
		}
		r.read(node, around)
	}
}

func (r *markdownReader) read(node ast.Node, p passage) {
	switch node := node.(type) {
	case *ast.List, *ast.Blockquote:
		p.depth, p.quoted = p.depth+1, p.quoted || node.Kind() == ast.KindBlockquote
		r.readChildren(node, p)
		if n := len(r.passages); n > 0 && p.depth == 1 {
			r.passages[n-1].tight = false
		}
		return
	case *ast.ListItem:
		r.readChildren(node, p)
		return
	case *ast.Heading:
		p.heading, p.spans = node.Level, r.spans(nil, node, span{bold: true})
	case *ast.ThematicBreak:
		p.rule = true
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		p.spans = []span{{text: strings.TrimRight(strings.ReplaceAll(string(node.Lines().Value(r.source)), "\t", "    "), "\n"), code: true}}
	case *tables.Table:
		p.cells = r.cells(node)
		for _, alignment := range node.Alignments {
			p.right = append(p.right, alignment == tables.AlignRight)
		}
	default:
		if p.spans, p.tight = r.spans(nil, node, span{}), node.Kind() == ast.KindTextBlock; p.spans == nil {
			return
		}
	}
	p.marker, r.marker = r.marker, ""
	r.passages = append(r.passages, p)
}

func (r *markdownReader) cells(table *tables.Table) (rows [][]string) {
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, passage{spans: r.spans(nil, cell, span{})}.text())
		}
		rows = append(rows, cells)
	}
	return rows
}

// spans appends those of parent's children, which inherit a look.
func (r *markdownReader) spans(all []span, parent ast.Node, inherited span) []span {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		look, text := inherited, ""
		if address, isLink := addressOf(node, r.source); isLink {
			look.address = address
		}
		switch node := node.(type) {
		case *ast.Emphasis:
			look.bold, look.italic = look.bold || node.Level == 2, look.italic || node.Level == 1
		case *ast.CodeSpan:
			look.code = true
		case *ast.AutoLink:
			text = string(node.Label(r.source))
		case *ast.String:
			text = string(node.Value)
		case *ast.Text:
			text = r.words(node)
		}
		switch last := len(all) - 1; {
		case text == "":
			all = r.spans(all, node, look)
		case last >= 0 && all[last] == look.of(all[last].text):
			all[last].text += text
		default:
			all = append(all, look.of(text))
		}
	}
	return all
}

func (s span) of(text string) span {
	s.text = text
	return s
}

func (r *markdownReader) words(node *ast.Text) string {
	text := node.Value(r.source)
	if !node.IsRaw() {
		text = util.UnescapePunctuations(util.ResolveNumericReferences(util.ResolveEntityNames(text)))
	}
	switch words := strings.ReplaceAll(string(text), "\n", " "); {
	case node.HardLineBreak():
		return words + "\n"
	case node.SoftLineBreak():
		return words + " "
	default:
		return words
	}
}

// plainText is Markdown without its marks.
func plainText(markdown string) string {
	var lines []string
	for _, p := range passagesOf(markdown) {
		for _, row := range p.cells {
			lines = append(lines, strings.Join(row, "  |  "))
		}
		line := strings.Repeat("   ", min(max(p.depth-1, 0), deepestIndent))
		if p.marker != "" {
			line += p.marker + " "
		}
		for _, span := range p.spans {
			if line += span.text; span.leavesDocument() && !strings.HasSuffix(span.address, span.text) {
				line += " (" + span.address + ")"
			}
		}
		if p.spans != nil {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// leavesDocument reports whether the span is a link that works outside the portal.
func (s span) leavesDocument() bool {
	scheme, _, _ := strings.Cut(strings.ToLower(s.address), ":")
	return slices.Contains(linkSchemes, scheme)
}
