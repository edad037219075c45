package identity

import (
	"context"
	"sync"
)

// turns lets one caller at a time hold each key.
type turns struct {
	mu     sync.Mutex
	queues map[string]*queue // only for keys that are held
}

type queue struct {
	held    chan struct{}
	callers int
}

// take waits for the key, and returns the function that gives it back.
func (t *turns) take(ctx context.Context, key string) (release func(), err error) {
	q := t.count(key, +1)
	select {
	case q.held <- struct{}{}:
		return func() {
			<-q.held
			t.count(key, -1)
		}, nil
	case <-ctx.Done():
		t.count(key, -1)
		return nil, ctx.Err()
	}
}

func (t *turns) count(key string, change int) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	q := t.queues[key]
	if q == nil {
		q = &queue{held: make(chan struct{}, 1)}
		t.queues[key] = q
	}
	if q.callers += change; q.callers == 0 {
		delete(t.queues, key)
	}
	return q
}
