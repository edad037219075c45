package app

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"almanac/tests/servers"
)

var (
	buildOnce sync.Once
	errBuild  error
)

// Binary returns the path of the almanac command: ALMANAC_BIN, or else a build made once for each test binary.
func Binary(t testing.TB) string {
	t.Helper()
	if named := os.Getenv("ALMANAC_BIN"); named != "" {
		return named
	}
	// All test binaries build to one path, where Go skips the slow link if nothing has changed.
	root := servers.ModuleRoot(t)
	dir := filepath.Join(root, ".tools", "test-bin")
	built := filepath.Join(dir, "almanac")
	must(t, os.MkdirAll(dir, 0o750))
	lock, err := os.Open(dir)
	must(t, err)
	defer func() { must(t, lock.Close()) }()
	must(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	buildOnce.Do(func() { errBuild = build(root, built) })
	must(t, errBuild)

	// A node starts its own binary again as the engine, so it gets a link that no later build replaces.
	own, err := os.MkdirTemp(dir, "run")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(own)) })
	must(t, os.Link(built, filepath.Join(own, "almanac")))
	return filepath.Join(own, "almanac")
}

func build(root, to string) error {
	// Listing the sources tells `go test` that its cached results depend on them.
	for _, dir := range []string{"cmd", "handlers", "services", "sql", "static", "views"} {
		err := filepath.WalkDir(filepath.Join(root, dir), func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil {
			return err
		}
	}
	command := exec.Command("go", "build", "-buildvcs=false", "-o", to, "./cmd/almanac")
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building almanac: %w\n%s", err, output)
	}
	return nil
}
