package content

import (
	"archive/tar"
	"context"
	"encoding/json"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"almanac/services/actor"
	"almanac/services/fault"
)

// exportedFile is YAML, or else an upload.
type exportedFile struct {
	name   string
	text   []byte
	upload string
}

type exporter struct {
	reader
	library *Library
	top     Object
	files   []exportedFile
	taken   map[string]bool // names in the tree, as path keys
}

// Export writes an object or a folder as the tar that Apply takes. The actor must be able to edit all that they see
// of it. A refusal comes before the first byte.
func (l *Library) Export(ctx context.Context, a actor.Actor, objectPath string, w io.Writer) error {
	top, err := l.Get(ctx, a, objectPath)
	if err != nil {
		return err
	}
	e := &exporter{reader: l.reader(a), library: l, top: top, taken: map[string]bool{}}
	objects, err := e.list(ctx, listing{
		need: View, where: "o.id IN (" + subtree + ") AND o.bin_id = ''", args: []any{top.ID}, tail: "ORDER BY o.path_key",
	})
	if err != nil {
		return err
	}
	// Personal folders belong to users, whom a tree cannot make.
	objects = slices.DeleteFunc(objects, func(o Object) bool { return o.ID == personalID || top.ID == RootID && o.ownerID != "" })
	for _, object := range objects {
		e.taken[pathKey(object.Path)] = object.Kind == Folder
	}
	for _, object := range objects {
		if err := e.add(ctx, object.ID); err != nil {
			return fault.Prefix(err, "%s", object.Path)
		}
	}
	archive := tar.NewWriter(w)
	for _, file := range e.files {
		if err := e.write(archive, file); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (e *exporter) add(ctx context.Context, id string) error {
	object, err := e.get(ctx, id, Edit)
	if err != nil {
		return err
	}
	name := object.Path + ".yaml"
	if object.Kind == Folder {
		name = path.Join(object.Path, "_folder.yaml")
	}
	if slices.ContainsFunc(strings.Split(name, "/"), Ignored) || object.Kind != Folder && strings.EqualFold(object.Name, "_folder") || e.taken[pathKey(name)] {
		return fault.New(fault.Invalid, "a tree of files cannot hold something of this name: rename it")
	}
	keys, err := e.document(ctx, object)
	if err != nil {
		return err
	}
	if i := keys.index("file"); i >= 0 && object.Upload != "" {
		var file string
		if err := json.Unmarshal(keys[i].value, &file); err != nil {
			return err
		}
		file = e.freeFileName(object, file)
		keys[i].value, e.files = jsonText(path.Base(file)), append(e.files, exportedFile{name: file, upload: object.Upload})
	}
	head := members{{"kind", jsonText(object.Kind)}}
	rules, err := e.ownRules(ctx, object)
	if rules != nil {
		var access members
		for _, group := range rules.Groups() {
			access = append(access, member{group, jsonText(rules[group].String())})
		}
		head = append(head, member{"access", access.json()})
	}
	e.files = append(e.files, exportedFile{name: name, text: append(head, keys...).yaml()})
	return err
}

// document has relative paths for what is exported with the object, so that the tree can be applied elsewhere too.
func (e *exporter) document(ctx context.Context, object Object) (members, error) {
	document, err := e.library.mapReferences(object, func(id string) (string, error) {
		target, err := e.fetchID(ctx, id)
		if err == nil && target.Right < View {
			err = fault.New(fault.Invalid, "it uses something that has been deleted, or that you may not see")
		}
		if err != nil || e.top.ID != RootID && !target.IsWithin(e.top) {
			return target.Path, err
		}
		relative, err := filepath.Rel(path.Dir(object.Path), target.Path)
		if strings.HasPrefix(relative, idPrefix) {
			relative = "./" + relative
		}
		return filepath.ToSlash(relative), err
	})
	if err != nil {
		return nil, err
	}
	return membersOf(document)
}

// freeFileName keeps an upload's name, unless another in the folder has it or Apply would not take it for data.
func (e *exporter) freeFileName(object Object, file string) string {
	folder, extension := path.Dir(object.Path), path.Ext(file)
	if isYAML(file) || Ignored("a"+extension) {
		file, extension = withoutExtension(file), ""
	}
	name := path.Join(folder, file)
	for n := 2; e.taken[pathKey(name)] || Ignored(path.Base(name)) || isYAML(name); n++ {
		name = path.Join(folder, object.Name+" "+strconv.Itoa(n)+extension)
	}
	e.taken[pathKey(name)] = true
	return name
}

func (e *exporter) write(archive *tar.Writer, file exportedFile) error {
	header := &tar.Header{Name: file.name[1:], Mode: 0o644, Size: int64(len(file.text))}
	var body io.Reader = strings.NewReader(string(file.text))
	if file.upload != "" {
		upload, err := os.Open(e.library.files.Path(file.upload))
		if err != nil {
			return err
		}
		defer upload.Close()
		info, err := upload.Stat()
		if err != nil {
			return err
		}
		body, header.Size = upload, info.Size()
	}
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err := io.Copy(archive, body)
	return err
}
