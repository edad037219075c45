package intake

import (
	"context"
	"path"
	"strings"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/source"
)

func (s *Service) folderFor(ctx context.Context, who actor.Actor, order Order) (content.Object, error) {
	folder, err := s.Library.GetByID(ctx, who, order.FolderID)
	if name := strings.TrimSpace(order.Subfolder); err == nil && name != "" {
		parent := folder
		if folder, err = s.Library.Get(ctx, who, path.Join(parent.Path, name)); err != nil || folder.ParentID != parent.ID || folder.Kind != content.Folder {
			folder, err = s.Library.Save(ctx, who, content.Change{ParentID: parent.ID, Name: name, Kind: content.Folder})
		}
	}
	if err == nil && !folder.CanHold() {
		err = fault.New(fault.Forbidden, "you may not add to %s; choose another folder", folder.Path)
	}
	return folder, err
}

// take returns the table's dataset in the folder, and makes it unless an earlier intake has.
func (s *Service) take(ctx context.Context, who actor.Actor, in Intake, t source.Table, folder content.Object) (content.Object, error) {
	wanted := dataset.Document{Connection: in.ConnectionID, Table: t.FullName()}
	if in.Live {
		wanted.Mode = dataset.Direct
	}
	if namesake, err := s.Library.Get(ctx, who, path.Join(folder.Path, t.Name)); err == nil && namesake.Kind == dataset.Kind {
		d, err := dataset.Decode(namesake.Document)
		if err == nil && d.Connection == wanted.Connection && d.Table == wanted.Table && d.Mode == wanted.Mode {
			return namesake, nil
		}
	}
	name, err := s.Library.FreeName(ctx, who, folder.ID, t.Name)
	if err != nil {
		return content.Object{}, err
	}
	wanted.Connection = content.ByID(in.ConnectionID)
	return s.Library.Save(ctx, who, content.Change{ParentID: folder.ID, Name: name, Kind: dataset.Kind, Document: wanted.Encode()})
}
