package dataset

import (
	"context"
	"fmt"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/source"
	"almanac/services/table"
)

// TrialRows is how many rows the SQL editor shows.
const TrialRows = 100

// Trial is the first rows that a dataset would have.
type Trial struct {
	Columns []table.Column
	Rows    []table.Row
	Notes   []string
}

// Try reads the first rows of a document whose references are ids. It takes the rights that saving would.
func (s *Service) Try(ctx context.Context, a actor.Actor, d Document) (t Trial, err error) {
	if err := d.checkOrigin(); err != nil {
		return t, err
	}
	if d.Connection != "" {
		return s.tryDatabase(ctx, a, d)
	}
	referenced := map[string]content.Object{}
	for _, id := range d.References() {
		if referenced[id], err = s.library.GetByID(ctx, a, id); err != nil {
			return t, err
		}
	}
	in, err := inputsOf(d, referenced)
	if err != nil {
		return t, err
	}
	w, err := s.openWorkshop()
	if err != nil {
		return t, err
	}
	defer w.close()
	first, notes, err := w.selectInto(ctx, briefly, d.SQL, in, fmt.Sprint(" LIMIT ", TrialRows))
	if err != nil {
		return t, err
	}
	rows, err := table.Collect(RowsIn(ctx, s.loader, first.path, first.columns, TrialRows).Rows)
	return Trial{first.columns, rows, notes}, err
}

// Database opens a connection from which the actor may make datasets.
func (s *Service) Database(ctx context.Context, a actor.Actor, connectionID string) (*source.Database, error) {
	connection, err := s.library.GetByID(ctx, a, connectionID)
	if err == nil {
		err = mayRead(Document{Connection: connectionID}, map[string]content.Object{connectionID: connection})
	}
	if err != nil {
		return nil, err
	}
	return s.sources.Open(ctx, a, connection)
}

func (s *Service) tryDatabase(ctx context.Context, a actor.Actor, d Document) (Trial, error) {
	database, err := s.Database(ctx, a, d.Connection)
	if err != nil {
		return Trial{}, err
	}
	relation, err := database.Describe(ctx, source.From{Table: d.Table, SQL: d.SQL})
	if err != nil {
		return Trial{}, err
	}
	rows, err := table.Collect(database.Preview(ctx, relation, TrialRows).Rows)
	return Trial{relation.Columns, rows, notesOn(relation)}, err
}
