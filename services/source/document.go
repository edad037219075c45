package source

import (
	"cmp"
	"crypto/x509"
	"slices"
	"strconv"
	"strings"
	"time"

	"almanac/services/actor"
	"almanac/services/fault"
)

// Document is a connection as its author writes it. Saving takes every password out, the url's too, and keeps it
// encrypted in the object's state, so no version, export or answer of the API can hold one.
type Document struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	URL         string `json:"url"`
	// Password is that of the url's user. Nil keeps the one that is stored.
	Password *string `json:"password,omitempty"`
	// Certificate is the PEM text of the authority that signed the server's certificate, if the system does not know it.
	Certificate string `json:"certificate,omitempty"`
	// Credentials replace the url's for the members of a group. The first that fits is used.
	Credentials []Login `json:"credentials,omitempty"`

	TimeLimitSeconds int `json:"time_limit_seconds,omitempty"`
	MaxConnections   int `json:"max_connections,omitempty"`
	IdleSeconds      int `json:"idle_seconds,omitempty"`
}

// Login is a user of the database. The url's own has no Group.
type Login struct {
	Group    string  `json:"group"`
	User     string  `json:"user"`
	Password *string `json:"password,omitempty"`
}

// Limits bound what a connection asks of its database.
type Limits struct {
	Time     time.Duration // for a query; loads have none
	Sessions int           // open at once, on each node
	Idle     time.Duration // before a session is closed
}

// Limits returns the document's limits, or their defaults.
func (d Document) Limits() Limits {
	return Limits{
		Time:     time.Duration(cmp.Or(d.TimeLimitSeconds, 120)) * time.Second,
		Sessions: cmp.Or(d.MaxConnections, 10),
		Idle:     time.Duration(cmp.Or(d.IdleSeconds, 300)) * time.Second,
	}
}

// loginField names a key of a login in a fault. The index is its place in Credentials, or -1 for the url's own.
func loginField(index int, key string) string {
	if index < 0 {
		return key
	}
	return "credentials." + strconv.Itoa(index) + "." + key
}

func (d Document) check(address Address) error {
	for _, limit := range []struct {
		key         string
		value, most int
	}{{"time_limit_seconds", d.TimeLimitSeconds, 86400}, {"max_connections", d.MaxConnections, 1000}, {"idle_seconds", d.IdleSeconds, 86400}} {
		if limit.value < 0 || limit.value > limit.most {
			return fault.InField(limit.key, "%s must be between 1 and %d", limit.key, limit.most)
		}
	}
	switch {
	case address.Product == SQLite && (len(d.Credentials) > 0 || d.Password != nil && *d.Password != ""):
		return fault.InField("credentials", "a SQLite file has no users or passwords")
	case address.Product != SQLite && address.User == "" && len(d.Credentials) == 0:
		return fault.InField("url", "name the database user to sign in as")
	case d.Certificate != "" && !x509.NewCertPool().AppendCertsFromPEM([]byte(d.Certificate)) || strings.Contains(d.Certificate, "PRIVATE KEY"):
		return fault.InField("certificate", "give only certificates, as text that starts with -----BEGIN CERTIFICATE-----")
	case d.Certificate != "" && address.encryption() != TLSVerified:
		return fault.InField("certificate", "a certificate is checked only with sslmode=%s", TLSVerified)
	}
	for i, login := range d.Credentials {
		sameGroup := func(other Login) bool { return actor.NameKey(other.Group) == actor.NameKey(login.Group) }
		switch {
		case login.Group == "":
			return fault.InField(loginField(i, "group"), "name the group that these credentials are for")
		case login.User == "":
			return fault.InField(loginField(i, "user"), "name the database user for %s", login.Group)
		case slices.ContainsFunc(d.Credentials[:i], sameGroup):
			return fault.InField(loginField(i, "group"), "%s has credentials twice; remove one", login.Group)
		}
	}
	return nil
}
