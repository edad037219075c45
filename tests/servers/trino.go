package servers

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "github.com/trinodb/trino-go-client/trino" // registers the driver
)

var trino server

// All reports whether tests should use Trino too, which is slow to start. `make test-all` sets TEST_ALL.
func All() bool { return os.Getenv("TEST_ALL") != "" }

// Trino returns the address of a new, empty schema in Trino's memory catalog. Call it only if All is true.
func Trino(t testing.TB) string {
	t.Helper()
	launcher := Program(t, "trino-server")
	trino.ensure(t, func() error { return startTrino(filepath.Dir(filepath.Dir(launcher))) })
	name := "test_" + strings.ToLower(rand.Text())
	if err := administerTrino("CREATE SCHEMA memory." + name); err != nil {
		t.Fatal(err)
	}
	return "trino://almanac@127.0.0.1:" + trino.port + "/memory/" + name
}

// startTrino runs the server of a conda environment with one plugin, because loading them all takes a minute.
func startTrino(environment string) error {
	home := filepath.Join(environment, "opt", "trino-server")
	in := func(name string) string { return filepath.Join(trino.folder, name) }
	settings := []string{
		"node.environment=test", "node.id=test", "node.bind-ip=127.0.0.1", "node.internal-address=127.0.0.1",
		"http-server.http.port=" + trino.port, "http-server.log.enabled=false", "discovery.uri=http://127.0.0.1:" + trino.port,
		"web-ui.enabled=false", "query.max-history=20", "query.min-expire-age=10s",
	}
	err := errors.Join(
		os.MkdirAll(in("etc/catalog"), 0o755), os.Mkdir(in("plugin"), 0o755),
		os.Symlink(filepath.Join(home, "plugin", "memory"), in("plugin/memory")),
		os.WriteFile(in("etc/config.properties"), []byte(strings.Join(settings, "\n")), 0o644),
		os.WriteFile(in("etc/catalog/memory.properties"), []byte("connector.name=memory\nmemory.max-data-per-node=512MB"), 0o644),
	)
	if err != nil {
		return err
	}
	// It answers requests some time before it has a node to run them on, and may lose that node again at first.
	const steady = 12 * time.Second
	failed := time.Now()
	ready := func() error {
		err := administerTrino("SELECT table_type, count(*) FROM memory.information_schema.tables GROUP BY 1")
		if err != nil {
			failed = time.Now()
		} else if time.Since(failed) < steady {
			return errors.New("it has only just begun to answer")
		}
		return err
	}
	return trino.run(ready, "KILL", filepath.Join(environment, "bin", "java"), "-cp", filepath.Join(home, "lib", "*"),
		"-Xmx2G", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256M", "-Djdk.attach.allowAttachSelf=true", "-Dfile.encoding=UTF-8",
		"-Dconfig=etc/config.properties", "io.trino.server.TrinoServer")
}

func administerTrino(statement string) error {
	return execute("trino", "http://almanac@127.0.0.1:"+trino.port, statement)
}
