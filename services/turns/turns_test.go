package turns

import (
	"context"
	"errors"
	"testing"
)

func TestAKeyAdmitsItsHoldersAndIsThenForgotten(t *testing.T) {
	keys := New(2)
	var releases []func()
	for _, key := range []string{"a", "a", "b"} {
		release, err := keys.Take(t.Context(), key)
		if err != nil {
			t.Fatal(err)
		}
		releases = append(releases, release)
	}
	gone, leave := context.WithCancel(t.Context())
	leave()
	if _, err := keys.Take(gone, "a"); !errors.Is(err, context.Canceled) {
		t.Errorf("a third holder got %v", err)
	}
	for _, release := range releases {
		release()
	}
	if len(keys.queues) > 0 {
		t.Errorf("%d queues are left", len(keys.queues))
	}
}
