package main

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"almanac/services/store"
)

// StoreFlags locate what an installation keeps.
type StoreFlags struct {
	Data      string `default:"almanac-data" type:"path" placeholder:"DIR" help:"The folder for all that no other flag places elsewhere."`
	Database  string `placeholder:"postgres://…" help:"Keep content and people in PostgreSQL, not in SQLite."`
	Redis     string `placeholder:"redis://…" help:"Keep login sessions in Redis, not in the database."`
	Storage   string `placeholder:"file:///…" help:"Keep uploaded files and datasets in this folder."`
	SecretKey string `placeholder:"TEXT" help:"32 characters or more. Generated into the data folder when not given."`
}

type stores struct {
	DB        *store.DB
	Shared    store.Shared
	Files     *store.Files
	SecretKey []byte
}

func (f StoreFlags) open(ctx context.Context) (s stores, err error) {
	storage, err := f.storageDir()
	if err != nil {
		return s, err
	}
	if err = os.MkdirAll(f.Data, 0o700); err != nil {
		return s, err
	}
	if s.SecretKey, err = store.SecretKey(f.Data, f.SecretKey); err != nil {
		return s, err
	}
	if s.Files, err = store.OpenFiles(storage); err != nil {
		return s, err
	}
	if s.DB, err = store.Open(ctx, f.Data, f.Database); err != nil {
		return s, err
	}
	if s.Shared, err = store.OpenShared(ctx, s.DB, f.Redis); err != nil {
		_ = s.DB.Close()
	}
	return s, err
}

func (f StoreFlags) storageDir() (string, error) {
	if f.Storage == "" {
		return filepath.Join(f.Data, "files"), nil
	}
	address, err := url.Parse(f.Storage)
	if err != nil || address.Scheme != "file" || address.Host != "" || address.Path == "" {
		return "", errors.New("--storage must name a folder, as in file:///srv/almanac")
	}
	return address.Path, nil
}

// Close closes the connections. All that was acknowledged is durable already, so there is nothing to report.
func (s stores) Close() {
	_, _ = s.Shared.Close(), s.DB.Close()
}

func (s stores) check(ctx context.Context) error {
	var one int
	_, _, err := s.Shared.Get(ctx, "health")
	return errors.Join(err, s.DB.Get(ctx, &one, "SELECT 1"))
}
