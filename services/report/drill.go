package report

import (
	"cmp"
	"context"
	"strings"

	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/query"
)

// Drilling turns a report into one of a single block: the block that was clicked, a level further down, or the rows
// behind one of its numbers. Places come from the address, so each is checked against what the step before shows.

const maxSteps = 20

// Step is one drill on the way from a report to what is shown, as people read it.
type Step struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// drilling is where a reader has drilled to.
type drilling struct {
	trail   []Step
	matches [][]query.Match
	behind  *query.Behind
	// guards must pass before any row is shown.
	guards []func(context.Context) error
	// needsSource is true if only the right to view the source allowed a step.
	needsSource bool
}

var errClosed = fault.New(fault.Forbidden, "this report does not open that to its readers, and you may not view its source")

func (o opened) question(block Block) query.Question {
	question := o.Question(block, o.settings)
	question.Matches, question.Behind = o.matches, o.behind
	return question
}

// clicked returns the block that a place is in, if the place fits its shape.
func (o opened) clicked(place Place) (Block, *answers.Answer, error) {
	if place.Block >= len(o.Blocks) || o.Blocks[place.Block].Type == Text || o.behind != nil || len(o.trail) >= maxSteps {
		return Block{}, nil, errNoSuchPlace
	}
	block := o.Blocks[place.Block]
	answer, err := o.source.Ask(o.question(block))
	if err == nil && !place.fits(block, answer.Shape) {
		err = errNoSuchPlace
	}
	return block, answer, err
}

// drill takes one step.
func (s *Service) drill(o *opened, place Place) error {
	block, answer, err := o.clicked(place)
	if err != nil {
		return err
	}
	shape := answer.Shape
	if place.Column < shape.Dimensions {
		place = place.upToColumn(shape)
		err = o.drillDown(block, answer, place)
	} else {
		err = o.drillThrough(block, answer, place)
	}
	if shape.Cut && o.seesSource() {
		o.needsSource = true
	} else if shape.Cut { // what a limit or a filter on a measure has left out is not the reader's to open
		o.guards = append(o.guards, func(ctx context.Context) error { return s.mustShow(ctx, answer, place) })
	}
	return err
}

func (o *opened) drillDown(block Block, answer *answers.Answer, place Place) error {
	if !o.seesSource() && !block.Drill.Down {
		return errClosed
	}
	lower, title := o.lowered(block, answer, place.Column)
	if title == "" {
		return errNoSuchPlace
	}
	var matches []query.Match
	var titles []string
	for dimension, value := range place.values(answer.Shape) {
		matches = append(matches, query.Match{Field: block.Shown()[dimension].Formula, Value: value})
		titles = append(titles, answer.Shape.Columns[dimension].Title())
	}
	o.Blocks, o.matches, o.needsSource = []Block{lower}, append(o.matches, matches), o.needsSource || !block.Drill.Down
	text, err := place.text(answer.Shape)
	o.trail = append(o.trail, Step{strings.Join(titles, ", "), text})
	return err
}

func (o *opened) drillThrough(block Block, answer *answers.Answer, place Place) error {
	shape := answer.Shape
	row := place.row(shape)
	if !o.leads(block, answer, content.Object{}).Through(row.Rolled > 0) {
		if o.seesSource() {
			return errNoSuchPlace
		}
		return errClosed
	}
	o.behind = &query.Behind{Row: row, Measure: place.Column - shape.Dimensions, Columns: block.Drill.Columns}
	o.Blocks, o.needsSource = []Block{block}, o.needsSource || len(block.Drill.Columns) == 0
	text, err := place.text(shape)
	o.trail = append(o.trail, Step{"Rows behind " + shape.Columns[place.Column].Title(), cmp.Or(text, "Total")})
	return err
}

// RowsBehind asks for the rows behind a number in one block of an unsaved document, on a source that its author has opened.
func (d Document) RowsBehind(source *answers.Source, settings []Setting, place Place) (*answers.Answer, Step, error) {
	o := opened{Document: d, source: source, settings: settings}
	block, answer, err := o.clicked(place)
	if err == nil && place.Column < answer.Shape.Dimensions {
		err = errNoSuchPlace
	}
	if err == nil {
		err = o.drillThrough(block, answer, place)
	}
	if err != nil {
		return nil, Step{}, err
	}
	answer, err = source.Ask(o.question(block))
	return answer, o.trail[0], err
}

// mustShow returns an error unless a row of the answer is at the place.
func (s *Service) mustShow(ctx context.Context, answer *answers.Answer, place Place) error {
	for row, err := range s.storedRows(ctx, answer) {
		if err != nil || place.isOn(answer.Shape, row) {
			return err
		}
	}
	return fault.New(fault.Invalid, "with these prompts and the present data, the report does not show what this address drills into")
}

func (d drilling) guard(ctx context.Context) error {
	for _, guard := range d.guards {
		if err := guard(ctx); err != nil {
			return err
		}
	}
	return nil
}
