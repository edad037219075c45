package servers

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"
)

// supervise runs a server until the shell's standard input closes, which it does however the test binary ends.
// It then stops the server and deletes its folder.
const supervise = `
folder=$1; shift
"$@" >log 2>&1 </dev/null &
server=$!
read -r _
kill -s "$STOP" "$server"; wait "$server"
cd / && rm -rf "$folder"
`

// server is one process, shared by the tests of a binary.
type server struct {
	once       sync.Once
	err        error
	folder     string
	port       string
	credential *syscall.Credential
	lifeline   io.Closer // held so that it stays open
}

// ensure calls start the first time, and fails the test if the server is not up.
func (s *server) ensure(t testing.TB, start func() error) {
	t.Helper()
	s.once.Do(func() {
		if s.err = s.reserve(); s.err == nil {
			s.err = start()
		}
	})
	if s.err != nil {
		t.Fatal(s.err)
	}
}

func (s *server) reserve() (err error) {
	if s.folder, err = os.MkdirTemp("", "almanac-server-"); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	_, s.port, err = net.SplitHostPort(listener.Addr().String())
	return errors.Join(err, listener.Close())
}

// dropRoot makes the server run as nobody when the tests run as root.
func (s *server) dropRoot() error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, uidErr := strconv.ParseUint(nobody.Uid, 10, 32)
	gid, gidErr := strconv.ParseUint(nobody.Gid, 10, 32)
	s.credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return errors.Join(uidErr, gidErr, os.Chown(s.folder, int(uid), int(gid)))
}

func (s *server) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), program, args...)
	command.Dir = s.folder
	command.SysProcAttr = &syscall.SysProcAttr{Credential: s.credential, Setpgid: true}
	return command
}

// run starts the server and waits until ready succeeds. stop names the signal that ends it.
func (s *server) run(ready func() error, stop string, commandLine ...string) (err error) {
	shell := s.command("sh", append([]string{"-c", supervise, "sh", s.folder}, commandLine...)...)
	shell.Env = append(os.Environ(), "STOP="+stop)
	if s.lifeline, err = shell.StdinPipe(); err != nil {
		return err
	}
	if err := shell.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if err = ready(); err == nil {
			return nil
		}
	}
	log, _ := os.ReadFile(filepath.Join(s.folder, "log"))
	return fmt.Errorf("%s did not start: %w\n%s", commandLine[0], err, log)
}
