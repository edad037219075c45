package formula

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Renaming gives another name to a table (Name is ""), a measure (Table is "") or a field of a table.
type Renaming struct{ Table, Name, To string }

// Rewrite returns a formula of this scope as it must be written after a renaming. owner is the table of a calculated
// field, or "". All else stays as it was typed, and so does a formula that cannot be read.
func (s Scope) Rewrite(source, owner string, r Renaming) string {
	c := s.checker()
	c.context = context{owner != "", owner}
	if name, ok := c.exactName(strings.TrimSpace(source)); ok {
		return cmp.Or(c.renamed(name, r), source)
	}
	tree, err := parse(source)
	if err != nil {
		return source
	}
	changes := map[int]string{}
	c.findRenamed(tree, r, changes)
	tokens, _ := lex(source) // it has been parsed
	text := []rune(source)
	for i, first := range slices.Backward(tokens) {
		if written := changes[first.at]; written != "" {
			last := first
			if tokens[i+1].kind == symbolToken && tokens[i+1].text == "." {
				last = tokens[i+2]
			}
			_, raw := firstToken(string(text[last.at-1:]))
			text = slices.Replace(text, first.at-1, last.at-1+utf8.RuneCountInString(raw), []rune(written)...)
		}
	}
	return string(text)
}

// findRenamed notes the new text of each name that changes, by its position.
func (c *checker) findRenamed(node *syntax, r Renaming, changes map[int]string) {
	if counted, ok := c.countedTable(node); ok {
		if r.Name == "" && counted.Name == r.Table {
			changes[node.args[0].at] = QuoteName(r.To)
		}
		return
	}
	if node.kind == nameSyntax {
		changes[node.at] = c.renamed(node, r)
	}
	outer := c.ofRows
	for i, child := range node.args {
		c.ofRows = outer && node.text != "top" || takesRows(node.text, i)
		c.findRenamed(child, r, changes)
	}
	c.ofRows = outer
}

// renamed returns a name as it is to be written, or "" if it stays. It tells names apart as checker.name does.
func (c *checker) renamed(node *syntax, r Renaming) string {
	owner, isTable := c.Table(node.qualifier)
	if isTable && r.Name == "" && owner.Name == r.Table {
		return QuoteName(r.To) + "." + QuoteName(node.text)
	} else if !strings.EqualFold(node.text, r.Name) {
		return ""
	}
	if node.qualifier == "" {
		holders := c.holdersOf(node.text)
		_, isMeasure := c.Measure(node.text)
		if isMeasure = isMeasure && (!c.ofRows || len(holders) == 0); isMeasure && r.Table == "" {
			return QuoteName(r.To)
		} else if isTable = !isMeasure && len(holders) == 1; isTable {
			owner = holders[0]
		}
	}
	if isTable && owner.Name == r.Table {
		return QuoteName(r.Table) + "." + QuoteName(r.To)
	}
	return ""
}
