package main

import (
	"archive/tar"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"

	"almanac/services/source"
)

func writeYAML(archive *tar.Writer, tree fs.FS, name string) error {
	written, err := fs.ReadFile(tree, name)
	if err != nil {
		return err
	}
	text, err := fillConnection(string(written), os.LookupEnv)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if err := archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(text))}); err != nil {
		return err
	}
	_, err = archive.Write([]byte(text))
	return err
}

var placeholder = regexp.MustCompile(`\$\{(\w+)\}`)

// fillConnection fills in each ${NAME} of a connection's url and passwords. Every line keeps its number, and any
// other file is left as it is, for the server to judge.
func fillConnection(text string, lookup func(string) (string, bool)) (string, error) {
	var head struct{ Kind string }
	plain := strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	if !placeholder.MatchString(text) || yaml.Unmarshal([]byte(plain), &head) != nil || head.Kind != source.Kind {
		return text, nil
	}
	lines, tokens := strings.Split(plain, "\n"), lexer.Tokenize(plain)
	for i := 2; i < len(tokens); i++ {
		key, value := tokens[i-2].Value, tokens[i]
		if key != "url" && key != "password" || tokens[i-1].Value != ":" || !placeholder.MatchString(value.Value) {
			continue
		}
		filled, err := fill(value.Value, key == "url", lookup)
		if err != nil {
			return "", fmt.Errorf("line %d: %w", value.Position.Line, err)
		}
		quoted, _ := json.Marshal(filled) // text always encodes, and YAML reads JSON
		line := &lines[value.Position.Line-1]
		*line = strings.Replace(*line, strings.TrimSpace(value.Origin), string(quoted), 1)
	}
	return strings.Join(lines, "\n"), nil
}

// fill escapes what goes between a url's :// and @, so that a password there can hold anything.
func fill(template string, isURL bool, lookup func(string) (string, bool)) (string, error) {
	var filled strings.Builder
	done := 0
	for _, match := range placeholder.FindAllStringSubmatchIndex(template, -1) {
		name := template[match[2]:match[3]]
		value, ok := lookup(name)
		if !ok {
			return "", fmt.Errorf("the environment variable %s is not set", name)
		}
		if isURL && strings.Contains(template[:match[0]], "://") && strings.Contains(template[match[1]:], "@") {
			value = url.User(value).String()
		}
		filled.WriteString(template[done:match[0]] + value)
		done = match[1]
	}
	return filled.String() + template[done:], nil
}
