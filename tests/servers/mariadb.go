package servers

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/go-sql-driver/mysql" // registers the driver
)

var mariadb server

// MariaDB returns the address of a new, empty MariaDB database. Its collation ignores case and accents, as most do.
func MariaDB(t testing.TB) string {
	t.Helper()
	install, program := Program(t, "mariadb-install-db"), Program(t, "mariadbd")
	mariadb.ensure(t, func() error { return startMariaDB(install, program) })
	name := "test_" + strings.ToLower(rand.Text())
	if err := administerMariaDB("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := administerMariaDB("DROP DATABASE " + name); err != nil {
			t.Error(err)
		}
	})
	return "mysql://root@127.0.0.1:" + mariadb.port + "/" + name
}

func startMariaDB(install, program string) error {
	if err := mariadb.dropRoot(); err != nil {
		return err
	}
	options := []string{"--no-defaults", "--datadir=" + filepath.Join(mariadb.folder, "data"), "--innodb-log-file-size=16M",
		"--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--debug-no-sync"}
	output, err := mariadb.command(install, append(options, "--auth-root-authentication-method=normal", "--skip-test-db")...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("mariadb-install-db: %w\n%s", err, output)
	}
	options = append(options, "--bind-address=127.0.0.1", "--port="+mariadb.port, "--socket="+filepath.Join(mariadb.folder, "socket"),
		"--character-set-server=utf8mb4", "--default-time-zone=+05:30") // not UTC, so that a test sees what depends on it
	return mariadb.run(func() error { return administerMariaDB("SELECT 1") }, "KILL", append([]string{program}, options...)...)
}

func administerMariaDB(statement string) error {
	return execute("mysql", "root@tcp(127.0.0.1:"+mariadb.port+")/", statement)
}

func execute(driver, address, statement string) error {
	db, err := sql.Open(driver, address)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(context.Background(), statement) // a test's own context has ended by the time it cleans up
	return err
}
