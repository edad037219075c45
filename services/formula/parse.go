package formula

import (
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// The limits of one formula.
const (
	MaxLength  = 20_000 // bytes
	MaxNesting = 100
)

type syntaxKind int

const (
	applySyntax   syntaxKind = iota // an operator or a function
	nameSyntax                      // column, or table.column
	promptSyntax                    // :name
	literalSyntax                   // of literalType, which is "" for null
	memberSyntax                    // x in LIST
)

type syntax struct {
	kind        syntaxKind
	at          int
	text        string
	qualifier   string
	literalType table.Type
	args        []*syntax
	height      int
	quoted      bool
}

var (
	keywords    = []string{"and", "or", "not", "in", "between", "is", "null", "true", "false"}
	comparisons = []string{"=", "!=", "<>", "<", "<=", ">", ">="}
)

func isKeyword(word string) bool { return slices.Contains(keywords, strings.ToLower(word)) }

// parser stops at its first error: from then on it sees only the end, so that every rule unwinds.
type parser struct {
	tokens []token
	depth  int
	err    error
}

func parse(source string) (*syntax, error) {
	if len(source) > MaxLength {
		return nil, fault.New(fault.Invalid, "a formula may be at most %d bytes long", MaxLength)
	}
	tokens, err := lex(source)
	if err != nil {
		return nil, err
	}
	p := &parser{tokens: tokens}
	tree := p.formula()
	if next := p.tokens[0]; next.kind == wordToken && tree.kind == nameSyntax {
		p.fail(errorAt(next.at, `%q was not expected; write a name with spaces in "double quotes"`, next.text))
	} else if next.kind != endToken {
		p.expected("an operator or the end")
	}
	if p.err != nil {
		return nil, explainHabit(source, p.err)
	}
	return tree, nil
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err, p.tokens = err, p.tokens[len(p.tokens)-1:]
	}
}

func (p *parser) expected(what string) {
	if next := p.tokens[0]; next.kind == endToken {
		p.fail(errorAt(next.at, "the formula ends where %s should be", what))
	} else {
		p.fail(errorAt(next.at, "found %q where %s should be", next.text, what))
	}
}

func (p *parser) next() token {
	first := p.tokens[0]
	if first.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return first
}

// take consumes the next token if it is one of these keywords or symbols, and returns it in lower case.
func (p *parser) take(options ...string) (token, bool) {
	first := p.tokens[0]
	first.text = strings.ToLower(first.text)
	if first.kind != wordToken && first.kind != symbolToken || !slices.Contains(options, first.text) {
		return token{}, false
	}
	p.next()
	return first, true
}

func (p *parser) has(option string) bool {
	_, ok := p.take(option)
	return ok
}

func (p *parser) need(option string) {
	if !p.has(option) {
		p.expected(`"` + option + `"`)
	}
}

func (p *parser) apply(name string, at int, args ...*syntax) *syntax {
	node := &syntax{text: name, at: at, args: args}
	for _, arg := range args {
		node.height = max(node.height, arg.height+1)
	}
	p.limitNesting(node.height)
	return node
}

func (p *parser) limitNesting(depth int) {
	if depth > MaxNesting {
		p.fail(errorAt(p.tokens[0].at, "a formula may nest at most %d deep", MaxNesting))
	}
}

func (p *parser) nested(rule func() *syntax) *syntax {
	p.depth++
	defer func() { p.depth-- }()
	p.limitNesting(p.depth)
	return rule()
}

// series reads operands joined by one keyword into a single node, so that a long one is not deep.
func (p *parser) series(keyword, op string, operand func() *syntax) *syntax {
	args := []*syntax{operand()}
	at := p.tokens[0].at
	for p.has(keyword) {
		args = append(args, operand())
	}
	if len(args) == 1 {
		return args[0]
	}
	return p.apply(op, at, args...)
}

// formula reads the loosest operator, which narrows a measure to some rows.
func (p *parser) formula() *syntax { return p.chain(p.or, whereOp) }

func (p *parser) or() *syntax  { return p.series("or", "or", p.and) }
func (p *parser) and() *syntax { return p.series("and", "and", p.not) }

func (p *parser) not() *syntax {
	if not, ok := p.take("not"); ok {
		return p.apply("not", not.at, p.nested(p.not))
	}
	return p.comparison()
}

func (p *parser) comparison() *syntax {
	left := p.joined()
	at := p.tokens[0].at
	var test *syntax
	var negated bool
	if op, ok := p.take(comparisons...); ok {
		if negated = op.text == "!=" || op.text == "<>"; negated {
			op.text = "="
		}
		test = p.apply(op.text, at, left, p.joined())
	} else if p.has("is") {
		negated = p.has("not")
		p.need("null")
		test = p.apply("is null", at, left)
	} else {
		negated = p.has("not")
		if test = p.membership(left, at); test == left && negated {
			p.expected(`"in" or "between"`)
		}
	}
	if negated {
		return p.apply("not", at, test)
	}
	return test
}

func (p *parser) membership(left *syntax, at int) *syntax {
	switch {
	case p.has("between"):
		low := p.joined()
		p.need("and")
		return p.apply("between", at, left, low, p.joined())
	case !p.has("in"):
		return left
	case p.has("("):
		node := p.apply("in", at, append([]*syntax{left}, p.arguments()...)...)
		node.kind = memberSyntax
		return node
	default:
		list := p.primary()
		if list.kind != promptSyntax && list.qualifier == "" {
			p.fail(errorAt(list.at, `"in" takes values in brackets, a :prompt or user.ATTRIBUTE`))
		}
		node := p.apply("in", at, left, list)
		node.kind = memberSyntax
		return node
	}
}

func (p *parser) chain(operand func() *syntax, operators ...string) *syntax {
	for left := operand(); ; {
		op, ok := p.take(operators...)
		if !ok {
			return left
		}
		left = p.apply(op.text, op.at, left, operand())
	}
}

// joined reads a || b || c as one concat.
func (p *parser) joined() *syntax { return p.series("||", "concat", p.sum) }

func (p *parser) sum() *syntax     { return p.chain(p.product, "+", "-") }
func (p *parser) product() *syntax { return p.chain(p.signed, "*", "/") }

func (p *parser) signed() *syntax {
	minus, ok := p.take("-")
	if !ok {
		return p.primary()
	}
	if p.tokens[0].kind == numberToken {
		return numberLiteral("-"+p.next().text, minus.at)
	}
	return p.apply("negate", minus.at, p.nested(p.signed))
}
