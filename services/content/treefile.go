package content

import (
	"encoding/json"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"almanac/services/fault"
)

// treeFile is one object as a tree gives it.
type treeFile struct {
	name string // in the tree
	path string // in the library
	kind string

	implied   bool // a folder with no _folder.yaml
	holdsMore bool // a folder with objects of the tree in it
	bare      bool // a data file with no YAML

	document  json.RawMessage
	rules     Rules
	claims    string // the data file that the document names
	upload    string
	positions []position
}

// parse reads a YAML file. The keys kind and access are the library's; the rest are the document.
func (f *treeFile) parse(source []byte) error {
	keys, positions, err := readYAML(source)
	if err != nil {
		return err
	}
	f.positions, f.path = positions, "/"+withoutExtension(f.name)
	var head struct {
		Kind   string            `json:"kind"`
		Access map[string]string `json:"access"`
	}
	var ours members
	for _, key := range []string{"kind", "access"} {
		if value := keys.take(key); string(value) == "null" {
			return fault.InField(key, "%s has no value: give it one, or leave the key out", key)
		} else if value != nil {
			ours = append(ours, member{key, value})
		}
	}
	if err := Decode(ours.json(), &head); err != nil {
		return err
	}
	if err := f.setKind(head.Kind); err != nil {
		return err
	}
	if head.Access != nil {
		f.rules = Rules{}
	}
	for _, group := range sortedKeys(head.Access) {
		if f.rules[group], err = ParseRight(head.Access[group]); err != nil {
			return fault.InField("access."+group, "access of %s: %w", group, err)
		}
	}
	// The object keeps only the file's name. A value that is not text is left for its kind to refuse.
	if i := keys.index("file"); i >= 0 && fileKinds[f.kind] != nil && json.Unmarshal(keys[i].value, &f.claims) == nil && f.claims != "" {
		keys[i].value = jsonText(path.Base(f.claims))
	}
	f.document = keys.json()
	return nil
}

func (f *treeFile) setKind(kind string) error {
	describesFolder := strings.EqualFold(path.Base(f.path), "_folder")
	switch {
	case describesFolder && (kind == Folder || kind == ""):
		f.path, kind = path.Dir(f.path), Folder
	case describesFolder:
		return fault.InField("kind", "this file describes its folder, so its kind must be folder")
	case kind == Folder:
		return fault.InField("kind", "a folder is described by a file named _folder.yaml inside it")
	case kind == "":
		return fault.New(fault.Invalid, "say what it is with a line such as `kind: report`")
	}
	f.kind = kind
	return nil
}

// blame names the file in an error and, where only one fits, the line. A nil file leaves the error as it is.
func (f *treeFile) blame(err error) error {
	if f == nil || err == nil {
		return err
	}
	if line := f.lineOf(err); line > 0 {
		err = fault.Prefix(err, "line %d", line)
	}
	return fault.Prefix(err, "%s", f.name)
}

var listIndex = regexp.MustCompile(`\.\d+\b`)

func (f *treeFile) lineOf(err error) int {
	field := strings.NewReplacer("[", ".", "]", "").Replace(fault.FieldOf(err))
	missing, isReference := errors.AsType[*missingReference](err)
	line := 0
	for _, p := range f.positions {
		fits := field != "" && (strings.HasSuffix("."+p.path, "."+field) ||
			strings.HasSuffix("."+listIndex.ReplaceAllString(p.path, ""), "."+field))
		if isReference {
			fits = p.text == missing.reference
		}
		if fits && line != 0 && line != p.line {
			return 0
		}
		if fits {
			line = p.line
		}
	}
	return line
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
