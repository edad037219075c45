package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/trinodb/trino-go-client/trino"

	"almanac/services/fault"
	"almanac/services/table"
)

// Trino's queries cannot write, so it needs no read-only mode. It has no keys.
var trinoServer = particulars{
	scheme:  "trino",
	syntax:  syntax{quotes: `"'`, parameters: "?"},
	connect: connectTrino, says: trinoSays, fields: declaredFields(trinoField), first: firstByLimit,
	atOrPast: func(quoted string, column table.Column) string {
		as := map[table.Type]string{table.Float: "double", table.Date: "date", table.Timestamp: "timestamp(6)", table.Instant: "timestamp(6) with time zone"}
		return quoted + " >= CAST(? AS " + cmp.Or(as[column.Type], fmt.Sprintf("decimal(%d,%d)", column.Digits, column.Scale)) + ")"
	},

	version: "SELECT version() FROM (SELECT count(*) FROM information_schema.schemata)", // fails if the catalog is unknown
	schemas: `SELECT schema_name FROM information_schema.schemata WHERE schema_name <> 'information_schema'
		ORDER BY schema_name = current_schema DESC, schema_name`,
	tables: "SELECT table_name, if(table_type = 'VIEW', 1, 0) FROM information_schema.tables WHERE table_schema = ?",
}

func connectTrino(ctx context.Context, to target) (session, error) {
	server := url.URL{Scheme: "https", Host: to.hostAndPort(), User: url.UserPassword(to.User, to.password)}
	if to.password == "" {
		server.User = url.User(to.User)
	}
	if to.encryption() == TLSOff {
		if server.Scheme = "http"; to.password != "" {
			return nil, fault.New(fault.Invalid, "Trino takes a password only with encryption; turn that on, or remove the password")
		}
	}
	transport := &trinoTransport{server: &server, Transport: &http.Transport{
		TLSClientConfig: to.tls(), TLSHandshakeTimeout: connectLimit, DialContext: (&net.Dialer{Timeout: connectLimit}).DialContext,
	}}
	catalog, schema, _ := strings.Cut(to.Database, "/")
	connector, err := trino.NewConnector(&trino.Config{
		ServerURI: server.String(), Source: "Almanac", Catalog: catalog, Schema: schema, TimeZone: "UTC",
		HTTPClient: &http.Client{Transport: transport}, RequestRetryMaxAttempts: new(4),
		DisableExplicitPrepare: true, // that sends the SQL in a header, whose size is limited
	})
	if err != nil {
		return nil, fault.New(fault.Invalid, "Trino's driver refused the address") // its own words could quote the password
	}
	s, err := openSession(ctx, connector, trinoSays)
	if err != nil {
		return nil, err
	}
	s.interrupt, s.release, s.isBrief = transport.cancelQuery, transport.CloseIdleConnections, lacksNodes
	return s, nil
}

// trinoTransport remembers where it last asked for rows, because the driver does not always cancel a query that it leaves.
type trinoTransport struct {
	*http.Transport
	server *url.URL
	last   atomic.Pointer[http.Request]
}

// isServer reports whether an address is the one that the password was entered for.
func (t *trinoTransport) isServer(u *url.URL) bool {
	return u.Scheme == t.server.Scheme && strings.EqualFold(u.Hostname(), t.server.Hostname()) && cmp.Or(u.Port(), "443") == t.server.Port()
}

func (t *trinoTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	// Each answer says where the next rows are, and the driver signs in wherever that is.
	if !t.isServer(request.URL) {
		request = request.Clone(request.Context())
		request.Header.Del("Authorization")
	}
	if request.Method == http.MethodGet && strings.Contains(request.URL.Path, "/v1/statement/") {
		t.last.Store(request)
	}
	return t.Transport.RoundTrip(request)
}

func (t *trinoTransport) cancelQuery(ctx context.Context) {
	if last := t.last.Load(); last != nil {
		request := last.Clone(ctx)
		request.Method = http.MethodDelete
		if response, err := t.Transport.RoundTrip(request); err == nil {
			_ = response.Body.Close()
		}
	}
}

// lacksNodes is how a cluster that has just started refuses a query now and then.
func lacksNodes(err error) bool {
	said, ok := errors.AsType[*trino.ErrTrino](err)
	return ok && said.ErrorName == "NO_NODES_AVAILABLE"
}

func trinoSays(err error) (string, bool) {
	if said, ok := errors.AsType[*trino.ErrTrino](err); ok {
		return said.Message, said.ErrorType != "USER_ERROR"
	}
	if failed, ok := errors.AsType[*trino.ErrQueryFailed](err); ok && failed.StatusCode >= http.StatusBadRequest {
		return http.StatusText(failed.StatusCode), failed.StatusCode >= http.StatusInternalServerError
	}
	return "", false
}

var trinoIntegers = map[string]int{"TINYINT": 3, "SMALLINT": 5, "INTEGER": 10, "BIGINT": 19}

func trinoField(typeName string, digits, scale int) field {
	switch base, _, _ := strings.Cut(typeName, "("); base {
	case "BOOLEAN":
		return plain(table.Boolean)
	case "TINYINT", "SMALLINT", "INTEGER", "BIGINT":
		return exact(trinoIntegers[base], 0)
	case "DECIMAL":
		return exact(digits, scale)
	case "DOUBLE":
		return plain(table.Float)
	case "REAL": // as JSON it has its shortest digits, so that 0.1 does not become 0.10000000149
		return converted(table.Float, "CAST(CAST(CAST(%[1]s AS json) AS varchar) AS double)")
	case "DATE":
		return plain(table.Date)
	case "TIME":
		return plain(table.Time)
	case "TIMESTAMP":
		return plain(table.Timestamp)
	case "TIMESTAMP WITH TIME ZONE": // each value has a zone of its own
		return converted(table.Instant, "(%[1]s AT TIME ZONE 'UTC')")
	case "VARCHAR":
		return plain(table.Text)
	case "CHAR":
		return converted(table.Text, "rtrim(CAST(%[1]s AS varchar), ' ')")
	case "JSON", "ARRAY", "MAP", "ROW":
		return converted(table.Text, "json_format(CAST(%[1]s AS json))")
	case "UUID", "IPADDRESS", "UNKNOWN", "TIME WITH TIME ZONE", "INTERVAL YEAR TO MONTH", "INTERVAL DAY TO SECOND":
		return converted(table.Text, "CAST(%[1]s AS varchar)")
	default:
		return field{}
	}
}
