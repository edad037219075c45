package formula

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

const (
	endToken    tokenKind = iota
	wordToken             // a keyword, a function or a name
	quotedToken           // "a name"
	textToken             // 'text'
	numberToken
	symbolToken
)

type token struct {
	kind tokenKind
	text string // without its quotes
	at   int    // in characters, from 1
}

var (
	wordPattern   = regexp.MustCompile(`^[\pL_][\pL\pM\pN_]*`)
	numberPattern = regexp.MustCompile(`^(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?`)
	symbolPattern = regexp.MustCompile(`^(<=|>=|!=|<>|\|\||[-+*/=<>(),.:])`)
	textPattern   = regexp.MustCompile(`^'([^']|'')*'`)
	quotedPattern = regexp.MustCompile(`^"([^"]|"")*"`)
)

var patterns = []struct {
	kind    tokenKind
	pattern *regexp.Regexp
}{{wordToken, wordPattern}, {numberToken, numberPattern}, {symbolToken, symbolPattern}, {textToken, textPattern}, {quotedToken, quotedPattern}}

func lex(source string) ([]token, error) {
	var tokens []token
	for at := 1; ; {
		rest := strings.TrimLeftFunc(source, unicode.IsSpace)
		at += utf8.RuneCountInString(source[:len(source)-len(rest)])
		if rest == "" {
			return append(tokens, token{kind: endToken, at: at}), nil
		}
		next, raw := firstToken(rest)
		if raw == "" {
			return nil, unreadable(rest, at)
		}
		next.at = at
		tokens = append(tokens, next)
		source, at = rest[len(raw):], at+utf8.RuneCountInString(raw)
	}
}

func firstToken(source string) (next token, raw string) {
	for _, candidate := range patterns {
		if raw = candidate.pattern.FindString(source); raw == "" {
			continue
		}
		next = token{kind: candidate.kind, text: raw}
		if quote := raw[:1]; next.kind == textToken || next.kind == quotedToken {
			next.text = strings.ReplaceAll(raw[1:len(raw)-1], quote+quote, quote)
		}
		break
	}
	return next, raw
}

func unreadable(rest string, at int) error {
	switch char, _ := utf8.DecodeRuneInString(rest); char {
	case '\'', '"':
		return errorAt(at, "this quote is never closed")
	case '‘', '’', '“', '”':
		return errorAt(at, `%c is a curly quote; write text as 'text' and names as "a name"`, char)
	default:
		return errorAt(at, "%q has no meaning in a formula", char)
	}
}

// QuoteName returns a name as it is written in a formula.
func QuoteName(name string) string {
	if name != "" && wordPattern.FindString(name) == name && !isKeyword(name) {
		return name
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// QuoteText returns text as it is written in a formula.
func QuoteText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
