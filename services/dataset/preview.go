package dataset

import (
	"context"
	"maps"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/runs"
	"almanac/services/sheet"
	"almanac/services/table"
)

// PreviewRows is how many of its first rows are shown of a dataset or an upload.
const PreviewRows = 20

// Preview is what saving a staged file would store.
type Preview struct {
	Staged
	// Loading is the run that is still reading the file. Nothing below is set until it ends.
	Loading *runs.Run
	Reading sheet.Reading
	// Problem is why the file cannot be read with these options. The Reading then has the guesses made so far.
	Problem error
	Rows    []table.Row

	// Replaces is the dataset as it stands, when the file is to replace its own.
	Replaces *content.Object
	// Changes are the differences from its columns.
	Changes []ColumnChange
	// Refusal is why the library would not take the replacement, such as a *content.Breakage.
	Refusal error
}

// Preview reads a staged file. Options that are not nil become the staged file's own. If that takes longer than
// patience it goes on, and a later call picks it up.
func (s *Service) Preview(ctx context.Context, a actor.Actor, id string, options *sheet.Options, patience time.Duration) (Preview, error) {
	staged, err := s.staged(ctx, a, id)
	if err != nil {
		return Preview{}, err
	}
	p := Preview{Staged: staged}
	if options != nil {
		p.Document.Options = *options
		if options.Sheet != staged.Document.Sheet {
			p.Document.HeaderRow, p.Document.LastRow = nil, 0 // they were rows of another sheet
		}
	}
	if p.DatasetID != "" {
		object, err := s.Editable(ctx, a, p.DatasetID)
		if p.Replaces = &object; err != nil {
			return Preview{}, err
		}
	}
	result, loading, err := s.loadOver(ctx, a, p.Replaces, p.Upload, p.Document, p.Run, patience)
	if columns := result.Reading.Columns; len(columns) > 0 && p.Document.CheckTypes(columns) != nil {
		// Another sheet, header or file has other columns, and a form has no place for the types of the old ones.
		maps.DeleteFunc(p.Document.Types, func(name string, _ table.Type) bool { return table.ColumnIndex(columns, name) < 0 })
		result, loading, err = s.loadOver(ctx, a, p.Replaces, p.Upload, p.Document, p.Run, patience)
	}
	if err != nil {
		return Preview{}, err
	}
	if p.Loading = loading; loading != nil {
		p.Run = loading.ID
	} else if p.Reading, p.Problem = result.Reading, result.Refusal.problem(); p.Problem == nil {
		rows := RowsIn(ctx, s.loader, s.files.Path(result.Parts[0]), result.Columns, PreviewRows).Rows
		if p.Rows, err = table.Collect(rows); err != nil {
			return Preview{}, err
		}
	}
	if p.Replaces != nil && p.Problem == nil && p.Loading == nil {
		if err := s.compare(ctx, a, &p); err != nil {
			return Preview{}, err
		}
	}
	return p, s.keepStaged(ctx, a, p.Staged)
}

func (s *Service) compare(ctx context.Context, a actor.Actor, p *Preview) error {
	before, err := DataOf(*p.Replaces)
	if err != nil {
		return err
	}
	p.Changes = changesBetween(before.Columns, p.Reading.Columns)
	change := p.change()
	change.BaseVersion = p.Replaces.Version // a newer version is for Save to tell of
	if p.Refusal = s.library.Check(ctx, a, change); fault.Is(p.Refusal, fault.Internal) {
		return p.Refusal
	}
	return nil
}

func (s Staged) change() content.Change {
	return content.Change{ID: s.DatasetID, BaseVersion: s.BaseVersion, Kind: Kind, Document: s.Document.Encode(), Upload: s.Upload}
}

// Placement is what the author decides on saving.
type Placement struct {
	// FolderID and Name are for a new dataset.
	FolderID, Name string
	// Force replaces a dataset even though that breaks what uses it.
	Force bool
}

// Save makes a staged file, read with those options, a dataset or the next version of one.
func (s *Service) Save(ctx context.Context, a actor.Actor, id string, options sheet.Options, place Placement) (content.Object, error) {
	staged, err := s.staged(ctx, a, id)
	if err != nil {
		return content.Object{}, err
	}
	staged.Document.Options = options
	change := staged.change()
	change.ParentID, change.Name, change.Force = place.FolderID, place.Name, place.Force
	saved, err := s.library.Save(ctx, a, change)
	if fault.Is(err, fault.Conflict) && staged.DatasetID != "" {
		return saved, s.rebase(ctx, a, staged, err)
	}
	if err == nil {
		_ = s.shared.Delete(ctx, stagedKey(a, id)) // or else it expires
	}
	return saved, err
}

// rebase lets an author who has been told of a newer version save over it, without sending the file again.
func (s *Service) rebase(ctx context.Context, a actor.Actor, staged Staged, conflict error) error {
	newer, err := s.stagedFrom(ctx, a, staged.DatasetID)
	if err != nil {
		return err
	}
	if newer.BaseVersion == staged.BaseVersion {
		return conflict
	}
	staged.BaseVersion, staged.Document.Title, staged.Document.Description = newer.BaseVersion, newer.Document.Title, newer.Document.Description
	if err := s.keepStaged(ctx, a, staged); err != nil {
		return err
	}
	return fault.New(fault.Conflict, "%w; save again to put yours in its place", conflict)
}
