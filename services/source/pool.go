package source

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

var errPoolBusy = errors.New("every session is busy")

// PoolFigures describe a pool. The counts run from the start of the node.
type PoolFigures struct {
	Busy, Idle, Waiting int
	Queries             int64
	Opened              int64 // sessions
	Refused             int64 // requests that found all sessions busy for too long
}

// pool holds one connection's sessions, whatever their credentials, so that its maximum is what the database sees.
type pool struct {
	wait time.Duration

	mu      sync.Mutex
	limits  Limits // as the latest request had them
	busy    int
	idle    []idleSession // oldest first
	waiting []chan struct{}
	counts  PoolFigures
	closed  bool
}

type idleSession struct {
	session
	stamp string
	since time.Time
}

// enter takes a place, waiting its turn if there is none. The caller must leave.
func (p *pool) enter(ctx context.Context, limits Limits) error {
	turn := make(chan struct{})
	p.mu.Lock()
	p.limits, p.waiting = limits, append(p.waiting, turn)
	p.admit()
	p.mu.Unlock()

	err := errPoolBusy
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(p.wait):
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	place := slices.Index(p.waiting, turn)
	if place < 0 { // admitted meanwhile
		return nil
	}
	p.waiting = slices.Delete(p.waiting, place, place+1)
	if ctx.Err() == nil {
		p.counts.Refused++
	}
	return err
}

func (p *pool) admit() {
	for ; len(p.waiting) > 0 && p.busy < p.limits.Sessions; p.waiting = p.waiting[1:] {
		close(p.waiting[0])
		p.busy++
		p.counts.Queries++
	}
}

// take returns the newest idle session with those credentials. If there is none it returns nil, having closed the
// oldest of the others as far as a new one needs their room.
func (p *pool) take(stamp string) session {
	p.mu.Lock()
	for i, idle := range slices.Backward(p.idle) {
		if idle.stamp == stamp {
			p.idle = slices.Delete(p.idle, i, i+1)
			p.mu.Unlock()
			return idle.session
		}
	}
	surplus := p.removeOldest(p.busy + len(p.idle) - p.limits.Sessions)
	p.mu.Unlock()
	closeAll(surplus)
	return nil
}

func (p *pool) countOpened() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.counts.Opened++
}

// leave gives up a place, and keeps s, if there is one, for the next request with the same credentials.
func (p *pool) leave(s session, stamp string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s != nil && (!s.usable() || p.closed || p.busy > p.limits.Sessions) {
		go func() { // closing may have to stop a query first, and the place is taken until it has
			s.close()
			p.leave(nil, "")
		}()
		return
	}
	if s != nil {
		p.idle = append(p.idle, idleSession{s, stamp, time.Now()})
	}
	p.busy--
	p.admit()
}

func (p *pool) closeIdle(now time.Time) {
	p.mu.Lock()
	count := 0
	for count < len(p.idle) && (p.closed || now.Sub(p.idle[count].since) >= p.limits.Idle) {
		count++
	}
	expired := p.removeOldest(max(count, p.busy+len(p.idle)-p.limits.Sessions)) // the maximum may have been lowered
	p.mu.Unlock()
	closeAll(expired)
}

func (p *pool) close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.closeIdle(time.Now())
}

func (p *pool) removeOldest(count int) []idleSession {
	count = min(max(count, 0), len(p.idle))
	removed := slices.Clone(p.idle[:count])
	p.idle = slices.Delete(p.idle, 0, count)
	return removed
}

func closeAll(sessions []idleSession) {
	for _, s := range sessions {
		s.close()
	}
}

func (p *pool) figures() PoolFigures {
	p.mu.Lock()
	defer p.mu.Unlock()
	figures := p.counts
	figures.Busy, figures.Idle, figures.Waiting = p.busy, len(p.idle), len(p.waiting)
	return figures
}
