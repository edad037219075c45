package modeller

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"almanac/services/answers"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/query"
	"almanac/services/table"
)

const mostOrphans = 5

func joinOf(join query.Join) (written model.Join) {
	for i, column := range join.From.Columns {
		written.From = append(written.From, Written(join.From.Table, column))
		written.To = append(written.To, Written(join.To.Table, join.To.Columns[i]))
	}
	return written
}

// pair returns the model of one join alone, between tables that are called many and one.
func pair(many, one model.Table, from, to []string) model.Document {
	d := model.Document{Tables: model.Tables{{Name: "many", Dataset: many.Dataset}, {Name: "one", Dataset: one.Dataset, Key: one.Key}}}
	if to != nil {
		d.Joins = append(d.Joins, joinOf(query.Join{From: query.End{Table: "many", Columns: from}, To: query.End{Table: "one", Columns: to}}))
	}
	return d
}

// verdict has no refusal for columns that are unique.
type verdict struct{ refusal error }

// checkUnique tests a table's key, and the columns that a join is to lead to, just as saving will.
func (e *Editor) checkUnique(ctx context.Context, t model.Table, target []string) error {
	key := fmt.Sprintf("%q %q %q", e.Data(t).Parts, t.Key, target)
	if earlier, known := e.service.repeats.GetIfPresent(key); known {
		return earlier.refusal
	}
	_, err := e.service.answers.OpenDraft(ctx, e.who, pair(t, t, target, target))
	if fault.FieldOf(err) != "" { // the data's verdict, and no mishap of the engine's
		err = fault.New(fault.Invalid, "%s", strings.TrimPrefix(err.Error(), "table one: "))
	} else if err != nil {
		return err
	}
	if e.Data(t).Live == nil { // only files never change
		e.service.repeats.Set(key, verdict{err})
	}
	return err
}

func (s *Service) read(ctx context.Context, source *answers.Source, q query.Query) (table.Shape, []table.Row, error) {
	answer, err := source.Ask(query.Question{Query: q})
	if err != nil {
		return table.Shape{}, nil, err
	}
	rows, known := s.results.GetIfPresent(answer.Key)
	if !known {
		if rows, err = table.Collect(answer.Stream(ctx).Rows); err != nil {
			return table.Shape{}, nil, err
		}
		s.results.Set(answer.Key, rows)
	}
	return answer.Shape, rows, nil
}

func countOf(value table.Value) int64 {
	count, _ := strconv.ParseInt(value.String(), 10, 64) // a count is digits
	return count
}

// Match is how well a join fits the data.
type Match struct {
	// Rows counts the many side's. Each is Matched, or Blank in a column of the join, or an orphan.
	Rows, Matched, Blank int64
	// Examples are the commonest values of the orphans.
	Examples []string
}

// Orphans counts the rows whose values the one side lacks.
func (m Match) Orphans() int64 { return m.Rows - m.Matched - m.Blank }

// Match tries a join on the data.
func (e *Editor) Match(ctx context.Context, join query.Join) (Match, error) {
	return e.match(ctx, join, e.soundTable(join.To.Table))
}

func (e *Editor) match(ctx context.Context, join query.Join, one model.Table) (m Match, err error) {
	if err := e.checkUnique(ctx, one, join.To.Columns); err != nil {
		return m, err
	}
	d := pair(e.soundTable(join.From.Table), one, join.From.Columns, join.To.Columns)
	source, err := e.service.answers.OpenDraft(ctx, e.who, d)
	if err != nil {
		return m, err
	}
	from := d.Joins[0].From
	blank, matched := strings.Join(from, " is null or ")+" is null", d.Joins[0].To[0]+" is not null"
	_, rows, err := e.service.read(ctx, source, query.Query{
		Measures: query.Items("count(many)", "count(many where "+matched+")", "count(many where "+blank+")"),
	})
	if err != nil {
		return m, err
	}
	m = Match{Rows: countOf(rows[0].Values[0]), Matched: countOf(rows[0].Values[1]), Blank: countOf(rows[0].Values[2])}
	if m.Orphans() == 0 {
		return m, nil
	}
	_, rows, err = e.service.read(ctx, source, query.Query{
		Dimensions: query.Items(from...), Measures: query.Items("count(many)"), Filters: query.Items("not (" + matched + " or " + blank + ")"),
		Sort: query.Items("count(many) desc"), Limit: new(int64(mostOrphans)),
	})
	for _, row := range rows {
		values := make([]string, len(from))
		for i := range from {
			values[i] = fmt.Sprintf("%.60s", row.Values[i])
		}
		m.Examples = append(m.Examples, strings.Join(values, " + "))
	}
	return m, err
}

// MatchAll tries each join that has no problem, and returns them by ID.
func (e *Editor) MatchAll(ctx context.Context) (map[string]Match, error) {
	all, err := inParallel(ctx, e.Schema.Joins, e.Match)
	matches := map[string]Match{}
	for i, match := range all {
		matches[ID(e.sound.Joins[i])] = match
	}
	return matches, err
}

// Value is a measure over all the rows, as people read it, or why it has none.
type Value struct {
	Text string
	Err  error
}

// Evaluate works out the named measures that have no problem. No policy applies: the author may view every dataset.
func (e *Editor) Evaluate(ctx context.Context, names ...string) (map[string]Value, error) {
	names = slices.DeleteFunc(names, func(name string) bool { _, sound := e.Schema.Measure(name); return !sound })
	if len(names) == 0 {
		return map[string]Value{}, nil
	}
	source, err := e.service.answers.OpenDraft(ctx, e.who, e.sound)
	if err != nil {
		return nil, err
	}
	all, err := inParallel(ctx, names, func(ctx context.Context, name string) (Value, error) {
		shape, rows, err := e.service.read(ctx, source, query.Query{Measures: query.Items(formula.QuoteName(name))})
		if fault.Is(err, fault.Invalid) { // such as a comparison with last year, which needs a date
			return Value{Err: err}, nil
		} else if len(rows) == 0 {
			return Value{}, err
		}
		return Value{Text: shape.Columns[0].Formatter().Text(rows[0].Values[0])}, nil
	})
	values := map[string]Value{}
	for i, value := range all {
		values[names[i]] = value
	}
	return values, err
}

// inParallel overlaps a few questions, since a small one spends most of its time being planned.
func inParallel[In, Out any](ctx context.Context, all []In, work func(context.Context, In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(all))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(3)
	for i, in := range all {
		group.Go(func() (err error) {
			results[i], err = work(ctx, in)
			return err
		})
	}
	return results, group.Wait()
}
