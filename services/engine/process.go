package engine

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"sync/atomic"
	"syscall"

	"almanac/services/engine/wire"
)

// backgroundNice leaves a load about a quarter of a core that a query wants too.
const backgroundNice = 5

// process is one life of the child.
type process struct {
	command  *exec.Cmd
	control  *net.UnixConn
	exited   chan struct{}
	answered atomic.Bool // it has worked at least once, so starting another is worth it
}

func startProcess(settings wire.Settings, background bool) (*process, error) {
	encoded, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	control, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	command := exec.Command(binary, wire.ChildCommand, string(encoded))
	if runtime.GOOS == "linux" {
		command.Path = "/proc/self/exe" // still this very program after an upgrade has replaced the file
	}
	command.Stderr = os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: background}
	command.ExtraFiles = []*os.File{theirs}
	if err := command.Start(); err != nil {
		_ = control.Close()
		return nil, fmt.Errorf("starting the engine: %w", err)
	}
	if background { // by its group, because on Linux each thread has a priority of its own
		_ = syscall.Setpriority(syscall.PRIO_PGRP, command.Process.Pid, backgroundNice) // refused only if it is lower already
	}
	child := &process{command: command, control: control, exited: make(chan struct{})}
	go func() {
		_ = command.Wait() // the supervisor reads ProcessState
		close(child.exited)
	}()
	return child, nil
}

// stop kills the child, which keeps nothing worth saving, and waits for it.
func (p *process) stop() {
	_ = p.command.Process.Kill()
	<-p.exited
	_ = p.control.Close()
}

// dial hands the child a new socket, for one statement.
func (p *process) dial() (net.Conn, error) {
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	if _, _, err := p.control.WriteMsgUnix([]byte{0}, syscall.UnixRights(int(theirs.Fd())), nil); err != nil {
		_ = ours.Close()
		return nil, fmt.Errorf("%w: %w", errLost, err)
	}
	return ours, nil
}

func socketPair() (*net.UnixConn, *os.File, error) {
	// Held so that no other child, starting just now, inherits an end and keeps it open.
	syscall.ForkLock.RLock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(ends[0])
		syscall.CloseOnExec(ends[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, fmt.Errorf("opening a socket to the engine: %w", err)
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "engine"), os.NewFile(uintptr(ends[1]), "engine")
	defer ours.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		_ = theirs.Close()
		return nil, nil, err
	}
	return conn.(*net.UnixConn), theirs, nil
}
