package render

import (
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown lacks the parsers of raw HTML, which thus stays text. Cells are aligned by attribute, because the portal
// allows no inline style.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
)

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return p.Value == unwanted })
}

// MarkdownHTML returns a block's text as HTML that is safe to put in a page. Its headings come below the page's h1,
// and below the h2 of a block that has a title.
func MarkdownHTML(source string, titled bool) string {
	root, top := parseMarkdown([]byte(source)), 2
	if titled {
		top++
	}
	nestHeadings(root, top)
	var html strings.Builder
	_ = markdown.Renderer().Render(&html, []byte(source), root) // a Builder cannot fail
	return html.String()
}

// nestHeadings numbers headings from top by their depth, because screen readers expect no level to be skipped. A
// class keeps the look of "# Heading".
func nestHeadings(root ast.Node, top int) {
	var open []int
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if heading, ok := node.(*ast.Heading); ok && entering {
			if heading.Level == 1 {
				heading.SetAttributeString("class", []byte("major"))
			}
			open = append(slices.DeleteFunc(open, func(level int) bool { return level >= heading.Level }), heading.Level)
			heading.Level = min(top+len(open)-1, 6)
		}
		return ast.WalkContinue, nil
	})
}

// parseMarkdown leaves only the words of pictures, and of links that do not lead to the web, to mail or within the portal.
func parseMarkdown(source []byte) ast.Node {
	root := markdown.Parser().Parse(text.NewReader(source))
	var unwanted []ast.Node
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if address, isLink := addressOf(node, source); entering && (isLink && !isSafe(address) || node.Kind() == ast.KindImage) {
			unwanted = append(unwanted, node)
		}
		return ast.WalkContinue, nil
	})
	for _, node := range unwanted {
		parent := node.Parent()
		if link, ok := node.(*ast.AutoLink); ok {
			parent.InsertBefore(parent, node, ast.NewString(link.Label(source)))
		}
		for node.HasChildren() {
			parent.InsertBefore(parent, node, node.FirstChild())
		}
		parent.RemoveChild(parent, node)
	}
	return root
}

func addressOf(node ast.Node, source []byte) (address string, isLink bool) {
	switch link := node.(type) {
	case *ast.Link:
		return string(util.URLEscape(link.Destination, true)), true
	case *ast.AutoLink:
		address = string(util.URLEscape(link.URL(source), false))
		if link.AutoLinkType == ast.AutoLinkEmail {
			address = "mailto:" + address
		}
		return address, true
	}
	return "", false
}

var linkSchemes = []string{"http", "https", "mailto"}

func isSafe(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "" || slices.Contains(linkSchemes, parsed.Scheme))
}
