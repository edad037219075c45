package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
)

// figure is one row of the table.
type figure struct {
	work     string
	target   time.Duration // each is 0 when there is none
	targetMB int
	// targetRatio is the most that the time may be, over the floor.
	targetRatio float64

	took, floor samples
	memory      memory
}

// samples are the times that one piece of work has taken.
type samples []time.Duration

// time does the work once more.
func (s *samples) time(work func() error) error {
	runtime.GC() // so that this program's last check is not still using a core
	start := time.Now()
	err := work()
	*s = append(*s, time.Since(start))
	return err
}

func (s samples) median() time.Duration { return slices.Sorted(slices.Values(s))[len(s)/2] }

// measure times work on the server, and keeps the most memory that its processes held meanwhile.
func (b *bench) measure(f *figure, work func() error) error {
	peak := watchMemory(b.server.pid())
	err := f.took.time(work)
	f.memory = f.memory.max(peak())
	return err
}

const rowLayout = "%-60s %9s %9s %9s %7s %8s %8s %8s  %s\n"

func (b *bench) printHeader() {
	fmt.Fprintf(b.out, "%s/%s, %d cores, %s; the median of %d runs\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.Runs)
	fmt.Fprintf(b.out, rowLayout, "Work", "Time", "Target", "Floor", "Ratio", "Memory", "Target", "RSS sum", "")
}

func (b *bench) print(f *figure) {
	took, floor, ratio, verdict := f.took.median(), "", "", "met"
	most, target := f.target, duration(f.target)
	if f.targetRatio > 0 {
		most, target = time.Duration(f.targetRatio*float64(f.floor.median())), fmt.Sprintf("%.1f ×", f.targetRatio)
	}
	if len(f.floor) > 0 {
		floor, ratio = duration(f.floor.median()), fmt.Sprintf("%.2f", float64(took)/float64(f.floor.median()))
	}
	if most == 0 {
		verdict = "-"
	} else if took > most || f.targetMB > 0 && f.memory.held > f.targetMB {
		verdict = "MISSED"
	}
	fmt.Fprintf(b.out, rowLayout, f.work, duration(took), target, floor, ratio,
		megabytes(f.memory.held), megabytes(f.targetMB), megabytes(f.memory.summed), verdict)
}

func duration(d time.Duration) string {
	if d == 0 {
		return ""
	} else if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func megabytes(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n, " MB")
}

func count(n int) string { return humanize.Comma(int64(n)) }

// expect reports a wrong answer.
func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("wrong answer: %s is %v, not %v", what, got, want)
	}
	return nil
}
