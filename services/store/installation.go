package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ownerKey is the file in which storage names the installation that it belongs to.
const ownerKey = "installation"

// Claim marks the storage as the database's own. It refuses storage that holds another database's files, which
// clean-up would delete because this one knows none of them.
func (f *Files) Claim(ctx context.Context, db *DB) error {
	var id string
	if _, err := db.Exec(ctx, "INSERT INTO installation (only_row, id) VALUES (TRUE, ?) ON CONFLICT DO NOTHING", NewID()); err != nil {
		return err
	}
	if err := db.Get(ctx, &id, "SELECT id FROM installation"); err != nil {
		return err
	}
	owner, err := os.ReadFile(f.Path(ownerKey))
	if string(owner) == id || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, area := range []string{UploadArea, DataArea} {
		entries, err := os.ReadDir(f.Path(area))
		if err != nil {
			return err
		}
		if len(entries) > 0 {
			return fmt.Errorf("the files in %s belong to another database; start with the --data and --database that they were "+
				"stored with, or give this database an empty folder with --storage", f.root)
		}
	}
	temp, err := f.Temp("owner-*")
	if err != nil {
		return err
	}
	_, err = temp.WriteString(id)
	if err := errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return f.Publish(temp.Name(), ownerKey)
}
