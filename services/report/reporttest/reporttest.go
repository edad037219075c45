// Package reporttest joins the real services under reports, for tests. Their TestMain calls duck.ServeIfChild.
package reporttest

import (
	"path/filepath"
	"testing"
	"time"

	"almanac/services/actor"
	"almanac/services/answers"
	"almanac/services/answers/stored"
	"almanac/services/content"
	"almanac/services/content/contenttest"
	"almanac/services/dataset"
	"almanac/services/dataset/datasettest"
	"almanac/services/engine"
	"almanac/services/model"
	"almanac/services/picture"
	"almanac/services/render"
	"almanac/services/report"
	"almanac/services/runs"
	"almanac/services/source"
	"almanac/services/store/storetest"
)

// Stack is a node without its HTTP.
type Stack struct {
	*testing.T
	Library *content.Library
	Answers *answers.Service
	Reports *report.Service
}

// New returns a stack that holds a tree of files, given by their paths.
func New(t *testing.T, files map[string]string) Stack {
	stores, scratch := storetest.Local(t), t.TempDir()
	duck := engine.New(engine.Config{Dirs: []string{stores.Files.Root()}, SpillDir: filepath.Join(scratch, "spill")})
	t.Cleanup(duck.Close)
	s := Stack{T: t, Library: content.New(stores.DB, stores.Files)}
	shelf, err := stored.NewShelf(filepath.Join(scratch, "results"), 1<<30, time.Hour)
	s.Must(err)
	runner, err := runs.New(t.Context(), stores.DB, "test", 4)
	s.Must(err)
	t.Cleanup(runner.Close)
	loads := datasettest.New(t, stores, s.Library, duck, runner)
	s.Library.Register(source.Kind, loads.Sources)
	models := model.New(s.Library, stores.Files, duck, loads.Sources)
	s.Library.Register(model.Kind, models)
	s.Answers = answers.New(s.Library, models, shelf)
	pictures := picture.New(s.Library, stores.Files)
	s.Library.Register(picture.Kind, pictures)
	s.Reports = report.New(s.Library, s.Answers, runner, pictures, render.NewFonts(nil))
	s.Library.Register(dataset.Kind, loads.Service)
	s.Library.Register(report.Kind, s.Reports)
	s.Must(s.Apply(files))
	return s
}

// Must fails the test on an error.
func (s Stack) Must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Apply applies a tree of files as the system.
func (s Stack) Apply(files map[string]string) error {
	_, err := s.Library.Apply(s.Context(), actor.System, contenttest.Tar(s.T, files), false)
	return err
}

// Object returns the object at a path, as an actor sees it.
func (s Stack) Object(who actor.Actor, path string) content.Object {
	s.Helper()
	object, err := s.Library.Get(s.Context(), who, path)
	s.Must(err)
	return object
}

// Run runs a report to its end, and opens it until the test ends.
func (s Stack) Run(who actor.Actor, path string, request report.Request) *report.Output {
	s.Helper()
	run, err := s.Reports.StartPath(s.Context(), who, path, request)
	s.Must(err)
	output, err := s.Reports.Await(s.Context(), who, run.ID, report.AllPages)
	s.Must(err)
	s.Cleanup(output.Close)
	return output
}
