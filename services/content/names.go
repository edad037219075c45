package content

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"almanac/services/actor"
	"almanac/services/fault"
)

// Limits, in characters. The longest path must fit PostgreSQL's index at four bytes a character.
const (
	MaxName = 200
	maxPath = 600
)

// pathKey is the form in which paths are compared. Systems differ in how they compose accents in file names.
func pathKey(objectPath string) string {
	return actor.NameKey(norm.NFC.String(path.Clean("/" + objectPath)))
}

func forbiddenInName(r rune) bool { return r == '/' || r == utf8.RuneError || unicode.IsControl(r) }

// cleanName returns the name as it is stored, or says what is wrong with it.
func cleanName(name string) (string, error) {
	name = norm.NFC.String(strings.TrimSpace(name))
	switch {
	case name == "":
		return "", fault.InField("name", "give it a name")
	case strings.Contains(name, "/"):
		return "", fault.InField("name", "a name cannot contain /, which separates folders")
	case strings.ContainsFunc(name, forbiddenInName):
		return "", fault.InField("name", "a name cannot contain line breaks or other unprintable characters")
	case name == "." || name == "..":
		return "", fault.InField("name", "%q cannot be a name, because it stands for a folder in paths", name)
	case utf8.RuneCountInString(name) > MaxName:
		return "", fault.InField("name", "a name can have at most %d characters", MaxName)
	}
	return name, nil
}

func checkPathLength(characters int) error {
	if characters > maxPath {
		return fault.InField("name", "a path can have at most %d characters: use shorter names or fewer folders", maxPath)
	}
	return nil
}

// claimName returns the cleaned name if nothing in the folder has it, other than the object self.
func (r reader) claimName(ctx context.Context, folder Object, name, self string) (string, error) {
	name, err := cleanName(name)
	if err != nil {
		return "", err
	}
	objectPath := path.Join(folder.Path, name)
	if err := checkPathLength(utf8.RuneCountInString(objectPath)); err != nil {
		return "", err
	}
	holder, err := r.fetchPath(ctx, objectPath)
	if err == nil && holder.ID != "" && holder.ID != self {
		return "", nameTaken(name)
	}
	return name, err
}

// nameTaken returns a Conflict that belongs beside the name.
func nameTaken(name string) error {
	taken, _ := errors.AsType[*fault.Error](fault.InField("name", "the name %q is taken in this folder: choose another", name))
	taken.Kind = fault.Conflict
	return taken
}

// FreeName returns a valid name like the one given that nothing in the folder has: "Sales", or else "Sales 2".
func (l *Library) FreeName(ctx context.Context, a actor.Actor, parentID, name string) (string, error) {
	r := l.reader(a)
	folder, err := r.destination(ctx, parentID)
	if err != nil {
		return "", err
	}
	return r.freeName(ctx, folder, name)
}

func (r reader) freeName(ctx context.Context, folder Object, name string) (string, error) {
	name = strings.Map(func(r rune) rune {
		if forbiddenInName(r) {
			return '-'
		}
		return r
	}, norm.NFC.String(strings.TrimSpace(name)))
	if name == "" || name == "." || name == ".." {
		name = "Untitled"
	}
	for n, suffix := 2, ""; ; n, suffix = n+1, fmt.Sprintf(" %d", n) {
		free, err := r.claimName(ctx, folder, fmt.Sprintf("%.*s%s", MaxName-len(suffix), name, suffix), "")
		if !fault.Is(err, fault.Conflict) {
			return free, err
		}
	}
}

// childOf returns a new object in the folder, with what it inherits from there.
func childOf(folder Object, id, name, kind string) Object {
	return Object{
		ID: id, ParentID: folder.ID, Name: name, Path: path.Join(folder.Path, name), Kind: kind,
		Right: folder.Right, rulesID: folder.rulesID, ownerID: folder.ownerID,
	}
}

// IsWithin reports whether the object is the folder, or lies under it. Nothing lies under a folder in the bin.
func (o Object) IsWithin(folder Object) bool {
	return folder.binID == "" && strings.HasPrefix(pathKey(o.Path)+"/", pathKey(folder.Path)+"/")
}
