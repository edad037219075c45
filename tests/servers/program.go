// Package servers starts the real servers that tests need, on loopback and free ports, and finds other programs.
// A server starts once for each test binary, and ends with it.
package servers

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Program returns the path of the first of the named programs that is installed: on PATH, where Debian puts it,
// or in .tools/conda/bin under the module's root. Without one it skips the test, or fails it when CI is set.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	folders, _ := filepath.Glob("/usr/lib/postgresql/*/bin") // fails only on a bad pattern
	slices.Reverse(folders)                                  // newest first
	folders = append(folders, "/usr/sbin", filepath.Join(ModuleRoot(t), ".tools", "conda", "bin"))
	for _, name := range names {
		if found, err := exec.LookPath(name); err == nil {
			return found
		}
		for _, folder := range folders {
			if found, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
				return found
			}
		}
	}
	stop := t.Skipf
	if os.Getenv("CI") != "" {
		stop = t.Fatalf
	}
	stop("%s is not installed; `make test-all` installs it", strings.Join(names, " or "))
	return ""
}

// ModuleRoot returns the folder that holds go.mod.
func ModuleRoot(t testing.TB) string {
	t.Helper()
	folder, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	t.Fatal("the test does not run inside the module")
	return ""
}
