package servers

import (
	"fmt"
	"net"
	"sync/atomic"
	"testing"
)

var (
	redis          server
	redisDatabases atomic.Int64
)

// Redis returns the address of an empty Redis database.
func Redis(t testing.TB) string {
	t.Helper()
	program := Program(t, "redis-server")
	redis.ensure(t, func() error {
		listening := func() error {
			conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", "127.0.0.1:"+redis.port)
			if err != nil {
				return err
			}
			return conn.Close()
		}
		return redis.run(listening, "TERM", program, "--bind", "127.0.0.1", "--port", redis.port, "--save", "", "--databases", "4096")
	})
	return fmt.Sprintf("redis://127.0.0.1:%s/%d", redis.port, redisDatabases.Add(1))
}
