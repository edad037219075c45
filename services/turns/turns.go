// Package turns makes callers wait for each other by key.
package turns

import (
	"context"
	"sync"
)

// Keys lets only so many callers at a time hold each key. The others wait, and are served in order.
type Keys struct {
	holders int

	mu     sync.Mutex
	queues map[string]*queue // only for keys that are held
}

type queue struct {
	held    chan struct{}
	callers int
}

// New returns keys that each admit that many holders.
func New(holders int) *Keys { return &Keys{holders: holders, queues: map[string]*queue{}} }

// Take waits for the key, and returns the function that gives it back.
func (k *Keys) Take(ctx context.Context, key string) (release func(), err error) {
	q := k.count(key, +1)
	select {
	case q.held <- struct{}{}:
		return func() {
			<-q.held
			k.count(key, -1)
		}, nil
	case <-ctx.Done():
		k.count(key, -1)
		return nil, ctx.Err()
	}
}

func (k *Keys) count(key string, change int) *queue {
	k.mu.Lock()
	defer k.mu.Unlock()
	q := k.queues[key]
	if q == nil {
		q = &queue{held: make(chan struct{}, k.holders)}
		k.queues[key] = q
	}
	if q.callers += change; q.callers == 0 {
		delete(k.queues, key)
	}
	return q
}
