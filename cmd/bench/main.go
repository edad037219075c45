// Bench measures a real Almanac server over HTTP, checks its answers, and prints each figure beside its target and
// a floor: the bare library doing the same work, in the same run.
package main

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"
	_ "github.com/duckdb/duckdb-go/v2"
)

// group is some rows of the table of figures. Each has a file of its own.
type group struct {
	name    string
	measure func(context.Context, *bench) error
}

var groups = []group{
	{"start", measureStart},
	{"upload", measureUpload},
	{"pages", measurePages},
	{"viewer", measureViewer},
	{"csv", measureCSV},
	{"xlsx", measureXLSX},
	{"pdf", measurePDF},
	{"groups", measureGroups},
	{"star", measureStar},
	{"demo", measureDemo},
	{"studio", measureStudio},
	{"extract", measureExtract},
	{"tpch", measureTPCH},
}

type options struct {
	Groups   []string `arg:"" optional:"" help:"The groups to measure: start, upload, pages, viewer, csv, xlsx, pdf, groups, star, demo, studio, extract, tpch. Default: all."`
	Rows     int      `default:"1000000" help:"Rows in the table. The targets are for the default."`
	Deep     bool     `help:"Page through, group, join and extract a table ten times as long."`
	Runs     int      `default:"3" help:"How often to measure each figure. The median time is shown, and the highest memory."`
	Postgres string   `placeholder:"URL" help:"A PostgreSQL database in which to make tables. Without it, the groups that need one are left out."`
	Almanac  string   `type:"existingfile" placeholder:"FILE" help:"The program to measure. Default: a new build."`
}

// bench is what the groups share.
type bench struct {
	options
	dir    string
	server *server
	duck   *sql.DB
	out    io.Writer
	loaded map[string]bool // tables that the server has
	asked  int             // questions so far
}

func main() {
	var chosen options
	command := kong.Parse(&chosen, kong.Description("Measure an Almanac server against its targets."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, chosen, os.Stdout)
	stop()
	command.FatalIfErrorf(err)
}

// Validate is called by kong.
func (o options) Validate() error {
	for _, name := range o.Groups {
		if !slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
			return fmt.Errorf("there is no group %q", name)
		}
	}
	if o.Rows < fewestRows || o.Runs < 1 {
		return fmt.Errorf("--rows must be at least %d, and --runs at least 1", fewestRows)
	}
	return nil
}

// run fails on a wrong answer, but not on a missed target.
func run(ctx context.Context, chosen options, out io.Writer) (err error) {
	b := &bench{options: chosen, out: out, loaded: map[string]bool{}}
	if b.dir, err = os.MkdirTemp("", "almanac-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.Almanac == "" {
		b.Almanac = b.path("almanac")
		if _, err := output(exec.CommandContext(ctx, "go", "build", "-o", b.Almanac, "almanac/cmd/almanac")); err != nil {
			return err
		}
	}
	if b.duck, err = sql.Open("duckdb", ""); err != nil {
		return err
	}
	defer b.duck.Close()
	if b.server, err = newServer(ctx, b.Almanac, b.path("data")); err != nil {
		return err
	}
	defer b.server.stop()
	b.printHeader()
	for _, g := range groups {
		if len(b.Groups) > 0 && !slices.Contains(b.Groups, g.name) {
			continue
		}
		if err := g.measure(ctx, b); err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }
