package picture_test

import (
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/picture"
	"almanac/services/store/storetest"
)

func TestViewingAsAnotherUserStoresNoFile(t *testing.T) {
	stores := storetest.Local(t)
	library := content.New(stores.DB, stores.Files)
	root, err := library.Get(t.Context(), actor.System, "/")
	if err != nil {
		t.Fatal(err)
	}
	viewed, file := actor.System, strings.NewReader("an image")
	viewed.ViewedBy = &actor.Actor{ID: "admin"}
	_, err = picture.New(library, stores.Files).Upload(t.Context(), viewed, root, "logo.png", file)
	if !fault.Is(err, fault.Forbidden) || int64(file.Len()) != file.Size() {
		t.Errorf("got %v, with %d bytes unread", err, file.Len())
	}
}
