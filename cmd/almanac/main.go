// Almanac is a self-hosted reporting and BI server.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"almanac/services/engine/duck"
)

type commands struct {
	Serve    ServeCmd    `cmd:"" help:"Run a node."`
	Token    TokenCmd    `cmd:"" help:"Print a new API token."`
	Password PasswordCmd `cmd:"" help:"Print a one-time link for choosing a new password."`
	Read     ReadCmd     `cmd:"" help:"Print the result that uploading a file would store."`
	Apply    ApplyCmd    `cmd:"" help:"Create or update the objects in a tree of files, all or none."`
	Export   ExportCmd   `cmd:"" help:"Write an object or a folder as the tree of files that apply takes."`
	Run      RunCmd      `cmd:"" help:"Run a report and print its output, or refresh a dataset."`
}

func newParser() *kong.Kong {
	return kong.Must(&commands{}, kong.Name("almanac"), kong.Description("A self-hosted reporting and BI server."),
		kong.DefaultEnvars("ALMANAC"))
}

func main() {
	duck.ServeIfChild()
	parser := newParser()
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "almanac: %v (see almanac --help)\n", err)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second signal ends the program at once
	command.BindTo(ctx, (*context.Context)(nil))
	if err := command.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "almanac:", err)
		os.Exit(1)
	}
}
