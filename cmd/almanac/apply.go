package main

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strconv"
	"strings"

	"almanac/services/content"
)

// ApplyCmd creates or updates the objects of a folder tree.
type ApplyCmd struct {
	Client
	Dir    string `arg:"" type:"existingdir" help:"The tree: its folders, YAML files and data files mirror the library."`
	DryRun bool   `help:"Check everything and say what would change, but change nothing."`
}

// Run runs the command.
func (c *ApplyCmd) Run(ctx context.Context) error {
	root, err := os.OpenRoot(c.Dir) // so that no link leads out of the tree
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	body, archive := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := writeTree(archive, root.FS())
		archive.CloseWithError(err) // an error breaks off the request, so that nothing is applied
		written <- err
	}()
	var answer struct {
		Objects []content.Applied `json:"objects"`
	}
	err = c.call(ctx, http.MethodPost, "/apply?dry_run="+strconv.FormatBool(c.DryRun), "application/x-tar", body, &answer)
	_ = body.Close()
	if treeErr := <-written; !errors.Is(treeErr, io.ErrClosedPipe) { // closed means that the server answered early
		err = cmp.Or(treeErr, err)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Print(describeApplied(answer.Objects, c.DryRun))
	return err
}

func writeTree(w io.Writer, tree fs.FS) error {
	archive := tar.NewWriter(w)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case content.Ignored(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case content.Ignored(entry.Name()):
			return nil
		case err != nil:
			return err
		case entry.IsDir():
			return archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/"})
		}
		return writeFile(archive, tree, name)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

func writeFile(archive *tar.Writer, tree fs.FS, name string) error {
	info, err := fs.Stat(tree, name)
	if err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file, nor a link to a file inside the tree", name)
	}
	if extension := strings.ToLower(path.Ext(name)); extension == ".yaml" || extension == ".yml" {
		return writeYAML(archive, tree, name)
	}
	file, err := tree.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if err := archive.WriteHeader(&tar.Header{Name: name, Size: info.Size()}); err != nil {
		return err
	}
	if size, err := io.Copy(archive, file); errors.Is(err, tar.ErrWriteTooLong) || err == nil && size != info.Size() {
		return fmt.Errorf("%s changed while it was being sent: apply again", name)
	} else if err != nil {
		return err
	}
	return nil
}

// describeApplied has a line for each entry, and then the counts.
func describeApplied(objects []content.Applied, dryRun bool) string {
	var lines []string
	counts := map[string]int{}
	for _, object := range objects {
		counts[object.Action]++
		lines = append(lines, fmt.Sprintf("%-9s  %-8s %s", object.Action, cmp.Or(object.Kind, "file"), object.Path))
	}
	total := fmt.Sprintf("%d created, %d updated, %d unchanged", counts[content.Created], counts[content.Updated], counts[content.Unchanged])
	if counts[content.Skipped] > 0 {
		total += fmt.Sprintf(", %d skipped as neither YAML nor data", counts[content.Skipped])
	}
	if dryRun {
		total += " (a dry run: nothing was changed)"
	}
	return strings.Join(append(lines, total), "\n") + "\n"
}
