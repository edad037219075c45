-- +goose Up

-- A run is one piece of work that takes time. What it was asked to do is in input, as its kind wrote it.
CREATE TABLE runs (
    id          TEXT   NOT NULL PRIMARY KEY,
    user_id     TEXT   NOT NULL,
    object_id   TEXT   NOT NULL,
    node        TEXT   NOT NULL,
    state       TEXT   NOT NULL,
    error       TEXT   NOT NULL,
    input       TEXT   NOT NULL,
    started_at  BIGINT NOT NULL,
    finished_at BIGINT
);
CREATE INDEX runs_by_start ON runs (started_at);
CREATE INDEX runs_unfinished ON runs (id) WHERE finished_at IS NULL;
