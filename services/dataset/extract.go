package dataset

import (
	"context"
	"fmt"
	"slices"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/engine"
	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/table"
)

func (s *Service) readDatabase(ctx context.Context, who actor.Actor, d Document, connection content.Object, base state) (now state, err error) {
	database, err := s.sources.Open(ctx, who, connection)
	if err != nil {
		return now, err
	}
	if d.Mode == Direct && !database.Product.Live() {
		return now, fault.InField("mode", "%s cannot be asked live: make this an extract", database.Product.Title())
	} else if d.Mode != Direct {
		database = database.ForLoad()
	}
	relation, err := database.Describe(ctx, source.From{Table: d.Table, SQL: d.SQL, Live: d.Mode == Direct})
	if err != nil {
		return now, err
	}
	if d.Mode == Direct {
		now.Data = Data{Columns: relation.Columns, Live: &Live{Connection: connection.ID, Relation: relation.SQL}}
	} else {
		now, err = s.extract(ctx, database, relation, d.Incremental, base)
	}
	now.Reading.Notes = notesOn(relation)
	return now, err
}

func notesOn(relation source.Relation) (notes []string) {
	for _, name := range relation.LeftOut {
		notes = append(notes, fmt.Sprintf("column %q is binary, and is left out", name))
	}
	return notes
}

// extract reads all of the rows, unless it can add to base: that takes an increment, and the same database with the
// same columns.
func (s *Service) extract(ctx context.Context, database *source.Database, relation source.Relation, increment *Incremental, base state) (state, error) {
	if err := increment.fits(relation.Columns); err != nil {
		return state{}, err
	}
	w, err := s.openWorkshop()
	if err != nil {
		return state{}, err
	}
	defer w.close()
	var old []piece
	var since source.Since
	columns := unmeasured(relation.Columns)
	if increment != nil && base.Database == database.Account && slices.EqualFunc(base.Columns, columns, isAlike) {
		if since, err = s.mark(ctx, increment, base); err != nil {
			return state{}, err
		}
	}
	if !since.Value.IsNull() {
		old, columns = s.piecesOf(base), widest(base.Columns, columns)
	}
	relation.Columns = withScales(relation.Columns, columns)
	pieces, err := w.spool(ctx, database.Extract(ctx, relation, since), columns)
	if err != nil {
		return state{}, err
	}
	columns = pieces[len(pieces)-1].columns
	if pieces, err = w.conform(ctx, pieces, columns); err == nil && increment != nil {
		err = s.checkKey(ctx, increment, pieces)
	}
	if err == nil && old != nil {
		pieces, err = w.merge(ctx, increment, since, old, pieces)
	}
	if err != nil {
		return state{}, err
	}
	now, err := w.store(pieces, columns)
	if now.Database = database.Account; slices.Equal(now.Parts, base.Parts) {
		now.ID = base.ID
	}
	return now, err
}

func isAlike(a, b table.Column) bool { return a.Name == b.Name && a.Type == b.Type }

func isExact(c table.Column) bool { return c.Type == table.Integer || c.Type == table.Decimal }

// unmeasured gives exact numbers their fewest digits, for the values to raise. A database declares far more than are
// used, and wide numbers are slow.
func unmeasured(columns []table.Column) []table.Column {
	columns = slices.Clone(columns)
	for i, c := range columns {
		if isExact(c) {
			columns[i].Digits = min(c.Scale+1, table.MaxDigits)
		}
	}
	return columns
}

// widest returns columns that hold the values of both, as far as a number can.
func widest(a, b []table.Column) []table.Column {
	columns := slices.Clone(b)
	for i, c := range columns {
		columns[i].Scale = max(a[i].Scale, c.Scale)
		columns[i].Digits = min(max(a[i].Digits-a[i].Scale, c.Digits-c.Scale)+columns[i].Scale, table.MaxDigits)
	}
	return columns
}

func withScales(columns, of []table.Column) []table.Column {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].Scale = of[i].Scale
	}
	return columns
}

// conform writes again any piece whose types are narrower than the columns'. The engine reads several files in the
// types of the first, and would round the rest.
func (w *workshop) conform(ctx context.Context, pieces []piece, columns []table.Column) (_ []piece, err error) {
	pieces = slices.Clone(pieces)
	for i, p := range pieces {
		if !slices.EqualFunc(p.columns, columns, func(a, b table.Column) bool { return engine.TypeOf(a) == engine.TypeOf(b) }) {
			if pieces[i], err = w.write(ctx, "FROM "+rowsOf(p), columns); err != nil {
				return nil, err
			}
		}
	}
	return pieces, nil
}
