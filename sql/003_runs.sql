-- +goose Up

-- A run is one piece of work that takes time. What it was asked to do is in input, as its kind wrote it.
CREATE TABLE runs (
    id          TEXT   NOT NULL PRIMARY KEY,
    user_id     TEXT   NOT NULL,
    object_id   TEXT   NOT NULL,
    node        TEXT   NOT NULL,
    state       TEXT   NOT NULL,
    error       TEXT   NOT NULL DEFAULT '',
    input       TEXT   NOT NULL,
    started_at  BIGINT NOT NULL,
    finished_at BIGINT NOT NULL DEFAULT 0,
    -- The rest is for runs in the queue, which are those that have a kind.
    kind        TEXT   NOT NULL DEFAULT '',
    cause       TEXT   NOT NULL DEFAULT '',
    user_name   TEXT   NOT NULL DEFAULT '',
    generation  BIGINT NOT NULL DEFAULT 0, -- only the job of this generation may start, report or publish
    attempts    BIGINT NOT NULL DEFAULT 0,
    attempt_at  BIGINT NOT NULL DEFAULT 0, -- when the last attempt began or, while queued, the next one may
    rows_done   BIGINT NOT NULL DEFAULT 0,
    note        TEXT   NOT NULL DEFAULT ''
);
CREATE INDEX runs_by_start ON runs (started_at);
CREATE INDEX runs_unfinished ON runs (object_id) WHERE finished_at = 0;
CREATE INDEX runs_history ON runs (object_id, started_at) WHERE kind <> '';
CREATE UNIQUE INDEX runs_one_at_a_time ON runs (object_id) WHERE kind <> '' AND state = 'running';

CREATE TABLE schedules (
    object_id TEXT   NOT NULL PRIMARY KEY REFERENCES objects (id) ON DELETE CASCADE,
    cron      TEXT   NOT NULL,
    zone      TEXT   NOT NULL,
    next_at   BIGINT NOT NULL
);
CREATE INDEX schedules_due ON schedules (next_at);

-- The last few loads of each dataset, to which it can be rolled back.
CREATE TABLE dataset_loads (
    object_id TEXT   NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    id        TEXT   NOT NULL,
    loaded_at BIGINT NOT NULL,
    state     TEXT   NOT NULL,
    PRIMARY KEY (object_id, id)
);
