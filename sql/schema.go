// Package schema holds the migrations. One set serves SQLite and PostgreSQL.
package schema

import "embed"

// Migrations are goose files, applied in the order of their numbers.
//
//go:embed *.sql
var Migrations embed.FS
