package content

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// membersOf reads the keys of a JSON object, in their order.
func membersOf(document json.RawMessage) (keys members, err error) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		var next member
		var key json.Token
		if key, err = decoder.Token(); err == nil {
			next.key, _ = key.(string)
			err = decoder.Decode(&next.value)
		}
		keys = append(keys, next)
	}
	return keys, err
}

// yaml writes what readYAML reads back the same. The library's own encoder would round long numbers.
func (m members) yaml() []byte { return []byte(strings.Join(m.yamlLines(), "\n") + "\n") }

func (m members) yamlLines() (lines []string) {
	for _, x := range m {
		value, nested := yamlLines(x.value)
		if key := yamlText(x.key) + ":"; nested {
			lines = append(lines, key)
		} else {
			lines, value = append(lines, key+" "+value[0]), value[1:]
		}
		lines = append(lines, indented(value)...)
	}
	return lines
}

// yamlLines writes a value that is known to be JSON. A nested one cannot start on the line of its key.
func yamlLines(value json.RawMessage) (lines []string, nested bool) {
	var text string
	var list []json.RawMessage
	switch value[0] {
	case '"':
		_ = json.Unmarshal(value, &text)
		return yamlParagraph(text), false
	case '{':
		keys, _ := membersOf(value)
		lines = keys.yamlLines()
	case '[':
		_ = json.Unmarshal(value, &list)
		for _, element := range list {
			inner, _ := yamlLines(element)
			lines = append(append(lines, "- "+inner[0]), indented(inner[1:])...)
		}
	}
	if len(lines) == 0 {
		return []string{string(value)}, false
	}
	return lines, true
}

func indented(lines []string) []string {
	for i, line := range lines {
		if line != "" {
			lines[i] = "  " + line
		}
	}
	return lines
}

var (
	plainText = regexp.MustCompile(`^(\.\./|[\pL/_])[\pL\pN_./()*+=<>!' -]*$`)
	// Lines of printable text, of which the first is not indented and none ends in a space.
	paragraph = regexp.MustCompile(`^[^\pC\pZ]([^\pC\p{Zl}\p{Zp}]*[^\pC\pZ])?(\n+[^\pC\p{Zl}\p{Zp}]*[^\pC\pZ])+\n?$`)
)

func yamlParagraph(text string) []string {
	if !paragraph.MatchString(text) {
		return []string{yamlText(text)}
	}
	style := "|-"
	if strings.HasSuffix(text, "\n") {
		style = "|"
	}
	return append([]string{style}, strings.Split(strings.TrimSuffix(text, "\n"), "\n")...)
}

func yamlText(text string) string {
	special := slices.Contains([]string{"true", "false", "null"}, strings.ToLower(text))
	if plainText.MatchString(text) && !special && !strings.HasSuffix(text, " ") && !strings.Contains(text, "<<") {
		return text
	}
	return strconv.Quote(text) // Go's escapes are among YAML's
}
