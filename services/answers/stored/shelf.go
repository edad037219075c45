// Package stored keeps long results on disk, so that a page is a seek and an export needs no second query.
package stored

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"almanac/services/fault"
	"almanac/services/table"
)

// unfinishedDir holds results as they are written, and what a crash leaves of them.
const unfinishedDir = "unfinished"

// Shelf is a folder of results, bounded in size and in age. A file's modification time is its last use.
type Shelf struct {
	dir      string
	maxBytes int64
	keep     time.Duration

	mu      sync.Mutex
	kept    int64 // bytes in finished files; counted afresh whenever room is made
	writing int64
}

// NewShelf keeps results in dir, which is its alone, until they have gone unused for keep or newer ones need
// their room.
func NewShelf(dir string, maxBytes int64, keep time.Duration) (*Shelf, error) {
	unfinished := filepath.Join(dir, unfinishedDir)
	if err := errors.Join(os.RemoveAll(unfinished), os.MkdirAll(unfinished, 0o700)); err != nil {
		return nil, err
	}
	// Starting as if full makes the first write count what is there, which keeps that out of start-up.
	return &Shelf{dir: dir, maxBytes: maxBytes, keep: keep, kept: maxBytes}, nil
}

// Open returns the result with that key, or a fault.Gone error.
func (s *Shelf) Open(key string) (*Result, error) {
	file, err := os.Open(filepath.Join(s.dir, key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errExpired
	} else if err != nil {
		return nil, err
	}
	result, err := s.read(file)
	if err != nil {
		_ = file.Close()
	}
	return result, err
}

func (s *Shelf) read(file *os.File) (*Result, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if time.Since(info.ModTime()) > s.keep {
		return nil, errExpired
	}
	_ = os.Chtimes(file.Name(), time.Time{}, time.Now()) // at worst it expires early
	return read(file, info.Size())
}

// Has reports whether Open would succeed, and counts as a use.
func (s *Shelf) Has(key string) bool {
	result, err := s.Open(key)
	if err == nil {
		result.Close()
	}
	return err == nil
}

// Put stores a result under a key that stands for its content. It appears whole or not at all.
func (s *Shelf) Put(key string, result table.Result) error {
	file, err := os.CreateTemp(filepath.Join(s.dir, unfinishedDir), "")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	counted := &countedFile{shelf: s, file: file}
	err = errors.Join(write(counted, result), file.Close())

	s.mu.Lock()
	defer s.mu.Unlock()
	s.writing -= counted.size
	// If another run got there first its file stays, because somebody may be paging through it.
	if err != nil || s.Has(key) {
		return err
	}
	s.kept += counted.size
	return os.Rename(file.Name(), filepath.Join(s.dir, key))
}

type countedFile struct {
	shelf *Shelf
	file  *os.File
	size  int64
}

func (c *countedFile) Write(p []byte) (int, error) {
	c.size += int64(len(p))
	if err := c.shelf.reserve(int64(len(p)), c.size); err != nil {
		return 0, err
	}
	return c.file.Write(p)
}

// reserve makes room for more of a result. One may take half the shelf, so that it cannot push out all the others.
func (s *Shelf) reserve(bytes, resultSize int64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch s.writing += bytes; {
	case resultSize > s.maxBytes/2:
		return fault.New(fault.TooLarge, "this result needs more than half of the %d MB set aside for results; ask for less, or raise --results-disk", s.maxBytes>>20)
	case s.writing > s.maxBytes:
		return fault.New(fault.Unavailable, "other runs are using the %d MB set aside for results; try again when they are done", s.maxBytes>>20)
	case s.kept+s.writing > s.maxBytes:
		return s.prune()
	}
	return nil
}

// Sweep deletes what has expired.
func (s *Shelf) Sweep() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.prune()
}

// prune deletes expired results, then the longest unused until the rest fit with a tenth to spare.
func (s *Shelf) prune() error {
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !info.IsDir() {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := s.maxBytes - s.maxBytes/10 - s.writing
	s.kept = 0
	for _, file := range files {
		if time.Since(file.ModTime()) > s.keep || s.kept+file.Size() > room {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.dir, file.Name())))
		} else {
			s.kept += file.Size()
		}
	}
	return err
}
