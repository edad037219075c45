package api

import (
	"context"
	"io"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"almanac/handlers/web"
	"almanac/services/content"
	"almanac/services/store"
)

// maxTree is the size of the largest archive, which is room for several files of the largest size.
const maxTree = 8 * store.MaxUpload

type applyRequest struct {
	DryRun  bool `query:"dry_run" doc:"Check everything and change nothing"`
	archive io.Reader
}

// Resolve takes the body as a stream, where huma would read it into memory.
func (in *applyRequest) Resolve(ctx huma.Context) []error {
	r, w := humachi.Unwrap(ctx)
	web.AllowBody(w, r, maxTree)
	in.archive = r.Body
	return nil
}

type applyAnswer struct {
	Objects []content.Applied `json:"objects"`
}

func (h Handlers) treeApply(ctx context.Context, in *applyRequest) (*body[applyAnswer], error) {
	objects, err := h.Library.Apply(ctx, web.ActorOf(ctx), in.archive, in.DryRun)
	return &body[applyAnswer]{applyAnswer{objects}}, err
}
