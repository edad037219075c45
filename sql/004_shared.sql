-- +goose Up

-- Shared state, where there is no Redis. A row holds either a value or a counter.
CREATE TABLE shared_state (
    name       TEXT NOT NULL PRIMARY KEY,
    value      BYTEA,
    counter    BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX shared_state_expiry ON shared_state (expires_at);
