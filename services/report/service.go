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
	// Drill is the places clicked, each in the view that the one before led to.
	Drill []Place
	// Changed names a prompt that the reader has just set. Later prompts lose the values that no longer fit it.
	Changed string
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
	drilling
}

func (o opened) seesSource() bool { return o.source.Object.Right >= content.View }

func (s *Service) open(ctx context.Context, who actor.Actor, object content.Object, params Params) (o opened, err error) {
	if o, err = s.openSource(ctx, who, object); err == nil {
		o.settings, err = o.Settings(o.source.Scope(), params)
	}
	return o, err
}

// drillAll takes the steps of a request.
func (s *Service) drillAll(o *opened, places []Place) error {
	for _, place := range places {
		if err := s.drill(o, place); err != nil {
			return err
		}
	}
	return nil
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
	if report.Kind != Kind { // an unsaved report lends no rights
		object, err := s.library.GetByID(ctx, who, id)
		if fault.Is(err, fault.NotFound) {
			return content.Object{}, nil
		}
		return object, err
	}
	object, err := s.library.Referenced(ctx, who, report, id)
	if fault.Is(err, fault.Gone) {
		return content.Object{}, nil
	}
	return object, err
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
	err = json.Unmarshal([]byte(record.Input), &run.Layout)
	if err == nil && (run.Permission != nil || run.NeedsSource || run.Version != run.Report.Version) { // it may have another source
		run.revoked = !s.isPermitted(ctx, who, run)
	}
	return run, err
}

func (s *Service) isPermitted(ctx context.Context, who actor.Actor, run Run) bool {
	var report opened
	var err error
	if run.Report.Kind == Kind {
		report, err = s.openSource(ctx, who, run.Report)
	} else { // it was not saved
		report.source, err = s.answers.OpenByID(ctx, who, run.Report.ID)
	}
	if err != nil {
		return false
	}
	now, err := report.source.Permission()
	return err == nil && now == *cmp.Or(run.Permission, new("")) && (!run.NeedsSource || report.seesSource())
}

// Wait returns the run once that page can be shown or the run has ended, and at the latest after patience.
func (s *Service) Wait(ctx context.Context, who actor.Actor, run Run, page int64, patience time.Duration) (_ Run, err error) {
	if !run.State.Ended() {
		run.Run, err = s.runs.Wait(ctx, who, run.ID, patience, func(r runs.Run) bool { return page == 1 && r.Early != nil })
	}
	return run, err
}

// IsOutdated reports whether the report, its model or any of its datasets has changed since the run began.
func (s *Service) IsOutdated(ctx context.Context, who actor.Actor, run Run) bool {
	report, err := s.openSource(ctx, who, run.Report)
	return err != nil || run.revoked || run.Version != run.Report.Version || run.Edition != report.source.Edition
}

// Cancel stops one of the actor's runs.
func (s *Service) Cancel(ctx context.Context, who actor.Actor, id string) (runs.Run, error) {
	return s.runs.Cancel(ctx, who, id)
}

// HasSameRowsAs reports whether two runs asked the same questions of the same data.
func (r Run) HasSameRowsAs(other Run) bool {
	return slices.EqualFunc(r.Parts, other.Parts, func(a, b Part) bool { return a.Key == b.Key })
}
