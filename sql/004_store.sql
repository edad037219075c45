-- +goose Up

-- Shared state, where there is no Redis. A row holds either a value or a counter.
CREATE TABLE shared_state (
    name       TEXT NOT NULL PRIMARY KEY,
    value      BYTEA,
    counter    BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX shared_state_expiry ON shared_state (expires_at);

-- Storage holds this id too, so that a node never cleans up the files of another database.
CREATE TABLE installation (
    only_row BOOLEAN NOT NULL PRIMARY KEY CHECK (only_row),
    id       TEXT    NOT NULL
);
