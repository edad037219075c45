package source_test

import (
	"crypto/tls"
	"encoding/pem"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/source"
	"almanac/services/source/sourcetest"
)

func TestAURLIsReadWithoutBeingQuoted(t *testing.T) {
	for text, want := range map[string]string{
		" postgresql://a%40b:kite@db.example/my%20shop?sslmode=require": "postgres://a%40b@db.example/my%20shop?sslmode=require",
		"trino://a@[::1]:8080/hive/sales/":                              "trino://a@[::1]:8080/hive/sales",
		"sqlite:///srv/a%3Fmode=rw@.db":                                 "sqlite:///srv/a%3Fmode=rw@.db",
		"postgres://a:kite@h/d?sslrootcert=/etc/ca":                     "!only option",
		"postgres://a:kite@h/d?options=-c%20x":                          "!only option",
		"mysql://a:kite@h/d?allowAllFiles=true":                         "!only option",
		"mysql://a:kite@h/d?sslmode=prefer":                             "!sslmode must be",
		"postgres://a:12/kite@h/d":                                      "!%-codes",
		"postgres://a:kite%@h/d":                                        "!%-codes",
		"host=h password=kite":                                          "!must start with",
		"postgres://a:kite@/d":                                          "!host",
		"postgres://a:kite@h:70000/d":                                   "!port",
		"trino://a:kite@h":                                              "!catalog",
		"sqlite://shop.db":                                              "!whole path",
		"sqlite:///shop.db?mode=rw":                                     "!whole path",
		"${SHOP_URL}":                                                   "!almanac apply",
	} {
		address, _, err := source.ParseAddress(text)
		if words, isRefusal := strings.CutPrefix(want, "!"); isRefusal {
			refused(t, err, fault.Invalid, words)
			equal(t, strings.Contains(fault.Message(err), "kite"), false)
		} else {
			equal(t, must(address, err)(t).String(), want)
		}
	}
}

func TestSQLiteFilesComeOnlyFromTheirFolders(t *testing.T) {
	file := strings.TrimPrefix(sourcetest.New(t, source.SQLite).URL, "sqlite://")
	folder, elsewhere := filepath.Dir(file), t.TempDir()
	equal(t, os.Symlink(file, filepath.Join(elsewhere, "link.db")), nil)
	equal(t, os.WriteFile(filepath.Join(folder, "notes.txt"), []byte(strings.Repeat("plain text ", 50)), 0o600), nil)
	test := func(path string, folders ...string) error {
		_, err := sourcetest.Service(t, source.Config{SQLiteFolders: folders}).Test(t.Context(), actor.System, source.Document{URL: "sqlite://" + path}, nil)
		return err
	}
	equal(t, test(file, elsewhere, folder), nil)
	refused(t, test(file), fault.Invalid, "--sqlite-folder")
	refused(t, test(filepath.Join(folder, "notes.txt"), folder), fault.Invalid, "not a database")
	refused(t, test(filepath.Join(folder, "absent.db"), folder), fault.Invalid, "no such file")
	for _, path := range []string{file, filepath.Join(elsewhere, "link.db"), elsewhere + "/../" + filepath.Base(folder) + "/test.db"} {
		refused(t, test(path, elsewhere), fault.Invalid, "no such file")
	}
}

// withTLS puts a listener that speaks TLS before a PostgreSQL server, and returns its port and its certificate.
func withTLS(t *testing.T, server string) (port, certificate string) {
	holder := httptest.NewTLSServer(nil) // for its certificate, which is made out to 127.0.0.1
	holder.Close()
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			_, _ = io.ReadFull(client, make([]byte, 8)) // may we use TLS?
			_, _ = client.Write([]byte("S"))
			secure := tls.Server(client, &tls.Config{Certificates: holder.TLS.Certificates})
			if plain, err := new(net.Dialer).DialContext(t.Context(), "tcp", server); err == nil {
				go func() { _, _ = io.Copy(secure, plain) }()
				go func() { _, _ = io.Copy(plain, secure); _ = plain.Close(); _ = client.Close() }()
			}
		}
	}()
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	return port, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: holder.Certificate().Raw}))
}

func TestEncryption(t *testing.T) {
	service := sourcetest.Service(t, source.Config{})
	test := func(a source.Address, mode, certificate string) error {
		a.TLS = mode
		_, err := service.Test(t.Context(), actor.System, source.Document{URL: a.String(), Certificate: certificate}, nil)
		return err
	}
	var a source.Address
	for _, product := range []source.Product{source.MariaDB, source.Postgres} {
		a, _, _ = source.ParseAddress(sourcetest.New(t, product).URL)
		refused(t, test(a, source.TLSUnverified, ""), fault.Invalid, "does not offer encryption")
	}
	var certificate string
	a.Port, certificate = withTLS(t, a.Host+":"+a.Port)
	equal(t, test(a, source.TLSUnverified, ""), nil)
	equal(t, test(a, source.TLSVerified, certificate), nil)
	refused(t, test(a, source.TLSVerified, ""), fault.Invalid, "not trusted")
	refused(t, test(a, source.TLSVerified, "/etc/ssl/ca.pem"), fault.Invalid, "BEGIN CERTIFICATE")
}

func TestTheServersOwnEnvironmentIsNotUsed(t *testing.T) {
	db := sourcetest.New(t, source.Postgres)
	t.Setenv("PGOPTIONS", "-c search_path=elsewhere")
	t.Setenv("PGTZ", "Asia/Tokyo")
	got := must(ask(t, db.With(t, source.Document{}), "SELECT current_schema() || current_setting('TimeZone')"))(t)
	equal(t, got, "publicUTC")
}
