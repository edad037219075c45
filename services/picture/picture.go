// Package picture keeps images in the library, for reports to print as logos.
package picture

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"path"
	"strings"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/render"
	"almanac/services/store"
)

// Kind is the name of images in the library.
const Kind = "image"

// Document is what the author of an image wrote.
type Document struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// File is the name of the uploaded file.
	File string `json:"file"`
}

// Service stores and reads images. It is also their content.Kind.
type Service struct {
	library *content.Library
	files   *store.Files
}

// New returns the service.
func New(library *content.Library, files *store.Files) *Service { return &Service{library, files} }

// MapReferences implements content.Kind. An image refers to no object.
func (s *Service) MapReferences(document json.RawMessage, _ func(string) (string, error)) (json.RawMessage, error) {
	return document, nil
}

// Prepare implements content.Kind.
func (s *Service) Prepare(_ context.Context, draft content.Draft) (content.Prepared, error) {
	var d Document
	if err := content.Decode(draft.Document, &d); err != nil {
		return content.Prepared{}, err
	}
	if draft.Upload == "" {
		return content.Prepared{}, fault.New(fault.Invalid, "an image needs a file")
	}
	file, err := s.Read(draft.Upload)
	if err != nil {
		return content.Prepared{}, err
	}
	return content.Prepared{Document: content.Encode(d)}, render.CheckLogo(file)
}

// Read returns the file of an image, given its Upload. Of one that is too large it reads only enough to tell.
func (s *Service) Read(upload string) ([]byte, error) {
	file, err := os.Open(s.files.Path(upload))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, render.MaxLogoBytes+1))
}

// Upload adds an image to a folder, named after its file, or makes the file the next version of an image.
func (s *Service) Upload(ctx context.Context, who actor.Actor, onto content.Object, name string, file io.Reader) (_ content.Object, err error) {
	var d Document
	change := content.Change{ParentID: onto.ID, Name: strings.TrimSuffix(name, path.Ext(name)), Kind: Kind}
	if onto.Kind == Kind {
		change, err = content.Change{ID: onto.ID, BaseVersion: onto.Version}, content.Decode(onto.Document, &d)
	}
	if err = cmp.Or(who.MayChange(), onto.Need(content.Edit), err); err != nil {
		return content.Object{}, err
	}
	if change.Upload, err = s.files.PutUpload(ctx, io.LimitReader(file, render.MaxLogoBytes+1)); err != nil {
		return content.Object{}, err
	}
	d.File = name
	change.Document = content.Encode(d)
	return s.library.Save(ctx, who, change)
}
