package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// residentMB adds up the resident memory of a process and its descendants, so pages that they share count more than
// once. It reads /proc, and gives 0 on a system without one.
func residentMB(pid int) int { return residentPages(strconv.Itoa(pid)) * os.Getpagesize() / 1e6 }

func residentPages(pid string) (pages int) {
	var size int
	sizes, _ := os.ReadFile(filepath.Join("/proc", pid, "statm")) // a process may end at any moment
	_, _ = fmt.Sscan(string(sizes), &size, &pages)
	threads, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			pages += residentPages(child)
		}
	}
	return pages
}

// watchMemory samples residentMB until the function that it returns is called for the highest value.
func watchMemory(pid int) (peak func() int) {
	done, highest := make(chan struct{}), make(chan int)
	go func() {
		most := 0
		for ticks := time.Tick(25 * time.Millisecond); ; {
			select {
			case <-ticks:
				most = max(most, residentMB(pid))
			case <-done:
				highest <- max(most, residentMB(pid))
				return
			}
		}
	}()
	return func() int {
		close(done)
		return <-highest
	}
}
