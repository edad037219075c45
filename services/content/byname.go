package content

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"almanac/services/fault"
)

// MarshalByName writes a list as a map from each item's name to the rest of it, in the list's order.
func MarshalByName[T any](items []T, name func(*T) *string) ([]byte, error) {
	members := make([]string, len(items))
	for i, item := range items {
		member := Encode(map[string]T{*name(&item): item})
		members[i] = string(member[1 : len(member)-1])
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// UnmarshalByName is the opposite of MarshalByName. Errors call an item by the noun. Settings that are not a map
// are taken as the value of the main key, if there is one.
func UnmarshalByName[T any](data []byte, noun, mainKey string, name func(*T) *string) (items []T, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != nil && open != json.Delim('{') {
		return nil, fault.New(fault.Invalid, "expected a map from each %s's name to its settings", noun)
	}
	for decoder.More() {
		key, _ := decoder.Token() // encoding/json has checked the syntax
		var item T
		var settings json.RawMessage
		if err = decoder.Decode(&settings); err == nil && mainKey != "" && settings[0] != '{' {
			settings = Encode(map[string]json.RawMessage{mainKey: settings})
		}
		if err := cmp.Or(err, Decode(settings, &item)); err != nil {
			return nil, fault.Prefix(err, "%s %s", noun, key)
		}
		*name(&item) = fmt.Sprint(key)
		items = append(items, item)
	}
	return items, nil
}

// Encode returns a Kind's own type as a document in canonical form. The type must hold nothing that JSON cannot.
func Encode(document any) json.RawMessage {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(document)
	return bytes.TrimSpace(encoded.Bytes())
}
