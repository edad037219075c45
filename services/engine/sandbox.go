package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/table"
)

// generators are the table functions that users may call. Others read files or change the engine.
var generators = []string{"range", "generate_series", "unnest", "repeat", "json_each", "json_tree"}

// Sandbox runs one SELECT that a user wrote, in a process of its own that can read only its inputs.
type Sandbox struct{ engine *Engine }

// SandboxView is the name under which a sandbox's statements find the rows of its SELECT.
const SandboxView = "almanac.result"

// Sandbox starts a child with this engine's limits. Inputs are the Parquet files of each table, by name. The child may
// write only in dir, which must be its alone. An error of the SQL's own making is Invalid.
func (e *Engine) Sandbox(ctx context.Context, dir string, inputs map[string][]string, sql string) (*Sandbox, error) {
	config := e.config
	config.Dirs, config.SpillDir, config.IdleExit = []string{dir}, filepath.Join(dir, "spill"), 0
	s := &Sandbox{New(config)}
	setup := []string{"CREATE SCHEMA almanac"}
	for name, files := range inputs {
		s.engine.files = append(s.engine.files, files...)
		setup = append(setup, fmt.Sprintf("CREATE VIEW %s AS FROM %s", QuoteName(name), ReadParquet(files...)))
	}
	err := s.check(ctx, sql)
	for i := 0; err == nil && i < len(setup); i++ {
		err = s.engine.Exec(ctx, setup[i])
	}
	if err == nil { // on the first line, so that an error's line is the user's
		err = s.blame(s.engine.Exec(ctx, createView+sql))
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

const createView = "CREATE VIEW " + SandboxView + " AS "

// Close ends the child.
func (s *Sandbox) Close() { s.engine.Close() }

// Collect runs a statement over SandboxView, and returns its rows.
func (s *Sandbox) Collect(ctx context.Context, statement string) ([]table.Row, error) {
	rows, err := table.Collect(s.engine.Query(ctx, statement))
	return rows, s.blame(err)
}

// check has DuckDB's own parser say what the SQL is.
func (s *Sandbox) check(ctx context.Context, sql string) error {
	rows, err := table.Collect(s.engine.Query(ctx, "SELECT CAST(json_serialize_sql(CAST($1 AS VARCHAR)) AS VARCHAR)", table.ValueOf(sql)))
	if err != nil {
		return s.blame(err)
	}
	var parsed struct {
		ErrorType    string `json:"error_type"`
		ErrorMessage string `json:"error_message"`
		Position     int    `json:"position,string"`
		Statements   []any  `json:"statements"`
	}
	if err := json.Unmarshal([]byte(rows[0].Values[0].String()), &parsed); err != nil {
		return fault.New(fault.Invalid, "the SQL cannot be checked: %w", err)
	}
	if parsed.ErrorType == "parser" {
		before := []rune(sql)
		line := 1 + strings.Count(string(before[:min(parsed.Position, len(before))]), "\n")
		return fault.New(fault.Invalid, "line %d of the SQL: %s", line, parsed.ErrorMessage)
	}
	if len(parsed.Statements) != 1 {
		return fault.New(fault.Invalid, "the SQL must be a single SELECT, and a PIVOT must list its values with IN")
	}
	return checkFunctions(parsed.Statements)
}

func checkFunctions(node any) error {
	var children []any
	switch node := node.(type) {
	case []any:
		children = node
	case map[string]any:
		if node["type"] == "TABLE_FUNCTION" {
			function, _ := node["function"].(map[string]any)
			if name, _ := function["function_name"].(string); !slices.Contains(generators, strings.ToLower(name)) {
				return fault.New(fault.Invalid, "the SQL may read only its inputs, so it cannot call %s", name)
			}
		}
		for _, child := range node {
			children = append(children, child)
		}
	}
	for _, child := range children {
		if err := checkFunctions(child); err != nil {
			return err
		}
	}
	return nil
}

// blame passes DuckDB's words on to the author of the SQL, without what Almanac put around it.
func (s *Sandbox) blame(err error) error {
	refused, ok := errors.AsType[refusal](err)
	if !ok {
		return err
	}
	message, quoted, _ := strings.Cut(string(refused), "\n\nLINE ")
	kind, message, _ := strings.Cut(message, "Error: ")
	switch {
	case strings.HasPrefix(kind, "Permission"):
		return fault.New(fault.Invalid, "the SQL may read only its inputs, not files")
	case strings.HasPrefix(kind, "IO") || message == "":
		return err
	}
	message = strings.Join(strings.Fields(message), " ")
	if line, _, found := strings.Cut(quoted, ":"); found {
		return fault.New(fault.Invalid, "line %s of the SQL: %s", line, message)
	}
	return fault.New(fault.Invalid, "%s", message)
}
