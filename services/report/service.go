package report

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/semaphore"

	"almanac/services/actor"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/model"
	"almanac/services/picture"
	"almanac/services/query"
	"almanac/services/render"
	"almanac/services/runs"
)

// Service runs reports. It is also their content.Kind.
type Service struct {
	library  *content.Library
	answers  *answers.Service
	runs     *runs.Service
	pictures *picture.Service
	fonts    *render.Fonts
	searches *otter.Cache[search, matches]
	pdfCells *semaphore.Weighted
}

// New returns the service.
func New(library *content.Library, answers *answers.Service, runs *runs.Service, pictures *picture.Service, fonts *render.Fonts) *Service {
	return &Service{library, answers, runs, pictures, fonts, newSearches(), semaphore.NewWeighted(pdfCellsAtOnce)}
}

// Request is what a reader adds to a saved report.
type Request struct {
	Params Params
	// Orders sort lists by one of their columns, by the index of the block.
	Orders map[int]query.Order
}

// Run is a run of a report.
type Run struct {
	runs.Run
	Layout
	// Report is the object as it is now, which may be newer than the run.
	Report content.Object
	// revoked is true when the user may no longer see the rows that they could when it began.
	revoked bool
}

// opened is a saved report, ready to be asked.
type opened struct {
	Document
	source   *answers.Source
	settings []Setting
}

func (o opened) seesSource() bool { return o.source.Object.Right >= content.View }

func (s *Service) open(ctx context.Context, who actor.Actor, object content.Object, params Params) (o opened, err error) {
	if o, err = s.openSource(ctx, who, object); err == nil {
		o.settings, err = o.Settings(o.source.Scope(), params)
	}
	return o, err
}

// openSource is open without the prompts' settings.
func (s *Service) openSource(ctx context.Context, who actor.Actor, object content.Object) (o opened, err error) {
	if object.Kind != Kind {
		return o, fault.New(fault.Invalid, "%s is a %s, and only a report can be run", object.Path, object.Kind)
	}
	if o.Document, err = Decode(object.Document); err != nil {
		return o, err
	}
	if o.source, err = s.answers.OpenFor(ctx, who, object, o.Source); err != nil {
		return o, err
	}
	o.source.AlsoNamed(FormerName(object))
	return o, nil
}

// optional returns something that a report refers to and can do without: the zero Object once it has been deleted.
func (s *Service) optional(ctx context.Context, who actor.Actor, report content.Object, id string) (content.Object, error) {
	if id == "" {
		return content.Object{}, nil
	}
	object, err := s.library.Referenced(ctx, who, report, id)
	if fault.Is(err, fault.Gone) {
		return content.Object{}, nil
	}
	return object, err
}

// StartPath is Start for the report at a path.
func (s *Service) StartPath(ctx context.Context, who actor.Actor, path string, request Request) (Run, error) {
	object, err := s.library.Get(ctx, who, path)
	if err != nil {
		return Run{}, err
	}
	return s.Start(ctx, who, object, request)
}

// Start runs a report that the actor has fetched from the library, and returns at once.
func (s *Service) Start(ctx context.Context, who actor.Actor, object content.Object, request Request) (Run, error) {
	report, err := s.open(ctx, who, object, request.Params)
	if err != nil {
		return Run{}, err
	}
	layout := Layout{
		Title: cmp.Or(report.Title, object.Name), Description: report.Description, Version: object.Version, DataAsOf: report.source.LoadedAt,
		PageRows: int64(cmp.Or(report.PageRows, DefaultPageRows)), Settings: report.settings, Orders: request.Orders, Paper: report.Paper.Page,
	}
	logo, err := s.optional(ctx, who, object, report.Paper.Logo)
	if layout.Logo = logo.Upload; err != nil {
		return Run{}, err
	}
	if report.source.Object.Kind == model.Kind {
		permission, err := report.source.Permission()
		if layout.Permission = &permission; err != nil {
			return Run{}, fault.New(fault.Invalid, "%w", err)
		}
	}
	asked := make([]*answers.Answer, len(report.Blocks))
	for i, block := range report.Blocks {
		part := Part{Type: block.Type, Title: block.Title, Text: block.Text}
		if block.Type != Text {
			question := report.Question(block, report.settings)
			if order, ok := request.Orders[i]; ok {
				question.Order = &order
			}
			if asked[i], err = report.source.Ask(question); err != nil {
				return Run{}, report.inBlock(i, err)
			}
			if part, err = block.part(asked[i].Shape); err != nil {
				return Run{}, report.inBlock(i, err)
			}
			part.Sortable, part.SortedBy, part.Key = asked[i].Sortable, asked[i].SortedBy, asked[i].Key
			if asked[i].KeepsOrder {
				clear(part.Sortable)
			}
		}
		layout.Parts = append(layout.Parts, part)
	}
	input, err := json.Marshal(layout)
	if err != nil {
		return Run{}, err
	}
	run, err := s.runs.Start(ctx, who, object.ID, string(input), s.work(layout.Parts, asked))
	return Run{Run: run, Layout: layout, Report: object}, err
}

// Get returns one of the actor's runs, for as long as they may view its report.
func (s *Service) Get(ctx context.Context, who actor.Actor, id string) (Run, error) {
	record, err := s.runs.Get(ctx, who, id)
	if err != nil {
		return Run{}, err
	}
	run := Run{Run: record}
	if run.Report, err = s.library.GetByID(ctx, who, record.ObjectID); err != nil {
		return Run{}, err
	}
	if err = json.Unmarshal([]byte(record.Input), &run.Layout); err == nil && run.Permission != nil {
		run.revoked = !s.isPermitted(ctx, who, run)
	}
	return run, err
}

func (s *Service) isPermitted(ctx context.Context, who actor.Actor, run Run) bool {
	report, err := s.openSource(ctx, who, run.Report)
	if err != nil {
		return false
	}
	now, err := report.source.Permission()
	return err == nil && now == *run.Permission
}

// Wait returns the run once that page can be shown or the run has ended, and at the latest after patience.
func (s *Service) Wait(ctx context.Context, who actor.Actor, run Run, page int64, patience time.Duration) (_ Run, err error) {
	if !run.State.Ended() {
		run.Run, err = s.runs.Wait(ctx, who, run.ID, patience, func(r runs.Run) bool { return page == 1 && r.Early != nil })
	}
	return run, err
}

// IsOutdated reports whether the report or its data has changed since the run began.
func (s *Service) IsOutdated(ctx context.Context, who actor.Actor, run Run) bool {
	report, err := s.openSource(ctx, who, run.Report)
	return err != nil || run.Version != run.Report.Version || !run.DataAsOf.Equal(report.source.LoadedAt)
}

// Cancel stops one of the actor's runs.
func (s *Service) Cancel(ctx context.Context, who actor.Actor, id string) (runs.Run, error) {
	return s.runs.Cancel(ctx, who, id)
}

// HasSameRowsAs reports whether two runs asked the same questions of the same data.
func (r Run) HasSameRowsAs(other Run) bool {
	return slices.EqualFunc(r.Parts, other.Parts, func(a, b Part) bool { return a.Key == b.Key })
}
