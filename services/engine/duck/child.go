// Package duck is the engine's child process, and the only package that links DuckDB.
package duck

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"syscall"

	"almanac/services/engine/wire"
)

// ServeIfChild becomes the engine, and never returns, if this process was started as one. Every program that
// uses package engine calls it first.
func ServeIfChild() {
	if len(os.Args) != 3 || os.Args[1] != wire.ChildCommand {
		return
	}
	// A signal to the whole process group is for the parent, which may still need us while it finishes.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	if err := serve(os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "engine:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// serve returns when the control socket closes, which the kernel sees to however the parent ends.
func serve(encodedSettings string) error {
	var settings wire.Settings
	if err := json.Unmarshal([]byte(encodedSettings), &settings); err != nil {
		return err
	}
	control, err := socket(wire.ControlFD)
	if err != nil {
		return err
	}
	db, err := open(settings)
	if err != nil {
		return err
	}
	for {
		conn, err := accept(control)
		if errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) {
			return nil
		}
		if err != nil {
			return err
		}
		go db.answer(conn)
	}
}

func accept(control *net.UnixConn) (*net.UnixConn, error) {
	rights := make([]byte, syscall.CmsgSpace(4))
	n, size, _, _, err := control.ReadMsgUnix(make([]byte, 1), rights)
	if err != nil {
		return nil, err
	}
	if n == 0 {
		return nil, io.EOF
	}
	messages, err := syscall.ParseSocketControlMessage(rights[:size])
	if err != nil || len(messages) != 1 {
		return nil, errors.Join(errors.New("no socket came with the statement"), err)
	}
	fds, err := syscall.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, err
	}
	return socket(fds[0])
}

func socket(fd int) (*net.UnixConn, error) {
	file := os.NewFile(uintptr(fd), "parent")
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, err
	}
	return conn.(*net.UnixConn), nil
}
