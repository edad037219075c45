-- +goose Up

-- Every change to the library first updates this one row, so changes happen one at a time on both databases.
CREATE TABLE library_lock (turn BIGINT NOT NULL);
INSERT INTO library_lock (turn) VALUES (0);

-- path, path_key, rules_id and owner_id follow from the folders above, and are stored so that reads need not climb.
CREATE TABLE objects (
    id            TEXT NOT NULL PRIMARY KEY,
    parent_id     TEXT NOT NULL,
    kind          TEXT NOT NULL,
    name          TEXT NOT NULL,
    path          TEXT NOT NULL,
    path_key      TEXT NOT NULL,
    rules_id      TEXT NOT NULL,                  -- the object whose grants apply: this one, or a folder above
    rules_applied BOOLEAN NOT NULL DEFAULT FALSE, -- its own rules came from a file, not from the portal
    owner_id      TEXT NOT NULL DEFAULT '',       -- the user in whose personal folder it lies
    bin_id        TEXT NOT NULL DEFAULT '',       -- the bin entry that took it; '' while it is in the library
    version       BIGINT NOT NULL,
    saved_by_id   TEXT NOT NULL,
    saved_by_name TEXT NOT NULL,
    saved_at      BIGINT NOT NULL,
    search_text   TEXT NOT NULL DEFAULT '',
    title         TEXT NOT NULL DEFAULT '',
    description   TEXT NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX objects_path ON objects (path_key) WHERE bin_id = '';
CREATE UNIQUE INDEX objects_personal ON objects (owner_id) WHERE parent_id = 'personal' AND bin_id = '';
CREATE INDEX objects_parent ON objects (parent_id, bin_id, (kind <> 'folder'), path_key);
CREATE INDEX objects_kind ON objects (kind, path_key);
CREATE INDEX objects_rules ON objects (rules_id);
CREATE INDEX objects_saved ON objects (saved_at);

CREATE TABLE object_versions (
    object_id     TEXT NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    version       BIGINT NOT NULL,
    saved_by_id   TEXT NOT NULL,
    saved_by_name TEXT NOT NULL,
    saved_at      BIGINT NOT NULL,
    upload        TEXT NOT NULL,
    document      TEXT NOT NULL,
    state         TEXT NOT NULL,
    PRIMARY KEY (object_id, version)
);

-- What each present version refers to. A reference may outlive its target.
CREATE TABLE object_references (
    from_id TEXT NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    to_id   TEXT NOT NULL,
    guards  BOOLEAN NOT NULL, -- the target takes no view from its folder, even while from_id is in the bin
    PRIMARY KEY (from_id, to_id)
);
CREATE INDEX object_references_to ON object_references (to_id, guards);

-- The objects whose rows went into an object's state, directly or not. What guards them guards it.
CREATE TABLE object_origins (
    object_id TEXT NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    origin_id TEXT NOT NULL,
    PRIMARY KEY (object_id, origin_id)
);

-- The stored files that an object's state needs, or needed until released_at.
CREATE TABLE object_files (
    object_id   TEXT NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    file_key    TEXT NOT NULL,
    released_at BIGINT,
    PRIMARY KEY (object_id, file_key)
);

-- Groups are named, not referenced: a rule may come before its group.
CREATE TABLE grants (
    object_id  TEXT NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    group_key  TEXT NOT NULL,
    group_name TEXT NOT NULL,
    level      BIGINT NOT NULL,
    PRIMARY KEY (object_id, group_key)
);
CREATE INDEX grants_group ON grants (group_key, level, object_id);

CREATE TABLE bin_entries (
    object_id       TEXT NOT NULL PRIMARY KEY REFERENCES objects (id) ON DELETE CASCADE,
    deleted_by_name TEXT NOT NULL,
    deleted_at      BIGINT NOT NULL
);

CREATE TABLE favourites (
    user_id   TEXT NOT NULL,
    object_id TEXT NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, object_id)
);
CREATE INDEX favourites_object ON favourites (object_id);

CREATE TABLE visits (
    user_id    TEXT NOT NULL,
    object_id  TEXT NOT NULL REFERENCES objects (id) ON DELETE CASCADE,
    visited_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, object_id)
);
CREATE INDEX visits_object ON visits (object_id);

INSERT INTO objects (id, parent_id, kind, name, path, path_key, rules_id, version, saved_by_id, saved_by_name, saved_at)
VALUES ('root', '', 'folder', 'Library', '/', '/', 'root', 1, 'system', 'Almanac', 0),
       ('personal', 'root', 'folder', 'Personal', '/Personal', '/personal', 'personal', 1, 'system', 'Almanac', 0);
INSERT INTO object_versions (object_id, version, saved_by_id, saved_by_name, saved_at, upload, document, state)
VALUES ('root', 1, 'system', 'Almanac', 0, '', '{}', ''),
       ('personal', 1, 'system', 'Almanac', 0, '', '{}', '');
