package content

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strconv"
	"strings"

	"almanac/services/fault"
)

// Decode reads a JSON document into a Kind's own type. An unknown key is an error, and errors are in the terms of
// somebody who wrote YAML. An error's Field is the key at fault, by which apply finds its line.
func Decode(document json.RawMessage, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	err := decoder.Decode(into)
	if err == nil {
		if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
			return fault.New(fault.Invalid, "the document goes on after its end")
		}
		return nil
	}
	if fault.KindOf(err) != fault.Internal { // from a type that decodes itself
		return err
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok { // it has no type of its own
		key, _ := strconv.Unquote(quoted)
		return fault.InField(key, "unknown key %q", key)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return fault.New(fault.Invalid, "expected %s, not %s", describeType(wrong.Type), describeValue(wrong.Value))
		}
		return fault.InField(wrong.Field, "%s: expected %s, not %s", wrong.Field, describeType(wrong.Type), describeValue(wrong.Value))
	}
	return fault.New(fault.Invalid, "the document cannot be read: %w", err)
}

func describeType(t reflect.Type) string {
	zero := reflect.Zero(t)
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return describeType(t.Elem())
	case kind == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "text (put it in quotes)"
	case kind == reflect.Bool:
		return "true or false"
	case zero.CanInt() || zero.CanUint():
		return "a whole number"
	case zero.CanFloat():
		return "a number"
	case kind == reflect.Slice || kind == reflect.Array:
		return "a list"
	}
	return describeValue("object")
}

// describeValue rewords what encoding/json calls a value, such as "array" or "number 1.5".
func describeValue(value string) string {
	words := map[string]string{"string": "text", "bool": "true or false", "array": "a list", "object": "keys with values", "number": "a number"}
	if described, ok := words[value]; ok {
		return described
	}
	return strings.TrimPrefix(value, "number ")
}
