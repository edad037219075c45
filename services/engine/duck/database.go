package duck

import (
	"errors"
	"fmt"
	"os"
	"strings"

	duckdb "github.com/duckdb/duckdb-go-bindings"

	"almanac/services/engine"
	"almanac/services/engine/wire"
)

// database is DuckDB through its C API. The database/sql driver would hold a whole result in memory and box
// every cell.
type database struct{ handle duckdb.Database }

func open(settings wire.Settings) (*database, error) {
	if err := os.RemoveAll(settings.SpillDir); err != nil {
		return nil, err
	}
	db := &database{}
	if duckdb.Open("", &db.handle) == duckdb.StateError {
		return nil, errors.New("DuckDB did not open")
	}
	var conn duckdb.Connection
	if duckdb.Connect(db.handle, &conn) == duckdb.StateError {
		return nil, errors.New("DuckDB did not connect")
	}
	defer duckdb.Disconnect(&conn)
	var result duckdb.Result
	defer duckdb.DestroyResult(&result)
	if duckdb.Query(conn, "SET GLOBAL "+strings.Join(assignments(settings), "; SET GLOBAL "), &result) == duckdb.StateError {
		return nil, errors.New(duckdb.ResultError(&result))
	}
	return db, nil
}

func assignments(settings wire.Settings) []string {
	all := []string{
		"autoinstall_known_extensions = false",
		"autoload_known_extensions = false",
		"TimeZone = 'UTC'",
		"Calendar = 'gregorian'",
		"parquet_metadata_cache = true",
		"allocator_background_threads = true", // or an idle engine keeps the memory of its largest query
		"enable_external_file_cache = false",  // the operating system already caches local files
		"temp_directory = " + engine.QuoteText(settings.SpillDir),
		"allowed_directories = " + engine.QuoteList(settings.Dirs),
		"allowed_paths = " + engine.QuoteList(settings.Files),
	}
	if settings.MemoryMB > 0 {
		all = append(all, fmt.Sprintf("memory_limit = '%dMiB'", settings.MemoryMB))
	}
	if settings.Threads > 0 {
		all = append(all, fmt.Sprintf("threads = %d", settings.Threads))
	}
	return append(all, "enable_external_access = false", "lock_configuration = true")
}
