// Package engine runs SQL on DuckDB in a supervised child process, so that a crash there never takes the
// server with it. The child's side is package duck.
package engine

import (
	"log/slog"
	"sync"
	"time"

	"almanac/services/engine/wire"
	"almanac/services/fault"
)

// restartPause keeps a child that dies again and again from spinning.
const restartPause = 250 * time.Millisecond

// Config sets an engine's limits.
type Config struct {
	// Dirs are the only folders that SQL may read and write.
	Dirs []string
	// SpillDir takes what does not fit in memory. It belongs to this engine, and is emptied at each start.
	SpillDir string
	// MemoryMB and Threads are left to DuckDB when 0.
	MemoryMB int
	Threads  int
	// IdleExit, when set, ends the child after so long without work, which gives all of its memory back.
	IdleExit time.Duration
	// Background gives the child a lower priority than queries and the portal have.
	Background bool
}

// Engine supervises one child process, which starts with the first statement.
type Engine struct {
	config Config
	// files are all that a sandbox may read outside its own folder.
	files []string

	mu     sync.Mutex
	child  *process
	busy   int
	idle   *time.Timer
	closed bool
}

// New returns an engine that has not started its child yet.
func New(config Config) *Engine { return &Engine{config: config} }

// Close ends the child, and any statement that it is running.
func (e *Engine) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	e.stopChild()
}

// PID returns the child's process id, or 0 when there is none.
func (e *Engine) PID() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.child == nil {
		return 0
	}
	return e.child.command.Process.Pid
}

// acquire returns a running child, which stays until release is called.
func (e *Engine) acquire() (*process, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, fault.New(fault.Unavailable, "the server is shutting down")
	}
	if e.child == nil {
		child, err := startProcess(wire.Settings{
			Dirs: e.config.Dirs, Files: e.files, SpillDir: e.config.SpillDir, MemoryMB: e.config.MemoryMB, Threads: e.config.Threads,
		}, e.config.Background)
		if err != nil {
			return nil, err
		}
		e.child = child
		go func() {
			<-child.exited
			e.replace(child)
		}()
	}
	e.busy++
	if e.idle != nil {
		e.idle.Stop()
	}
	return e.child, nil
}

func (e *Engine) release() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.busy--; e.busy == 0 && e.config.IdleExit > 0 {
		e.idle = time.AfterFunc(e.config.IdleExit, e.stopIfIdle)
	}
}

func (e *Engine) stopIfIdle() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.busy == 0 {
		e.stopChild()
	}
}

func (e *Engine) stopChild() {
	if e.child != nil {
		e.child.stop()
		e.child = nil
	}
}

// replace makes sure that a failed child is gone, and starts another so that the next query need not wait.
func (e *Engine) replace(child *process) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.child != child {
		return
	}
	e.stopChild()
	slog.Warn("the engine stopped", "how", child.command.ProcessState.String())
	if child.answered.Load() {
		time.AfterFunc(restartPause, func() {
			if _, err := e.acquire(); err == nil {
				e.release()
			}
		})
	}
}
