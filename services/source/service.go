// Package source reads other people's databases: it keeps connections and their pools, describes tables, and turns
// each database's values into ours, exactly or not at all.
package source

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
)

// Config is what a Service is set up with.
type Config struct {
	SecretKey []byte
	// SQLiteFolders are the only folders whose SQLite files may be read.
	SQLiteFolders []string
	// PoolWait is how long a request waits when all of a pool is busy. The default is 5 seconds.
	PoolWait time.Duration
}

// Service is the content.Kind of connections, and holds this node's pools.
type Service struct {
	config Config
	vault  vault
	stop   context.CancelFunc

	mu    sync.Mutex
	pools map[string]*pool // by the connection's id
}

// New returns a Service that closes idle sessions every minute, until Close.
func New(config Config) *Service {
	config.PoolWait = cmp.Or(config.PoolWait, 5*time.Second)
	ctx, stop := context.WithCancel(context.Background())
	s := &Service{config: config, vault: newVault(config.SecretKey), stop: stop, pools: map[string]*pool{}}
	go func() {
		for ticks := time.Tick(time.Minute); ; {
			select {
			case <-ctx.Done():
				return
			case now := <-ticks:
				s.CloseIdle(now)
			}
		}
	}()
	return s
}

// Open returns a connection's database, with the credentials for who's groups. It does no I/O, and checks no right.
func (s *Service) Open(_ context.Context, who actor.Actor, connection content.Object) (*Database, error) {
	if connection.Kind != Kind {
		return nil, fault.New(fault.Invalid, "%q is a %s, not a connection", connection.Name, connection.Kind)
	}
	saved, err := s.recall(connection)
	if err != nil {
		return nil, err
	}
	if saved.passwords == nil {
		return nil, fault.New(fault.Invalid, "the passwords of %q were stored under another secret key; an administrator must enter them again", connection.Name)
	}
	login, ok := saved.loginFor(who)
	if !ok {
		return nil, fault.New(fault.Forbidden, "%q has no credentials for your groups; ask an administrator", connection.Name)
	}
	to := s.target(saved, login)
	identity, err := json.Marshal([]string{string(saved.product), to.String(), to.certificate, to.password})
	return &Database{
		Product: saved.product, Stamp: s.vault.stamp(identity),
		Account: s.vault.stamp(content.Encode([]string{string(saved.product), to.hostAndPort(), to.Database, to.User})),
		name:    connection.Name, target: to, limits: saved.Limits(), pool: s.pool(connection.ID), particulars: products[saved.product],
	}, err
}

func (s *Service) pool(id string) *pool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.pools[id] == nil {
		s.pools[id] = &pool{wait: s.config.PoolWait}
	}
	return s.pools[id]
}

// Pool returns the figures of a connection's pool on this node.
func (s *Service) Pool(connectionID string) PoolFigures { return s.pool(connectionID).figures() }

// CloseIdle closes the sessions that at that moment have been idle for longer than their connection allows.
func (s *Service) CloseIdle(now time.Time) { s.eachPool(func(p *pool) { p.closeIdle(now) }) }

// Close closes idle sessions now, and busy ones when their work ends.
func (s *Service) Close() {
	s.stop()
	s.eachPool((*pool).close)
}

func (s *Service) eachPool(do func(*pool)) {
	s.mu.Lock()
	pools := slices.Collect(maps.Values(s.pools))
	s.mu.Unlock()
	for _, p := range pools {
		do(p)
	}
}
