package source

import (
	"regexp"
	"strings"

	"almanac/services/fault"
)

// syntax is as much of a product's SQL as it takes to find what lies outside its literals and comments.
type syntax struct {
	quotes     string // the characters that open a name or a text; names are written with the first
	parameters string // the characters that start a parameter
	nested     bool   // comments nest
	mysql      bool   // backslashes escape, # starts a comment, -- needs a space, and /*! is code
	postgres   bool   // E'…' and $tag$…$tag$
}

func closerOf(opener byte) string { return strings.Replace(string(opener), "[", "]", 1) }

func (x syntax) quote(name string) string {
	closer := closerOf(x.quotes[0])
	return x.quotes[:1] + strings.ReplaceAll(name, closer, closer+closer) + closer
}

var dollarQuote = regexp.MustCompile(`^\$([A-Za-z_[:^ascii:]][\w[:^ascii:]]*)?\$`)

// check accepts one query that stays inside any parentheses put around it. It does not make a query harmless: the
// session's being read-only does.
func (x syntax) check(sql string, mayHaveParameters bool) error {
	depth, first := 0, ""
	for sql != "" {
		size, isComment := x.next(sql)
		if size < 0 {
			return fault.New(fault.Invalid, "the SQL has a quote or a comment that is not closed, or that databases read in different ways")
		}
		token := sql[:size]
		sql = sql[size:]
		switch {
		case isComment || token[0] <= ' ':
		case token == "(":
			depth++
		case token == ")" && depth == 0:
			return fault.New(fault.Invalid, "the SQL has a ) with no ( before it")
		case token == ")":
			depth--
		case token == ";":
			return fault.New(fault.Invalid, "the SQL must be a single SELECT; remove the semicolon and what follows it")
		case !mayHaveParameters && size == 1 && strings.Contains(x.parameters, token):
			return fault.New(fault.Invalid, "the SQL cannot have parameters; remove the %s", token)
		case first == "":
			first = strings.ToUpper(token)
		}
	}
	if first != "SELECT" && first != "WITH" && first != "VALUES" && first != "TABLE" {
		return fault.New(fault.Invalid, "the SQL must be a single SELECT")
	}
	if depth > 0 {
		return fault.New(fault.Invalid, "the SQL has a ( that is not closed")
	}
	return nil
}

// next measures the token that sql starts with. The size is -1 if its end cannot be told.
func (x syntax) next(sql string) (size int, isComment bool) {
	switch c := sql[0]; {
	case strings.HasPrefix(sql, "--") && (!x.mysql || len(sql) == 2 || sql[2] <= ' ') || x.mysql && c == '#':
		line, _, _ := strings.Cut(sql, "\n")
		if strings.Contains(strings.TrimRight(line, "\r"), "\r") { // ends the comment in some products
			return -1, true
		}
		return len(line), true
	case strings.HasPrefix(sql, "/*"):
		return x.comment(sql), true
	case strings.IndexByte(x.quotes, c) >= 0:
		return quoted(sql, 1, closerOf(c)[0], x.mysql && c != '`'), false
	case x.postgres && (strings.HasPrefix(sql, "E'") || strings.HasPrefix(sql, "e'")):
		return quoted(sql, 2, '\'', true), false
	case x.postgres && c == '$' && dollarQuote.MatchString(sql):
		tag := dollarQuote.FindString(sql)
		if end := strings.Index(sql[len(tag):], tag); end >= 0 {
			return end + 2*len(tag), false
		}
		return -1, false
	}
	for size < len(sql) && (inWord(sql[size]) || size > 0 && sql[size] == '$') {
		size++
	}
	return max(size, 1), false
}

func inWord(c byte) bool {
	return c == '_' || c >= 0x80 || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func quoted(sql string, start int, closer byte, backslashes bool) int {
	for i := start; i < len(sql); i++ {
		switch {
		case backslashes && sql[i] == '\\', sql[i] == closer && i+1 < len(sql) && sql[i+1] == closer:
			i++
		case sql[i] == closer:
			return i + 1
		}
	}
	return -1
}

func (x syntax) comment(sql string) int {
	if x.mysql && (strings.HasPrefix(sql, "/*!") || strings.HasPrefix(sql, "/*M!")) {
		return -1
	}
	for i, depth := 2, 1; i+1 < len(sql); i++ {
		switch pair := sql[i : i+2]; {
		case pair == "*/" && depth == 1:
			return i + 2
		case pair == "*/":
			i, depth = i+1, depth-1
		case pair == "/*" && x.nested:
			i, depth = i+1, depth+1
		}
	}
	return -1
}
