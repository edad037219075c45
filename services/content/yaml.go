package content

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"almanac/services/fault"
)

// Limits on a YAML file. The parser's time grows with the square of each.
const (
	maxNesting = 64
	maxKeys    = 10_000
)

// member is a key and its value as JSON.
type member struct {
	key   string
	value json.RawMessage
}

// members is a JSON object that keeps its keys in the order in which they were written.
type members []member

func (m members) index(key string) int {
	return slices.IndexFunc(m, func(x member) bool { return x.key == key })
}

// take removes a key, and returns its value or nil.
func (m *members) take(key string) json.RawMessage {
	i := m.index(key)
	if i < 0 {
		return nil
	}
	value := (*m)[i].value
	*m = slices.Delete(*m, i, i+1)
	return value
}

func (m members) json() json.RawMessage {
	parts := make([][]byte, len(m))
	for i, x := range m {
		parts[i] = slices.Concat(jsonText(x.key), []byte(":"), x.value)
	}
	return enclose('{', parts, '}')
}

func enclose(open byte, parts [][]byte, end byte) json.RawMessage {
	return slices.Concat([]byte{open}, bytes.Join(parts, []byte(",")), []byte{end})
}

func jsonText(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // text always encodes
	return quoted
}

// position says where a key or an element of a list was written.
type position struct {
	path string // such as blocks.0.type
	text string // the value, if it is text
	line int
}

// yamlReader turns YAML into JSON from its syntax tree. The library's own decoder would round long numbers,
// read 00420 as octal, expand aliases without limit and forget the lines.
type yamlReader struct {
	anchors   map[string]json.RawMessage
	aliased   int // bytes
	positions []position
}

// readYAML returns the top-level keys of a file, and where everything in it was written.
func readYAML(source []byte) (members, []position, error) {
	if !utf8.Valid(source) {
		return nil, nil, fault.New(fault.Invalid, "the file is not UTF-8 text: save it as UTF-8")
	}
	tokens := lexer.Tokenize(strings.ReplaceAll(strings.TrimPrefix(string(source), "\uFEFF"), "\r\n", "\n"))
	if err := checkLimits(tokens); err != nil {
		return nil, nil, err
	}
	file, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return nil, nil, errorAt(syntax.GetToken(), "%s", syntax.GetMessage())
	} else if err != nil {
		return nil, nil, fault.New(fault.Invalid, "%w", err)
	}
	documents := slices.DeleteFunc(file.Docs, func(d *ast.DocumentNode) bool { return d.Body == nil || d.Body.Type() == ast.DirectiveType })
	if len(documents) == 0 {
		return nil, nil, nil
	}
	if len(documents) > 1 {
		return nil, nil, errorAt(documents[1].Body.GetToken(), "a second document starts here: give each object a file of its own")
	}
	top, ok := documents[0].Body.(ast.MapNode)
	if !ok {
		return nil, nil, errorAt(documents[0].Body.GetToken(), "expected keys with values, such as `kind: report`")
	}
	y := yamlReader{anchors: map[string]json.RawMessage{}}
	keys, err := y.mapping(top, "")
	return keys, y.positions, err
}

func checkLimits(tokens token.Tokens) error {
	var brackets, onLine, line, keys int
	for _, t := range tokens {
		if t.Position.Line != line {
			onLine, line = 0, t.Position.Line
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
			onLine++
		case token.MappingValueType:
			keys++
		default:
		}
		if keys > maxKeys {
			return errorAt(t, "a file can have at most %d keys", maxKeys)
		}
		if brackets+onLine > maxNesting {
			return errorAt(t, "lists and maps can be nested at most %d deep", maxNesting)
		}
	}
	return nil
}

func errorAt(t *token.Token, format string, args ...any) error {
	return fault.Prefix(fault.New(fault.Invalid, format, args...), "line %d", t.Position.Line)
}

func (y *yamlReader) value(node ast.Node, path string) (json.RawMessage, error) {
	switch n := node.(type) {
	case ast.MapNode:
		keys, err := y.mapping(n, path+".")
		return keys.json(), err
	case *ast.SequenceNode:
		return y.sequence(n, path+".")
	case *ast.AnchorNode:
		value, err := y.value(n.Value, path)
		y.anchors[n.Name.GetToken().Value] = value
		return value, err
	case *ast.AliasNode:
		value, ok := y.anchors[n.Value.GetToken().Value]
		if !ok {
			return nil, errorAt(n.GetToken(), "there is no anchor &%s before this", n.Value.GetToken().Value)
		}
		if y.aliased += len(value); y.aliased > MaxDocument {
			return nil, errDocumentTooLarge
		}
		return value, nil
	case *ast.TagNode:
		return nil, errorAt(n.GetToken(), "tags such as %s are not supported: put text in quotes", n.GetToken().Value)
	case *ast.NullNode:
		return json.RawMessage("null"), nil
	case *ast.BoolNode:
		return json.RawMessage(strconv.FormatBool(n.Value)), nil
	case *ast.LiteralNode:
		return jsonText(n.Value.Value), nil
	case *ast.StringNode:
		if n.Token.Type != token.StringType { // in quotes
			return jsonText(n.Value), nil
		}
	}
	// A number keeps its digits. What JSON would not call one, such as 00420, is text.
	written := node.GetToken().Value
	if strings.IndexAny(written, "-0123456789") == 0 && json.Valid([]byte(written)) {
		return json.RawMessage(written), nil
	}
	return jsonText(written), nil
}

func (y *yamlReader) sequence(node *ast.SequenceNode, prefix string) (_ json.RawMessage, err error) {
	parts := make([][]byte, len(node.Values))
	for i, element := range node.Values {
		path := prefix + strconv.Itoa(i)
		y.positions = append(y.positions, position{path, element.GetToken().Value, element.GetToken().Position.Line})
		if parts[i], err = y.value(element, path); err != nil {
			return nil, err
		}
	}
	return enclose('[', parts, ']'), nil
}

func (y *yamlReader) mapping(node ast.MapNode, prefix string) (members, error) {
	var keys members
	for pairs := node.MapRange(); pairs.Next(); {
		key := pairs.Key().GetToken()
		switch pairs.Key().(type) {
		case *ast.MergeKeyNode:
			return nil, errorAt(key, "merging with << is not supported: repeat the keys, or use an alias for the whole value")
		case *ast.MappingKeyNode, *ast.AnchorNode, *ast.AliasNode, *ast.TagNode:
			return nil, errorAt(key, "a key must be plain text")
		}
		y.positions = append(y.positions, position{prefix + key.Value, pairs.Value().GetToken().Value, key.Position.Line})
		value, err := y.value(pairs.Value(), prefix+key.Value)
		if err != nil {
			return nil, err
		}
		keys = append(keys, member{key.Value, value})
	}
	return keys, nil
}
