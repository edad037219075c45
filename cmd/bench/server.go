package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// server is an `almanac serve` process, and its administrator's client.
type server struct {
	program, url, token string
	env                 []string
	process             *exec.Cmd
	client              *http.Client
}

// newServer starts a server with default settings on a free loopback port.
func newServer(ctx context.Context, program, dataDir string) (*server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	if err := listener.Close(); err != nil {
		return nil, err
	}
	s := &server{program: program, url: "http://" + address, client: &http.Client{Transport: &http.Transport{DisableCompression: true}}}
	s.env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "ALMANAC_") })
	s.env = append(s.env, "ALMANAC_DATA="+dataDir, "ALMANAC_ADDR="+address, "ALMANAC_URL="+s.url)
	token, err := output(s.command(ctx, "token"))
	if err != nil {
		return nil, err
	}
	s.token = strings.TrimSpace(token)
	s.env = append(s.env, "ALMANAC_TOKEN="+s.token)
	return s, s.start(ctx)
}

func (s *server) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, s.program, args...)
	command.Env = s.env
	return command
}

// output runs a command. Its error holds what the command complained of.
func output(command *exec.Cmd) (string, error) {
	printed, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w: %s", command, err, failed.Stderr)
	}
	return string(printed), err
}

// start returns once the server is ready.
func (s *server) start(ctx context.Context, flags ...string) error {
	process := s.command(ctx, append([]string{"serve"}, flags...)...)
	process.Stderr = os.Stderr
	if err := process.Start(); err != nil {
		return err
	}
	s.process = process
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		err := s.do(ctx, "/healthz", nil, io.Discard)
		if err == nil {
			return nil
		}
		if ctx.Err() != nil || time.Now().After(deadline) {
			s.stop()
			return fmt.Errorf("the server did not start: %w", err)
		}
	}
}

func (s *server) stop() {
	if s.process != nil {
		s.client.CloseIdleConnections()
		_ = s.process.Process.Signal(syscall.SIGTERM) // it may have gone already
		_ = s.process.Wait()
		s.process = nil
	}
}

func (s *server) pid() int { return s.process.Process.Pid }

// do posts body as JSON, or gets when it is nil, and copies the answer to into.
func (s *server) do(ctx context.Context, path string, body any, into io.Writer) error {
	method, content := http.MethodGet, new(bytes.Buffer)
	if body != nil {
		method = http.MethodPost
		if err := json.NewEncoder(content).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, content)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		detail, _ := io.ReadAll(io.LimitReader(response.Body, 500))
		return fmt.Errorf("%s %s: %s: %s", method, path, response.Status, detail)
	}
	_, err = io.Copy(into, response.Body)
	return err
}

// api is do for a path of the API, whose answer is decoded into result. Numbers keep their digits.
func (s *server) api(ctx context.Context, path string, body, result any) error {
	var answer bytes.Buffer
	if err := s.do(ctx, "/api/v1"+path, body, &answer); err != nil {
		return err
	}
	decoder := json.NewDecoder(&answer)
	decoder.UseNumber()
	return decoder.Decode(result)
}

// addUser returns a client of the same server, for a new user.
func (s *server) addUser(ctx context.Context, name string, attributes map[string][]string) (*server, error) {
	if err := s.api(ctx, "/users", map[string]any{"name": name, "attributes": attributes}, new(any)); err != nil {
		return nil, err
	}
	token, err := output(s.command(ctx, "token", "--user", name))
	return &server{url: s.url, token: strings.TrimSpace(token), client: s.client}, err
}

// startRun returns the run's path in the API.
func (s *server) startRun(ctx context.Context, report string) (string, error) {
	var run struct{ ID string }
	err := s.api(ctx, "/runs", map[string]string{"path": report}, &run)
	return "/runs/" + run.ID, err
}

// finishRun runs a report to its end.
func (s *server) finishRun(ctx context.Context, report string) (string, error) {
	path, err := s.startRun(ctx, report)
	for err == nil {
		var run struct{ State, Error string }
		if err = s.api(ctx, path, nil, &run); run.State == "succeeded" {
			return path, nil
		}
		if run.State == "failed" || run.State == "cancelled" {
			err = fmt.Errorf("the run of %s %s: %s", report, run.State, run.Error)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return "", err
}
