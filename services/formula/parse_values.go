package formula

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/table"
)

func numberLiteral(text string, at int) *syntax {
	node := &syntax{kind: literalSyntax, at: at, text: text, literalType: table.Decimal}
	if strings.ContainsAny(text, "eE") {
		node.literalType = table.Float
	}
	return node
}

func (p *parser) primary() *syntax {
	first := p.tokens[0]
	word := strings.ToLower(first.text)
	switch {
	case p.has("("):
		inner := p.nested(p.formula)
		p.need(")")
		return inner
	case p.has(":"):
		return &syntax{kind: promptSyntax, at: first.at, text: p.name()}
	case p.has("null"):
		return &syntax{kind: literalSyntax, at: first.at}
	case p.has("true"), p.has("false"):
		return &syntax{kind: literalSyntax, at: first.at, text: word, literalType: table.Boolean}
	case first.kind == numberToken:
		return numberLiteral(p.next().text, first.at)
	case first.kind == textToken:
		return &syntax{kind: literalSyntax, at: first.at, text: p.next().text, literalType: table.Text}
	}
	node := &syntax{kind: nameSyntax, at: first.at, text: p.name(), quoted: first.kind == quotedToken}
	switch t := table.Type(word); {
	case first.kind == wordToken && p.tokens[0].kind == textToken && (t.HasDate() || t == table.Time):
		return &syntax{kind: literalSyntax, at: first.at, text: p.next().text, literalType: t}
	case first.kind == wordToken && word == "case" && p.startsValue():
		return p.nested(func() *syntax { return p.cases(first.at) })
	case first.kind == wordToken && p.has("("):
		return p.call(word, first)
	case p.has("."):
		node.qualifier, node.text = node.text, p.name()
	}
	return node
}

func (p *parser) name() string {
	if first := p.tokens[0]; first.kind != quotedToken && (first.kind != wordToken || isKeyword(first.text)) {
		p.expected("a name or a value")
	}
	return p.next().text
}

// arguments reads up to and including a closing bracket.
func (p *parser) arguments() (args []*syntax) {
	if p.has(")") {
		return nil
	}
	for more := true; more; more = p.has(",") {
		args = append(args, p.nested(p.formula))
	}
	p.need(")")
	return args
}

// call reads a function's arguments. sum(x where test) is another way to write sum(x) where test.
func (p *parser) call(function string, name token) *syntax {
	if _, ok := functions[function]; !ok {
		p.fail(errorAt(name.at, "there is no function %q%s", name.text, Suggest(cmp.Or(elsewhere[function], function), Functions())))
	}
	args := p.arguments()
	for i, arg := range args {
		if functions[function].level == PerGroup && arg.kind == applySyntax && arg.text == whereOp {
			args[i] = arg.args[0]
			return p.apply(whereOp, arg.at, p.apply(function, name.at, args...), arg.args[1])
		}
	}
	return p.apply(function, name.at, args...)
}

// startsValue tells the keyword "case" from a column of that name, which an operator or the end would follow.
func (p *parser) startsValue() bool {
	switch next := p.tokens[0]; next.kind {
	case wordToken:
		return !slices.Contains([]string{"and", "or", "not", "in", "between", "is", whereOp, "then", "else", "end"}, strings.ToLower(next.text))
	case symbolToken:
		return next.text == "(" || next.text == ":"
	default:
		return next.kind != endToken
	}
}

// cases reads what follows "case", in either of SQL's forms.
func (p *parser) cases(at int) *syntax {
	var subject *syntax
	if !p.has("when") {
		subject = p.or()
		p.need("when")
	}
	var args []*syntax
	for more := true; more; more = p.has("when") {
		test := p.or()
		if subject != nil {
			test = p.apply("=", test.at, subject, test)
		}
		p.need("then")
		args = append(args, test, p.formula())
	}
	otherwise := &syntax{kind: literalSyntax, at: at}
	if p.has("else") {
		otherwise = p.formula()
	}
	p.need("end")
	return p.apply("case", at, append(args, otherwise)...)
}
