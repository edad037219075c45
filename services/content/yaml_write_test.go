package content

import (
	"bytes"
	"encoding/json"
	"testing"

	"pgregory.net/rapid"
)

func TestWrittenYAMLReadsBackTheSame(t *testing.T) {
	awkward := rapid.SampledFrom([]string{
		"a", "b c", " ", "\n", "\n\n", "\t", "\r", ": ", " #", "#", "- ", "-", "'", `"`, `\`, "null", "No", "007", "1e3", "é", "😀", "\u2028",
		"\x00", "---", "...", "../", "*", "&", "!", "|", ">", "<<", "{", "[", ",", "%", "/", "=", "(", "_", "1", ".",
	})
	text := rapid.Custom(func(t *rapid.T) (joined string) {
		for _, piece := range rapid.SliceOfN(awkward, 0, 6).Draw(t, "pieces") {
			joined += piece
		}
		return joined
	})
	value := rapid.OneOf(text.AsAny(), rapid.SampledFrom([]any{nil, true, json.Number("12345678901234567890.10"), json.Number("-1")}))
	for range 2 {
		value = rapid.OneOf(value, rapid.SliceOfN(value, 0, 3).AsAny(), rapid.MapOfN(text, value, 0, 3).AsAny())
	}
	rapid.Check(t, func(t *rapid.T) {
		document, _ := json.Marshal(rapid.MapOfN(text, value, 1, 4).Draw(t, "document"))
		keys, _ := membersOf(document)
		read, _, err := readYAML(keys.yaml())
		if err != nil || !bytes.Equal(read.json(), document) {
			t.Fatalf("%s\nwas written as\n%s\nand read as\n%s, %v", document, keys.yaml(), read.json(), err)
		}
	})
}
