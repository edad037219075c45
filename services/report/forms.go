package report

import (
	"context"
	"fmt"
	"strconv"

	"almanac/services/answers"
	"almanac/services/answers/stored"
	"almanac/services/table"
)

// A block's result is stored once. What a page could only work out by reading all of it is stored beside it, as forms.

type form int

const (
	wideForm   form = iota // a crosstab's lines
	startsForm             // for each of those, the index of its first row in the result
	endsForm               // the scale of data bars
)

func (part Part) forms() (forms []form) {
	if part.Type == Crosstab {
		forms = append(forms, wideForm, startsForm)
	}
	if hasBars(part.Rules) {
		forms = append(forms, endsForm)
	}
	return forms
}

func (part Part) keyOf(f form) string {
	return fmt.Sprintf("%s-%d-%d-%t", part.Key, f, part.Shape.Across, part.HidesTotals)
}

func (s *Service) isStored(part Part, answer *answers.Answer) bool {
	for _, f := range part.forms() {
		if !s.answers.IsKept(part.keyOf(f)) {
			return false
		}
	}
	return answer.IsStored()
}

// store keeps a block's result and its forms.
func (s *Service) store(ctx context.Context, part Part, answer *answers.Answer) error {
	if err := answer.Store(ctx); err != nil || len(part.forms()) == 0 {
		return err
	}
	rows, err := s.answers.Stored(part.Key)
	if err != nil {
		return err
	}
	defer rows.Close()
	shown, err := part.tableShape(rows)
	if err != nil {
		return err
	}
	result := table.Result{Shape: part.Shape, Rows: until(ctx, rows)}
	for _, f := range part.forms() {
		made := table.Result{Shape: part.Shape, Rows: endsOf(result)}
		switch f {
		case wideForm:
			made = widen(result, shown)
		case startsForm:
			made = lineStarts(result, shown)
		case endsForm:
		}
		if err := s.answers.Keep(part.keyOf(f), made); err != nil {
			return err
		}
	}
	return nil
}

// tableShape returns the shape of the table that shows a stored result.
func (part Part) tableShape(rows *stored.Result) (table.Shape, error) {
	if part.Type != Crosstab {
		return part.Shape, nil
	}
	last := rows.Rows(max(rows.Len()-int64(mostHeads(part.Shape))-1, 0), rows.Len())
	return wideShape(table.Result{Shape: part.Shape, Rows: last}, !part.HidesTotals)
}

// lineStarts yields the rows of startsForm.
func lineStarts(long table.Result, wide table.Shape) table.Result {
	return table.Result{Shape: table.Shape{Columns: make([]table.Column, 1)}, Rows: func(yield func(table.Row, error) bool) {
		line, index := table.Row{Values: make([]table.Value, wide.Dimensions), Rolled: -1}, -1
		for cell, err := range long.Rows {
			if index++; err == nil && (cell.Rolled > 0 && !wide.Totals || isOnLine(long.Shape, cell, line)) {
				continue
			}
			if !yield(table.Row{Values: []table.Value{table.ValueOf(strconv.Itoa(index))}}, err) || err != nil {
				return
			}
			beginLine(long.Shape, cell, &line)
		}
	}}
}

// until yields all the rows, unless ctx is done first.
func until(ctx context.Context, rows rowSource) table.Rows {
	return func(yield func(table.Row, error) bool) {
		for row, err := range rows.Rows(0, rows.Len()) {
			if err == nil {
				err = ctx.Err()
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// storedRows yields the rows of an answer, which has most likely been stored already.
func (s *Service) storedRows(ctx context.Context, answer *answers.Answer) table.Rows {
	return func(yield func(table.Row, error) bool) {
		var rows *stored.Result
		err := answer.Store(ctx)
		if err == nil {
			rows, err = s.answers.Stored(answer.Key)
		}
		if err != nil {
			yield(table.Row{}, err)
			return
		}
		defer rows.Close()
		until(ctx, rows)(yield)
	}
}
