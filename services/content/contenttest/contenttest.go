// Package contenttest has small kinds of object, so that the library can be tested without an engine.
package contenttest

import (
	"archive/tar"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/store"
	"almanac/services/store/storetest"
)

// Document is that of both kinds. A dataset's columns are its file's first line.
// A report offers the columns of its source, and needs the source to have those that it names.
type Document struct {
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	File        string          `json:"file,omitempty"`
	Source      string          `json:"source,omitempty"`
	Needs       []string        `json:"needs,omitempty"`
	Extra       json.RawMessage `json:"extra,omitempty"`
}

// Kind is a content.Kind whose State is a list of columns.
type Kind struct {
	files *store.Files
	// OnPrepare, if set, is called at the start of each Prepare.
	OnPrepare func(content.Draft)
}

// New returns a library that knows the kinds dataset and report.
func New(s storetest.Stores) (*content.Library, *Kind) {
	library, kind := content.New(s.DB, s.Files), &Kind{files: s.Files}
	library.Register("dataset", kind)
	library.Register("report", kind)
	return library, kind
}

// MapReferences implements content.Kind.
func (k *Kind) MapReferences(document json.RawMessage, to func(string) (string, error)) (json.RawMessage, error) {
	var d Document
	err := content.Decode(document, &d)
	if err == nil && d.Source != "" {
		d.Source, err = to(d.Source)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(d)
}

// Prepare implements content.Kind.
func (k *Kind) Prepare(_ context.Context, draft content.Draft) (content.Prepared, error) {
	if k.OnPrepare != nil {
		k.OnPrepare(draft)
	}
	var d Document
	if err := content.Decode(draft.Document, &d); err != nil {
		return content.Prepared{}, err
	}
	prepared := content.Prepared{Document: draft.Document, State: draft.Referenced[d.Source].State}
	if draft.Upload != "" {
		data, err := os.ReadFile(k.files.Path(draft.Upload))
		if err != nil {
			return content.Prepared{}, err
		}
		header, _, _ := strings.Cut(string(data), "\n")
		prepared.State, _ = json.Marshal(strings.Split(header, ",")) // text always encodes
		prepared.Files = []string{store.DataArea + "/" + header}
	}
	for _, column := range d.Needs {
		if !bytes.Contains(prepared.State, []byte(`"`+column+`"`)) {
			return content.Prepared{}, fault.New(fault.Invalid, "there is no column %q", column)
		}
	}
	return prepared, nil
}

// User returns an actor in those groups, whose id and name are the same.
func User(name string, groups ...string) actor.Actor {
	return actor.Actor{ID: name, Name: name, Groups: append(groups, actor.Everyone)}
}

// Tar returns an archive of the files, which are given by name. A name that ends in a slash is a folder.
func Tar(t testing.TB, files map[string]string) io.Reader {
	t.Helper()
	var stream bytes.Buffer
	archive := tar.NewWriter(&stream)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		err := archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))})
		if err == nil {
			_, err = io.WriteString(archive, files[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return &stream
}
