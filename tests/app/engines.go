package app

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// PauseEngine stops the node's running engine for "queries" or "loads", which makes the surest slow work. It needs Linux.
func (n *Node) PauseEngine(name string) (resume func()) {
	pid := n.Engine(name)
	if pid == 0 || syscall.Kill(pid, syscall.SIGSTOP) != nil {
		n.t.Fatal("no engine to pause")
	}
	resume = func() { _ = syscall.Kill(pid, syscall.SIGCONT) }
	n.t.Cleanup(resume)
	return resume
}

// Engine returns the process id of the node's engine for "queries" or "loads", or 0 if there is none. It needs Linux.
func (n *Node) Engine(name string) int {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline") // fails only on a bad pattern
	for _, path := range commands {
		command, _ := os.ReadFile(path) // the process may have ended
		if strings.Contains(string(command), filepath.Join(n.DataDir, "spill-"+name)) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			return pid
		}
	}
	return 0
}
