package main

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
)

// ExportCmd writes an object or a folder as a tree of files.
type ExportCmd struct {
	Client
	Path string `arg:"" help:"The object's or folder's path in the library."`
	Dir  string `arg:"" type:"path" help:"Where the tree goes. Files of the same names are replaced, and others stay."`
}

// Run runs the command.
func (c *ExportCmd) Run(ctx context.Context) error {
	body, err := c.send(ctx, http.MethodGet, "/export?path="+url.QueryEscape(c.Path), "", nil)
	if err != nil {
		return err
	}
	defer body.Close()
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(c.Dir) // so that no name leads out of it
	if err != nil {
		return err
	}
	defer root.Close()
	for archive := tar.NewReader(body); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = unpack(root, header.Name, archive)
		}
		if err != nil {
			return fmt.Errorf("the export is not whole: %w", err)
		}
		fmt.Println(header.Name)
	}
}

// unpack replaces a file only with a whole one.
func unpack(root *os.Root, name string, body io.Reader) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	partial := path.Join(path.Dir(name), ".almanac-export") // a name that apply ignores
	file, err := root.Create(partial)
	if err != nil {
		return err
	}
	defer func() { _ = root.Remove(partial) }() // already gone once renamed
	_, err = io.Copy(file, body)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return root.Rename(partial, name)
}
