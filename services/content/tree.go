package content

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/store"
)

// Limits on a tree.
const (
	maxTreeEntries = 50_000
	maxTreeYAML    = 64 << 20 // bytes, all files together
)

// fileKinds are the kinds of object that a file becomes by itself, with the extensions that say so.
var fileKinds = map[string][]string{
	"dataset": {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".parquet"},
	"image":   {".png", ".jpg", ".jpeg"},
}

func kindOfFile(name string) string {
	for kind, extensions := range fileKinds {
		if slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
			return kind
		}
	}
	return ""
}

// Ignored reports whether a file or folder of this name is clutter that editors and systems leave in a tree.
func Ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// tree is what a tar of objects holds.
type tree struct {
	objects map[string]*treeFile // by path key
	uploads map[string]string    // the keys of the files that are not YAML, by name
	skipped []string             // files that are neither objects nor claimed by one
}

// readTree reads a whole tar, and stores its data files as uploads.
func (l *Library) readTree(ctx context.Context, stream io.Reader) (*tree, error) {
	t := &tree{objects: map[string]*treeFile{}, uploads: map[string]string{}}
	archive := tar.NewReader(stream)
	for entries, yamlBytes := 0, int64(0); ; entries++ {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return t, t.claimUploads()
		}
		if err != nil {
			return nil, unreadable(err)
		}
		if isYAML(header.Name) {
			yamlBytes += min(header.Size, MaxDocument)
		}
		if entries >= maxTreeEntries || yamlBytes > maxTreeYAML {
			return nil, fault.New(fault.TooLarge, "a tree can have at most %d files and %d MB of YAML: apply it in parts",
				maxTreeEntries, maxTreeYAML>>20)
		}
		if err := l.readEntry(ctx, t, header, archive); err != nil {
			return nil, err
		}
	}
}

func (l *Library) readEntry(ctx context.Context, t *tree, header *tar.Header, body io.Reader) error {
	name := path.Clean(header.Name)
	switch {
	case !fs.ValidPath(name):
		return fault.New(fault.Invalid, "%q is not a name inside the tree", header.Name)
	case header.Typeflag == tar.TypeXGlobalHeader || slices.ContainsFunc(strings.Split(name, "/"), Ignored):
		return nil
	case header.Typeflag == tar.TypeDir:
		return t.add(&treeFile{name: name + "/", path: "/" + name, kind: Folder, implied: true})
	case header.Typeflag != tar.TypeReg || isSparse(header):
		return fault.New(fault.Invalid, "%s: only plain files and folders can be applied, not links, devices or sparse files", name)
	case header.Size > store.MaxUpload:
		return fault.Prefix(store.ErrTooLarge, "%s", name)
	case !isYAML(name):
		key, err := l.files.PutUpload(ctx, body)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return unreadable(err)
		}
		t.uploads[name] = key
		return fault.Prefix(err, "%s", name)
	case header.Size > MaxDocument:
		return fault.Prefix(errDocumentTooLarge, "%s", name)
	}
	source, err := io.ReadAll(body)
	if err != nil {
		return unreadable(err)
	}
	file := &treeFile{name: name}
	if err := file.parse(source); err != nil {
		return file.blame(err)
	}
	return t.add(file)
}

// isSparse reports whether the entry unpacks to more than was sent, and so escapes the limit on requests.
func isSparse(header *tar.Header) bool {
	return slices.ContainsFunc(sortedKeys(header.PAXRecords), func(key string) bool { return strings.HasPrefix(key, "GNU.sparse.") })
}

func unreadable(err error) error {
	return fault.New(fault.Invalid, "the tree did not arrive as a whole tar archive: %w", err)
}

func isYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// add puts an object in the tree, with the folders above it.
func (t *tree) add(file *treeFile) error {
	key := pathKey(file.path)
	other := t.objects[key]
	switch {
	case other == nil || other.implied && file.kind == Folder:
		t.objects[key] = file
	case file.implied && other.kind == Folder:
		return nil
	default:
		return fault.New(fault.Invalid, "%s and %s would both be %s: rename one, or name the data file in its dataset's `file`",
			other.name, file.name, file.path)
	}
	if folder := path.Dir(file.path); folder != "/" {
		err := t.add(&treeFile{name: folder[1:] + "/", path: folder, kind: Folder, implied: true})
		t.objects[pathKey(folder)].holdsMore = true
		return err
	}
	return nil
}

// claimUploads gives each object the file that it names, and makes an object of each data file or image that is left.
func (t *tree) claimUploads() error {
	names := sortedKeys(t.uploads)
	byKey := map[string]string{}
	for _, name := range names {
		byKey[pathKey(name)] = name
	}
	claimed := map[string]bool{}
	for _, key := range sortedKeys(t.objects) {
		file := t.objects[key]
		if file.claims == "" {
			continue
		}
		name := absolute(Object{Path: file.path}, file.claims)
		if name = strings.TrimPrefix(name, "/"); t.uploads[name] == "" {
			name = byKey[pathKey(name)]
		}
		if name == "" {
			return file.blame(fault.InField("file", "there is no file %q in the tree", file.claims))
		}
		file.upload, claimed[name] = t.uploads[name], true
	}
	for _, name := range names {
		switch {
		case claimed[name]:
		case kindOfFile(name) != "":
			bare := &treeFile{name: name, path: "/" + withoutExtension(name), kind: kindOfFile(name), upload: t.uploads[name], bare: true}
			if err := t.add(bare); err != nil {
				return err
			}
		default:
			t.skipped = append(t.skipped, name)
		}
	}
	return nil
}
