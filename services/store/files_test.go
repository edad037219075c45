package store

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"almanac/services/fault"
)

func TestUploads(t *testing.T) {
	files, err := OpenFiles(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	put := func(text string) string {
		t.Helper()
		key, err := files.putUpload(t.Context(), strings.NewReader(text), 3)
		if stored, _ := os.ReadFile(files.Path(key)); err != nil || string(stored) != text {
			t.Fatalf("stored %q of %q: %v", stored, text, err)
		}
		return key
	}
	kept := put("abc")
	if kept != "uploads/ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Errorf("key %s is not the content's hash", kept)
	}
	if _, err := files.putUpload(t.Context(), strings.NewReader("abcd"), 3); !fault.Is(err, fault.TooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	if left, _ := os.ReadDir(files.Path(TempArea)); len(left) != 0 {
		t.Errorf("temporary files remain: %v", left)
	}
	if got := files.Path("../../outside"); got != filepath.Join(files.Root(), "outside") {
		t.Errorf("a key led to %s", got)
	}

	old, again := put("old"), put("new")
	for _, key := range []string{kept, old, again} {
		if err := os.Chtimes(files.Path(key), time.Time{}, time.Now().Add(-2*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	put("new")
	if err := files.Prune(UploadArea, time.Now().Add(-time.Hour), map[string]bool{kept: true}); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]bool{kept: true, old: false, again: true} {
		if _, err := os.Stat(files.Path(key)); (err == nil) != want {
			t.Errorf("%s: want present %v, got %v", key, want, err)
		}
	}
}

func TestSecretKey(t *testing.T) {
	dir := t.TempDir()
	keys := make([][]byte, 8)
	var racers sync.WaitGroup
	for i := range keys {
		racers.Go(func() { keys[i], _ = SecretKey(dir, "") })
	}
	racers.Wait()
	text, _ := os.ReadFile(filepath.Join(dir, "secret-key"))
	given, err := SecretKey(t.TempDir(), strings.TrimSpace(string(text)))
	for _, key := range keys {
		if err != nil || len(key) != 32 || !bytes.Equal(key, given) {
			t.Fatalf("keys differ: %x and %x (%v)", key, given, err)
		}
	}
	if info, _ := os.Stat(filepath.Join(dir, "secret-key")); info.Mode().Perm() != 0o600 {
		t.Errorf("the key file's mode is %v", info.Mode())
	}
	if _, err := SecretKey(dir, "too short"); !fault.Is(err, fault.Invalid) {
		t.Errorf("a short key: %v", err)
	}
}
