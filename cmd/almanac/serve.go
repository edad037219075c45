package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"almanac/services/demo"
)

// ServeCmd runs a node.
type ServeCmd struct {
	StoreFlags
	Addr          string         `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen."`
	PublicURL     string         `name:"public-url" placeholder:"URL" help:"The address at which people reach the server. Default: from --addr."`
	TrustedProxy  []netip.Prefix `placeholder:"CIDR" help:"A proxy whose X-Forwarded-For is believed. May be repeated."`
	Node          string         `placeholder:"NAME" help:"This node's name. Default: the host's."`
	Demo          bool           `help:"Add a sample company, with data and reports."`
	Font          []string       `placeholder:"PATH" help:"A font file or folder for characters that PDFs' built-in font lacks. May be repeated."`
	EngineMemory  int            `default:"2048" placeholder:"MB" help:"Memory for queries, and as much again for loads. Larger work spills to disk."`
	EngineThreads int            `placeholder:"N" help:"Threads for queries, and as many again for loads. Default: one for each core."`
	ResultsDisk   int64          `default:"8192" placeholder:"MB" help:"Disk for the results of runs. The longest unused make way."`
	ResultsKeep   time.Duration  `default:"12h" placeholder:"DURATION" help:"How long an unused result is kept."`
	SQLiteFolder  []string       `name:"sqlite-folder" placeholder:"DIR" help:"A folder whose SQLite files connections may read. May be repeated."`
}

// shutdownGrace is how long requests under way may take to finish.
const shutdownGrace = 10 * time.Second

// Validate is called by kong.
func (c *ServeCmd) Validate() error {
	if c.EngineMemory < 64 || c.EngineThreads < 0 || c.ResultsDisk < 1 || c.ResultsKeep < time.Second {
		return errors.New("--engine-memory must be at least 64, --engine-threads 1, --results-disk 1 and --results-keep 1s")
	}
	return nil
}

// Run serves until ctx is done.
func (c *ServeCmd) Run(ctx context.Context) error {
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	publicURL, err := c.publicURL(listener.Addr().(*net.TCPAddr))
	if err != nil {
		return err
	}
	lock, err := c.lockData() // before the database is migrated under a node that is still running
	if err != nil {
		return err
	}
	defer lock.Close()
	stores, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer stores.Close()
	if err := stores.Files.Claim(ctx, stores.DB); err != nil {
		return err
	}
	node, err := c.newNode(ctx, stores, publicURL)
	if err != nil {
		return err
	}
	defer node.close()
	if err := c.welcome(ctx, node, publicURL); err != nil {
		return err
	}
	if err := node.queue.Start(ctx); err != nil {
		return err
	}
	go node.tidy(ctx)

	server := &http.Server{Handler: node.handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	node.runs.Close() // first, because some requests are waiting for runs
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

func (c *ServeCmd) publicURL(listening *net.TCPAddr) (*url.URL, error) {
	host, _, _ := net.SplitHostPort(c.Addr)
	if listening.IP.IsUnspecified() {
		host = "localhost"
	}
	address, err := url.Parse(strings.TrimSuffix(cmp.Or(c.PublicURL, "http://"+net.JoinHostPort(host, fmt.Sprint(listening.Port))), "/"))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || address.Path != "" {
		return nil, errors.New("--public-url must look like https://almanac.example.com, with no path")
	}
	return address, nil
}

// lockData keeps a second node out of the data folder, whose scratch space is one node's alone.
func (c *ServeCmd) lockData() (*flock.Flock, error) {
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(c.Data, "node.lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another node is using the data folder %s", c.Data)
	}
	return lock, err
}

func (c *ServeCmd) welcome(ctx context.Context, node *node, publicURL *url.URL) error {
	if c.Demo {
		if err := demo.Install(ctx, node.library); err != nil {
			return fmt.Errorf("adding the demo: %w", err)
		}
	}
	link, err := node.people.FirstRunLink(ctx, publicURL.String())
	fmt.Println("Almanac is at", publicURL)
	if link != "" {
		fmt.Println("Create the administrator with this one-time link:", link)
	}
	return err
}
