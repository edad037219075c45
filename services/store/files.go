package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"time"

	"almanac/services/fault"
)

// MaxUpload is the size, in bytes, of the largest file that can be uploaded.
const MaxUpload = 8 << 30

// ErrTooLarge refuses a file past MaxUpload.
var ErrTooLarge = fault.New(fault.TooLarge, "the file is larger than the limit of %d GB", MaxUpload>>30)

// The areas of storage. A key is an area, a slash and a name.
const (
	UploadArea = "uploads" // files as users sent them, named by their SHA-256
	DataArea   = "data"    // the Parquet parts of datasets
	TempArea   = "tmp"     // files still being written
)

// Files is a folder of immutable files. A file appears whole or not at all.
type Files struct{ root string }

// OpenFiles opens the storage in dir, and creates it if need be.
func OpenFiles(dir string) (*Files, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, area := range []string{UploadArea, DataArea, TempArea} {
		if err := os.MkdirAll(filepath.Join(root, area), 0o700); err != nil {
			return nil, fmt.Errorf("create the storage folder: %w", err)
		}
	}
	return &Files{root: root}, nil
}

// Root returns the absolute path of the folder that holds every file, temporary ones too.
func (f *Files) Root() string { return f.root }

// Path returns where the key's file lies. No key leads outside Root.
func (f *Files) Path(key string) string {
	return filepath.Join(f.root, filepath.Clean(filepath.FromSlash("/"+key)))
}

// PutUpload stores what r holds and returns its key, which is the same for the same bytes.
func (f *Files) PutUpload(ctx context.Context, r io.Reader) (string, error) {
	return f.putUpload(ctx, r, MaxUpload)
}

func (f *Files) putUpload(ctx context.Context, r io.Reader, limit int64) (string, error) {
	temp, err := f.Temp("upload-*")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // already gone once published
	hash := sha256.New()
	size, err := io.CopyBuffer(io.MultiWriter(temp, hash), io.LimitReader(r, limit+1), make([]byte, 256<<10))
	if err := errors.Join(err, temp.Close(), ctx.Err()); err != nil {
		return "", err
	}
	if size > limit {
		return "", ErrTooLarge
	}
	// Replacing an equal file renews its date, and so keeps clean-up away until an object has claimed it.
	key := path.Join(UploadArea, hex.EncodeToString(hash.Sum(nil)))
	return key, f.Publish(temp.Name(), key)
}

// Temp creates a file to be published later. The pattern is that of os.CreateTemp.
func (f *Files) Temp(pattern string) (*os.File, error) {
	return os.CreateTemp(f.Path(TempArea), pattern)
}

// Publish durably moves a finished file, which must lie under Root, to its key.
func (f *Files) Publish(tempPath, key string) error {
	target := f.Path(key)
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	if err := flush(tempPath, os.O_RDWR); err != nil {
		return err
	}
	if err := os.Rename(tempPath, target); err != nil {
		return err
	}
	return flushFolder(filepath.Dir(target))
}

// Prune deletes the area's files that were written before the given time, and whose keys are not needed.
func (f *Files) Prune(area string, before time.Time, needed map[string]bool) error {
	entries, err := os.ReadDir(f.Path(area))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if key := path.Join(area, entry.Name()); !needed[key] {
			if err := f.RemoveOld(key, before); err != nil {
				return err
			}
		}
	}
	return nil
}

// RemoveOld deletes a file, or a folder of work, unless it was written since the given time.
func (f *Files) RemoveOld(key string, before time.Time) error {
	info, err := os.Lstat(f.Path(key))
	if err == nil && (info.Mode().IsRegular() || path.Dir(key) == TempArea) && info.ModTime().Before(before) {
		err = os.RemoveAll(f.Path(key))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func flush(name string, mode int) error {
	file, err := os.OpenFile(name, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func flushFolder(name string) error {
	if runtime.GOOS == "windows" { // which cannot
		return nil
	}
	return flush(name, os.O_RDONLY)
}
