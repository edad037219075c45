-- +goose Up

-- Every change to users and groups first updates this one row, so that two changes cannot each leave the other's
-- administrator as the last.
CREATE TABLE people_lock (turn BIGINT NOT NULL);
INSERT INTO people_lock (turn) VALUES (0);

CREATE TABLE users (
    id            TEXT NOT NULL PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL UNIQUE,
    email         TEXT NOT NULL,
    email_key     TEXT NOT NULL,
    password_hash TEXT NOT NULL,             -- '' for a user who cannot sign in with a password
    disabled      BOOLEAN NOT NULL DEFAULT FALSE,
    login_epoch   BIGINT NOT NULL DEFAULT 0, -- raising it ends the user's login sessions
    created_at    BIGINT NOT NULL,
    signed_in_at  BIGINT NOT NULL DEFAULT 0
);

-- Everyone has no row: it holds every user.
CREATE TABLE user_groups (
    id       TEXT NOT NULL PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE
);
INSERT INTO user_groups (id, name, name_key) VALUES ('administrators', 'Administrators', 'administrators');

CREATE TABLE memberships (
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    group_id TEXT NOT NULL REFERENCES user_groups (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, group_id)
);
CREATE INDEX memberships_group ON memberships (group_id, user_id);

CREATE TABLE user_attributes (
    user_id  TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL,
    value    TEXT NOT NULL,
    PRIMARY KEY (user_id, name_key, value)
);
CREATE INDEX user_attributes_name ON user_attributes (name_key, value);

CREATE TABLE api_tokens (
    id          TEXT NOT NULL PRIMARY KEY,
    user_id     TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    label       TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    created_at  BIGINT NOT NULL,
    used_at     BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX api_tokens_user ON api_tokens (user_id);

-- One-time links to choose a password. One without a user creates the first administrator.
CREATE TABLE setup_links (
    secret_hash TEXT NOT NULL PRIMARY KEY,
    user_id     TEXT REFERENCES users (id) ON DELETE CASCADE,
    expires_at  BIGINT NOT NULL
);
