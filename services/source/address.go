package source

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"almanac/services/fault"
)

// The values of a url's sslmode, which has PostgreSQL's meaning for every product.
const (
	TLSOff        = "disable"
	TLSUnverified = "require"
	TLSVerified   = "verify-full"
)

// Address is a connection's url without its password. Drivers are set up from these fields alone, so no option of
// theirs can come in through a url.
type Address struct {
	Product    Product // as the url has it: only the server can tell MySQL from MariaDB
	User       string
	Host, Port string
	Database   string // "catalog" or "catalog/schema" for Trino, and the file's path for SQLite
	TLS        string // "" is TLSVerified, but TLSOff on this machine
}

// ParseAddress reads a url, and returns its password apart: nil if it has none. No error quotes the url.
func ParseAddress(text string) (Address, *string, error) {
	refuse := func(format string, args ...any) (Address, *string, error) {
		return Address{}, nil, fault.InField("url", format, args...)
	}
	u, err := url.Parse(strings.TrimSpace(text))
	switch {
	case strings.Contains(text, "${"):
		return refuse("the url still has a ${NAME} in it; only `almanac apply` fills those in")
	case err != nil || u.Opaque != "" || u.Fragment != "" || u.Host != "" && strings.Contains(u.EscapedPath()+u.RawQuery, "@"):
		return refuse("the url must look like postgres://user:password@host:5432/database, with %%-codes for any of @ / ? # %% in the password")
	}
	a := Address{Product: Product(strings.Replace(u.Scheme, "postgresql", "postgres", 1)), User: u.User.Username(), Host: u.Hostname(), Port: u.Port()}
	a.Database = strings.Trim(u.Path, "/")
	options, err := url.ParseQuery(u.RawQuery)
	a.TLS = options.Get("sslmode")
	options.Del("sslmode")
	port, _ := strconv.Atoi(cmp.Or(a.Port, "1"))
	switch {
	case products[a.Product] == nil:
		return refuse("the url must start with postgres://, mysql://, mariadb://, trino://, sqlserver:// or sqlite://")
	case a.Product == SQLite && (u.Host != "" || u.User != nil || u.RawQuery != "" || !filepath.IsAbs(u.Path)):
		return refuse("give the file's whole path and nothing else, as in sqlite:///srv/data/shop.db")
	case a.Product == SQLite:
		return Address{Product: SQLite, Database: u.Path}, nil, nil
	case err != nil || len(options) > 0:
		return refuse("the only option that a url can have is sslmode; remove the others")
	case !slices.Contains([]string{"", TLSOff, TLSUnverified, TLSVerified}, a.TLS):
		return refuse("sslmode must be %s, %s or %s", TLSVerified, TLSUnverified, TLSOff)
	case a.Host == "":
		return refuse("name the database's host")
	case port < 1 || port > 65535:
		return refuse("the port must be a number between 1 and 65535")
	case a.Product == Trino && a.Database == "":
		return refuse("name a catalog, as in trino://user@host:8080/catalog/schema")
	}
	if password, ok := u.User.Password(); ok {
		return a, &password, nil
	}
	return a, nil, nil
}

// String returns the url.
func (a Address) String() string {
	u := url.URL{Scheme: string(a.Product), Host: a.Host, Path: a.Database}
	if strings.Contains(a.Host, ":") {
		u.Host = "[" + a.Host + "]"
	}
	if a.Port != "" {
		u.Host += ":" + a.Port
	}
	if a.User != "" {
		u.User = url.User(a.User)
	}
	if a.TLS != "" {
		u.RawQuery = "sslmode=" + url.QueryEscape(a.TLS)
	}
	return u.String()
}

var usualPorts = map[Product]string{Postgres: "5432", MySQL: "3306", MariaDB: "3306", Trino: "8080", SQLServer: "1433"}

func (a Address) port() string {
	if a.Product == Trino && a.encryption() != TLSOff {
		return cmp.Or(a.Port, "443")
	}
	return cmp.Or(a.Port, usualPorts[a.Product])
}

func (a Address) hostAndPort() string { return net.JoinHostPort(a.Host, a.port()) }

func (a Address) encryption() string {
	if a.Host == "localhost" || net.ParseIP(a.Host).IsLoopback() {
		return cmp.Or(a.TLS, TLSOff)
	}
	return cmp.Or(a.TLS, TLSVerified)
}

// target is all that it takes to open a session. Its Product is the server's own, once that is known.
type target struct {
	Address
	password, certificate string
	sqliteFolders         []string
}

// tls returns nil for no encryption.
func (t target) tls() *tls.Config {
	if t.encryption() == TLSOff {
		return nil
	}
	config := &tls.Config{ServerName: t.Host, InsecureSkipVerify: t.encryption() == TLSUnverified}
	if t.certificate != "" {
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM([]byte(t.certificate))
	}
	return config
}
