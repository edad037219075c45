package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/go-chi/chi/v5"

	"almanac/handlers"
	"almanac/handlers/api"
	"almanac/handlers/portal/connections"
	"almanac/handlers/portal/data"
	"almanac/handlers/portal/images"
	"almanac/handlers/portal/library"
	modelling "almanac/handlers/portal/modeller"
	"almanac/handlers/portal/people"
	"almanac/handlers/portal/studio"
	"almanac/handlers/portal/viewer"
	"almanac/handlers/web"
	"almanac/services/answers"
	"almanac/services/answers/stored"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/engine"
	"almanac/services/identity"
	"almanac/services/intake"
	"almanac/services/model"
	"almanac/services/modeller"
	"almanac/services/picture"
	"almanac/services/render"
	"almanac/services/report"
	"almanac/services/runs"
	"almanac/services/source"
)

// queuedAtOnce is how many loads a node works on together. They share one engine, and mostly wait for their databases.
const queuedAtOnce = 4

// node is every service, joined up.
type node struct {
	queries, loader *engine.Engine
	shelf           *stored.Shelf
	people          *identity.Service
	library         *content.Library
	runs            *runs.Service
	queue           *runs.Queue
	sources         *source.Service
	datasets        *dataset.Service
	answers         *answers.Service
	pictures        *picture.Service
	reports         *report.Service
	handler         http.Handler
}

func (c *ServeCmd) newNode(ctx context.Context, s stores, publicURL *url.URL) (*node, error) {
	fonts := render.NewFonts(c.Font)
	err := fonts.Check()
	if err != nil {
		return nil, err
	}
	n := &node{
		queries: c.newEngine(s, "queries", 15*time.Minute), loader: c.newEngine(s, "loads", 5*time.Second),
		people: identity.New(s.DB, s.Shared), library: content.New(s.DB, s.Files),
	}
	if n.shelf, err = stored.NewShelf(filepath.Join(c.Data, "results"), c.ResultsDisk<<20, c.ResultsKeep); err != nil {
		return nil, err
	}
	host, _ := os.Hostname()
	// More places than cores, so that a quick report is not stuck behind a few slow ones.
	if n.runs, err = runs.New(ctx, s.DB, cmp.Or(c.Node, host, "almanac"), 8*runtime.GOMAXPROCS(0)); err != nil {
		return nil, err
	}
	if n.queue, err = runs.NewQueue(n.runs, n.library, n.people, queuedAtOnce); err != nil {
		return nil, err
	}
	n.sources = source.New(source.Config{SecretKey: s.SecretKey, SQLiteFolders: c.SQLiteFolder})
	n.datasets = dataset.New(dataset.Needs{
		Library: n.library, DB: s.DB, Files: s.Files, Shared: s.Shared, Loader: n.loader, Runs: n.runs, Queue: n.queue, Sources: n.sources,
	})
	n.queue.Register(dataset.Kind, n.datasets)
	models := model.New(n.library, s.Files, n.queries, n.sources)
	n.answers = answers.New(n.library, models, n.shelf)
	n.pictures = picture.New(n.library, s.Files)
	n.reports = report.New(n.library, n.answers, n.runs, n.pictures, fonts)
	n.library.Register(picture.Kind, n.pictures)
	n.library.Register(source.Kind, n.sources)
	n.library.Register(dataset.Kind, n.datasets)
	n.library.Register(model.Kind, models)
	n.library.Register(report.Kind, n.reports)
	n.handler, err = c.newHandler(n, s, publicURL)
	return n, err
}

func (c *ServeCmd) newEngine(s stores, name string, idleExit time.Duration) *engine.Engine {
	return engine.New(engine.Config{
		Dirs: []string{s.Files.Root()}, SpillDir: filepath.Join(c.Data, "spill-"+name),
		MemoryMB: c.EngineMemory, Threads: c.EngineThreads, IdleExit: idleExit, Background: name == "loads",
	})
}

func (c *ServeCmd) newHandler(n *node, s stores, publicURL *url.URL) (http.Handler, error) {
	guard, err := web.Guard(publicURL)
	if err != nil {
		return nil, err
	}
	auth := web.NewAuth(n.people, s.Shared, publicURL, c.TrustedProxy, s.SecretKey)
	peoplePages := people.Handlers{People: n.people, Auth: auth, PublicURL: publicURL.String()}
	drafts := modeller.New(n.library, n.answers, s.Shared)
	modelPages := modelling.Handlers{Library: n.library, People: n.people, Answers: n.answers, Modeller: drafts}
	dataPages := data.Handlers{Queue: n.queue, Modeller: drafts, Datasets: n.datasets, Library: n.library, Answers: n.answers}
	intakes := &intake.Service{Library: n.library, Sources: n.sources, Runs: n.runs, Modeller: drafts, Shared: s.Shared}
	connectionPages := connections.Handlers{Library: n.library, People: n.people, Sources: n.sources, Intakes: intakes}
	imagePages := images.Handlers{Library: n.library, Pictures: n.pictures}
	viewerPages := viewer.Handlers{Library: n.library, Reports: n.reports}
	studioPages := studio.Handlers{Library: n.library, Answers: n.answers, Reports: n.reports}
	libraryPages := library.Handlers{Library: n.library, People: n.people, Pages: map[string]web.ObjectHandler{
		dataset.Kind: dataPages.Page, model.Kind: modelPages.Page, report.Kind: viewerPages.Page, picture.Kind: imagePages.Page,
		source.Kind: connectionPages.Page,
	}}
	return handlers.Site{
		Guard: guard, Auth: auth, Check: s.check, Public: peoplePages.PublicRoutes,
		Portal: []func(chi.Router){peoplePages.Routes, libraryPages.Routes, dataPages.Routes, modelPages.Routes, viewerPages.Routes, imagePages.Routes, connectionPages.Routes, studioPages.Routes},
		API:    api.Handlers{Identity: n.people, Library: n.library, Answers: n.answers, Reports: n.reports, Runs: n.runs, Queue: n.queue},
	}.Router(), nil
}

// tidy deletes what has expired, now and then, until ctx is done.
func (n *node) tidy(ctx context.Context) {
	for pause := time.Minute; ; pause = 10 * time.Minute {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		busySince, err := n.runs.BusySince(ctx)
		if err == nil {
			err = n.library.Sweep(ctx, busySince)
		}
		if err := errors.Join(err, n.shelf.Sweep(), n.runs.Sweep(ctx)); err != nil && ctx.Err() == nil {
			slog.Error("clean-up failed", "error", err)
		}
	}
}

func (n *node) close() {
	n.runs.Close()
	n.queue.Close()
	n.sources.Close()
	n.queries.Close()
	n.loader.Close()
}
