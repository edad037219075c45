package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"almanac/services/fault"
)

// redisPrefix keeps Almanac's keys apart on a server that others use too.
const redisPrefix = "almanac:"

type redisShared struct{ client *redis.Client }

func openRedis(ctx context.Context, redisURL string) (Shared, error) {
	options, err := redis.ParseURL(redisURL)
	if err != nil { // its text may quote the password
		return nil, fault.New(fault.Invalid, "the Redis address must look like redis://user:password@host:6379/0")
	}
	client := redis.NewClient(options)
	if err := client.Ping(ctx).Err(); err != nil {
		return nil, errors.Join(fmt.Errorf("reach Redis at %s: %w", options.Addr, err), client.Close())
	}
	return redisShared{client}, nil
}

func (r redisShared) Get(ctx context.Context, key string) ([]byte, bool, error) {
	value, err := r.client.Get(ctx, redisPrefix+key).Bytes()
	if errors.Is(err, redis.Nil) {
		return nil, false, nil
	}
	return value, err == nil, err
}

func (r redisShared) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	if ttl < 0 { // the client would store it for ever
		return r.Delete(ctx, key)
	}
	return r.client.Set(ctx, redisPrefix+key, value, ttl).Err()
}

func (r redisShared) Delete(ctx context.Context, key string) error {
	return r.client.Del(ctx, redisPrefix+key).Err()
}

func (r redisShared) Increment(ctx context.Context, key string, ttl time.Duration) (int64, error) {
	pipe := r.client.TxPipeline()
	pipe.SetNX(ctx, redisPrefix+key, 0, ttl)
	count := pipe.Incr(ctx, redisPrefix+key)
	_, err := pipe.Exec(ctx)
	return count.Val(), err
}

func (r redisShared) Close() error { return r.client.Close() }
