// Package demo installs a sample company: made-up data, a model of it, and finished reports.
package demo

import (
	"archive/tar"
	"bytes"
	"context"
	"embed"
	"encoding/csv"
	"io/fs"
	"maps"
	"slices"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
)

// Path is the folder that holds the demo.
const Path = "/Demo"

//go:embed all:tree
var embedded embed.FS

// Install adds the demo to the library, for everyone to view. It does nothing when its folder is there.
func Install(ctx context.Context, library *content.Library) error {
	if _, err := library.Get(ctx, actor.System, Path); !fault.Is(err, fault.NotFound) {
		return err
	}
	archive, err := tree()
	if err != nil {
		return err
	}
	_, err = library.Apply(ctx, actor.System, archive, false)
	return fault.Prefix(err, "installing the demo")
}

// tree returns a tar of the embedded objects and the generated data, which is the same every time.
func tree() (*bytes.Buffer, error) {
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	objects, err := fs.Sub(embedded, "tree")
	if err != nil {
		return nil, err
	}
	if err := archive.AddFS(objects); err != nil {
		return nil, err
	}
	files, err := generatedFiles()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := archive.WriteHeader(&tar.Header{Name: "Demo/Data/" + name, Mode: 0o644, Size: int64(len(files[name]))}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(files[name]); err != nil {
			return nil, err
		}
	}
	return &packed, archive.Close()
}

func generatedFiles() (files map[string][]byte, err error) {
	files = map[string][]byte{}
	for name, rows := range generate().datasets() {
		var file bytes.Buffer
		if err := csv.NewWriter(&file).WriteAll(rows); err != nil {
			return nil, err
		}
		files[name+".csv"] = file.Bytes()
	}
	files["Logo.png"], err = logo()
	return files, err
}
