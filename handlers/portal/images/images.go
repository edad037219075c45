// Package images serves the library's images in the portal.
package images

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/picture"
	"almanac/services/store"
	"almanac/views/images"
	"almanac/views/library"
)

// Handlers serves images.
type Handlers struct {
	Library  *content.Library
	Pictures *picture.Service
}

// Routes adds the actions. An upload's {id} is the folder to add to, or the image to replace.
func (h Handlers) Routes(r chi.Router) {
	r.Get("/objects/{id}/image", web.HandleObject(h.Library, h.file))
	r.Get("/objects/{id}/upload-image", web.HandleObject(h.Library, h.uploadForm))
	r.Post("/objects/{id}/upload-image", web.HandleObject(h.Library, h.upload))
}

// Page serves an image's own page.
func (h Handlers) Page(w http.ResponseWriter, r *http.Request, object content.Object) error {
	return web.Render(w, r, http.StatusOK, images.Page(object))
}

func (h Handlers) file(w http.ResponseWriter, _ *http.Request, object content.Object) error {
	if object.Kind != picture.Kind {
		return fault.New(fault.NotFound, "%s is not an image", object.Name)
	}
	file, err := h.Pictures.Read(object.Upload)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", http.DetectContentType(file)) // PNG or JPEG, as saving has checked
	_, err = w.Write(file)
	return err
}

func (h Handlers) uploadForm(w http.ResponseWriter, r *http.Request, onto content.Object) error {
	return web.Render(w, r, http.StatusOK, images.Upload(onto, nil))
}

func (h Handlers) upload(w http.ResponseWriter, r *http.Request, onto content.Object) error {
	saved, err := h.receive(r, onto)
	if err != nil {
		return web.RenderForm(w, r, err, images.Upload(onto, err))
	}
	return web.Redirect(w, r, library.URL(saved))
}

func (h Handlers) receive(r *http.Request, onto content.Object) (content.Object, error) {
	errNoFile := fault.InField("logo", "choose a PNG or JPEG file")
	parts, err := r.MultipartReader()
	if err != nil {
		return content.Object{}, errNoFile
	}
	file, err := parts.NextPart()
	if err != nil || file.FileName() == "" || !store.IsText(file.FileName()) {
		return content.Object{}, errNoFile
	}
	return h.Pictures.Upload(r.Context(), web.Actor(r), onto, file.FileName(), file)
}
