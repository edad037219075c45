package content

import (
	"encoding/json"
	"testing"

	"almanac/services/fault"
)

func FuzzReadYAML(f *testing.F) {
	for _, seed := range []string{"a: [1, {b: c}]\nd: &x |\n  e\nf: *x", "? a\n: b", "%YAML 1.2\n---\na: !!str 1", "a: {b, c: }", "<<: {a: 1}", "# only"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		keys, _, err := readYAML([]byte(source))
		if fault.Is(err, fault.Internal) || err == nil && !json.Valid(keys.json()) {
			t.Errorf("got %s, %v", keys.json(), err)
		}
	})
}
