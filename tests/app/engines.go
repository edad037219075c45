package app

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// QueryEngine returns the process id of the node's engine for queries, or 0 if there is none. It needs Linux.
func (n *Node) QueryEngine() int {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline") // fails only on a bad pattern
	for _, path := range commands {
		command, _ := os.ReadFile(path) // the process may have ended
		if strings.Contains(string(command), filepath.Join(n.DataDir, "spill-queries")) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			return pid
		}
	}
	return 0
}
