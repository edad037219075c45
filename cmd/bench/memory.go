package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// memory is what a process and its descendants have resident, in MB. It is zero on a system without /proc.
type memory struct {
	// held counts the pages of the program's file once: the server and its engines are one program, and share them.
	// It comes close to the sum of PSS, which is too slow to read while timing.
	held int
	// summed is the plain sum of RSS, as ps would give it.
	summed int
}

func (m memory) max(other memory) memory {
	return memory{max(m.held, other.held), max(m.summed, other.summed)}
}

func memoryOf(pid int) memory {
	var private, program, all int
	for _, member := range family(strconv.Itoa(pid)) {
		var size, resident, fromFiles int
		pages, _ := os.ReadFile(filepath.Join("/proc", member, "statm")) // a process may end at any moment
		_, _ = fmt.Sscan(string(pages), &size, &resident, &fromFiles)
		private, program, all = private+resident-fromFiles, max(program, fromFiles), all+resident
	}
	return memory{(private + program) * os.Getpagesize() / 1e6, all * os.Getpagesize() / 1e6}
}

// family returns a process and its descendants.
func family(pid string) []string {
	members := []string{pid}
	threads, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			members = append(members, family(child)...)
		}
	}
	return members
}

// watchMemory samples memoryOf until the function that it returns is called for the highest values.
func watchMemory(pid int) (peak func() memory) {
	done, highest := make(chan struct{}), make(chan memory)
	go func() {
		var most memory
		for ticks := time.Tick(25 * time.Millisecond); ; {
			select {
			case <-ticks:
				most = most.max(memoryOf(pid))
			case <-done:
				highest <- most.max(memoryOf(pid))
				return
			}
		}
	}()
	return func() memory {
		close(done)
		return <-highest
	}
}
