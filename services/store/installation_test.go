package store_test

import (
	"strings"
	"testing"

	"almanac/services/store/storetest"
)

func TestStorageWithFilesBelongsToOneDatabase(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s storetest.Stores) {
		other := storetest.Local(t).DB
		if err := s.Files.Claim(t.Context(), other); err != nil {
			t.Fatal(err)
		}
		if err := s.Files.Claim(t.Context(), s.DB); err != nil {
			t.Fatal("empty storage was not taken over:", err)
		}
		if _, err := s.Files.PutUpload(t.Context(), strings.NewReader("a,b")); err != nil {
			t.Fatal(err)
		}
		if err := s.Files.Claim(t.Context(), other); err == nil || !strings.Contains(err.Error(), "belong to another database") {
			t.Error("another database got", err)
		}
		if err := s.Files.Claim(t.Context(), s.DB); err != nil {
			t.Error("its own database got", err)
		}
	})
}
