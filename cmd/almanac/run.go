package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"almanac/services/report"
)

// RunCmd runs a report and prints its output, or refreshes a dataset.
type RunCmd struct {
	Client
	Path   string   `arg:"" help:"The report's or dataset's path in the library."`
	Format string   `placeholder:"json|csv|xlsx|pdf" help:"Default: that of the output file's extension, else json."`
	Param  []string `sep:"none" placeholder:"NAME=VALUE" help:"A prompt's value. Repeat it for several."`
	Output string   `short:"o" placeholder:"FILE" help:"Write to this file, which appears only when it is whole."`
	As     *string  `placeholder:"NAME" help:"For administrators: give the output that this user would get."`
}

// Run runs the command.
func (c *RunCmd) Run(ctx context.Context) error {
	format, err := report.FormatOf(c.extension())
	if err != nil {
		return err
	}
	c.viewAs = c.As
	id, err := c.start(ctx)
	if err != nil {
		return err
	}
	output, err := c.send(ctx, http.MethodGet, "/runs/"+id+"/output?format="+format.Extension, "", nil)
	if ctx.Err() != nil {
		return errors.Join(errors.New("interrupted"), c.cancel(ctx, id))
	} else if err != nil {
		return err
	}
	defer output.Close()
	if err := c.save(output); errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the server broke off before the output was whole")
	} else if err != nil {
		return err
	}
	return nil
}

func (c *RunCmd) extension() string {
	named := strings.ToLower(strings.TrimPrefix(filepath.Ext(c.Output), "."))
	// JSON in a file of one of these names would pass for something else, so they are refused as formats.
	misleading := slices.Contains([]string{"xls", "xlsm", "ods", "tsv", "doc", "docx", "html"}, named)
	if _, err := report.FormatOf(named); err != nil && !misleading {
		named = "json"
	}
	return cmp.Or(c.Format, named)
}

func (c *RunCmd) start(ctx context.Context) (id string, err error) {
	params := report.Params{}
	for _, param := range c.Param {
		name, value, ok := strings.Cut(param, "=")
		if !ok {
			return "", fmt.Errorf("--param takes NAME=VALUE, not %q", param)
		}
		params[name] = append(params[name], value)
	}
	request, err := json.Marshal(map[string]any{"path": c.Path, "params": params})
	if err != nil {
		return "", err
	}
	var run struct{ ID string }
	err = c.call(ctx, http.MethodPost, "/runs", "application/json", bytes.NewReader(request), &run)
	return run.ID, err
}

func (c *RunCmd) cancel(ctx context.Context, id string) error {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer stop()
	return c.call(ctx, http.MethodPost, "/runs/"+id+"/cancel", "", nil, &struct{}{})
}

func (c *RunCmd) save(output io.Reader) error {
	if c.Output == "" || c.Output == "-" {
		_, err := io.Copy(os.Stdout, output)
		return err
	}
	// A device or a pipe, such as /dev/stdout, is written to and never replaced.
	path := c.Output
	if info, err := os.Lstat(path); err != nil || info.Mode().IsRegular() {
		path = fmt.Sprintf("%s.%d.part", path, os.Getpid())
		defer os.Remove(path)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, output)
	if err = errors.Join(err, file.Close()); err != nil || path == c.Output {
		return err
	}
	return os.Rename(path, c.Output)
}
