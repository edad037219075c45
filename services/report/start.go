package report

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/model"
	"almanac/services/picture"
	"almanac/services/query"
)

// Unanswered is why a report did not start: a required prompt has no value. Its Layout has no parts.
type Unanswered struct{ Layout }

func (u *Unanswered) Error() string {
	var names []string
	for _, setting := range u.Settings {
		if setting.IsMissing() {
			names = append(names, fmt.Sprintf("%q", setting.Name))
		}
	}
	if len(names) == 1 {
		return "this report needs a value for its prompt " + names[0]
	}
	return "this report needs values for its prompts " + strings.Join(names, ", ")
}

// StartPath is Start for the report at a path.
func (s *Service) StartPath(ctx context.Context, who actor.Actor, path string, request Request) (Run, error) {
	object, err := s.library.Get(ctx, who, path)
	if err != nil {
		return Run{}, err
	}
	return s.Start(ctx, who, object, request)
}

// Start runs a report that the actor has fetched from the library, and returns without waiting for its rows.
func (s *Service) Start(ctx context.Context, who actor.Actor, object content.Object, request Request) (Run, error) {
	report, err := s.open(ctx, who, object, request.Params)
	if err != nil {
		return Run{}, err
	}
	return s.start(ctx, who, object, report, request)
}

// StartUnsaved runs a document, whose references are bare ids, on a source that the actor has opened. Its prompts have
// their defaults, and none is required. The run's Report is that source.
func (s *Service) StartUnsaved(ctx context.Context, who actor.Actor, source *answers.Source, document Document) (_ Run, err error) {
	report := opened{Document: document, source: source}
	if err = document.Check(source.Schema()); err != nil {
		return Run{}, fault.New(fault.Invalid, "%w", err)
	}
	if report.settings, err = document.Settings(source.Scope(), nil); err != nil {
		return Run{}, err
	}
	for i := range report.settings {
		report.settings[i].Required = false
	}
	return s.start(ctx, who, source.Object, report, Request{})
}

func (s *Service) start(ctx context.Context, who actor.Actor, object content.Object, report opened, request Request) (Run, error) {
	layout, err := s.frame(ctx, who, object, &report, request)
	if err != nil {
		return Run{}, err
	}
	if slices.ContainsFunc(report.settings, Setting.IsMissing) {
		return Run{}, fault.New(fault.Invalid, "%w", &Unanswered{layout})
	}
	asked := make([]*answers.Answer, len(report.Blocks))
	layout.Parts = make([]Part, len(report.Blocks))
	for i, block := range report.Blocks {
		var order *query.Order
		if own, ok := request.Orders[i]; ok {
			order = &own
		}
		target, err := s.optional(ctx, who, object, block.Drill.Report)
		if err != nil {
			return Run{}, err
		}
		if layout.Parts[i], asked[i], err = report.plan(block, order, target, layout.Title); err != nil {
			return Run{}, report.inBlock(i, err)
		}
		if asked[i] != nil && asked[i].AsOf.Before(layout.DataAsOf) { // it was cached
			layout.DataAsOf = asked[i].AsOf
		}
	}
	input, err := json.Marshal(layout)
	if err != nil {
		return Run{}, err
	}
	run, err := s.runs.Start(ctx, who, object.ID, string(input), s.work(layout.Parts, asked, report.drilling))
	return Run{Run: run, Layout: layout, Report: object}, err
}

// frame applies a request to the report, and returns all of the layout but its parts.
func (s *Service) frame(ctx context.Context, who actor.Actor, object content.Object, report *opened, request Request) (Layout, error) {
	dropped, err := report.dropStale(ctx, request.Changed)
	if err == nil {
		err = s.drillAll(report, request.Drill)
	}
	if err != nil {
		return Layout{}, err
	}
	layout := Layout{
		Title: cmp.Or(report.Title, object.Name), Description: report.Description, Version: object.Version,
		DataAsOf: report.source.LoadedAt, Edition: report.source.Edition, PageRows: int64(cmp.Or(report.PageRows, DefaultPageRows)),
		Settings: report.settings, Dropped: dropped, Orders: request.Orders, Paper: report.Paper.Page,
		Drill: request.Drill, Trail: report.trail, NeedsSource: report.needsSource, FitsPages: report.PageRows == 0,
	}
	if len(request.Drill) > 0 {
		layout.Description = ""
	}
	if report.source.Object.Kind == model.Kind || report.source.IsLive() {
		permission, err := report.source.Permission()
		if layout.Permission = &permission; err != nil {
			return Layout{}, fault.New(fault.Invalid, "%w", err)
		}
	}
	logo, err := s.optional(ctx, who, object, report.Paper.Logo)
	if logo.Kind == picture.Kind {
		layout.Logo = logo.Upload
	}
	return layout, err
}

// plan returns a block's part, and the answer that gives its rows. A text block has none.
func (o opened) plan(block Block, order *query.Order, target content.Object, reportTitle string) (Part, *answers.Answer, error) {
	if block.Type == Text {
		return Part{Type: Text, Title: block.Title, Text: block.Text}, nil, nil
	}
	question := o.question(block)
	question.Order = order
	answer, err := o.source.Ask(question)
	if err != nil {
		return Part{}, nil, err
	}
	if o.behind != nil { // the block only chose the rows
		block = Block{Type: List}
	}
	block.Title = block.Heading(answer.Shape, reportTitle)
	part, err := block.part(answer.Shape)
	part.Sortable, part.SortedBy, part.Key, part.Leads = answer.Sortable, answer.SortedBy, answer.Key, o.leads(block, answer, target)
	if answer.KeepsOrder {
		clear(part.Sortable)
	}
	return part, answer, err
}
