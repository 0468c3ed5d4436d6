-- +goose Up
-- Times are Unix milliseconds.

-- The one row that describes the contest as a whole, finals included.
CREATE TABLE state (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    json TEXT NOT NULL
) STRICT;

-- A house bot is a team with one version and no token.
CREATE TABLE teams (
    id            INTEGER PRIMARY KEY,
    name          TEXT NOT NULL,
    folded        TEXT NOT NULL UNIQUE,
    house         TEXT NOT NULL DEFAULT '',
    token_hash    BLOB UNIQUE,
    registered_at INTEGER NOT NULL,
    disqualified  INTEGER NOT NULL DEFAULT 0,
    reason        TEXT NOT NULL DEFAULT '',
    -- Ids of versions, or 0: the one on the ladder, the one for the finals, the one that is ranked.
    active        INTEGER NOT NULL DEFAULT 0,
    entry         INTEGER NOT NULL DEFAULT 0,
    ranked        INTEGER NOT NULL DEFAULT 0,
    -- A version with a number up to these no longer takes over when it becomes ready.
    active_floor  INTEGER NOT NULL DEFAULT 0,
    entry_floor   INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE versions (
    id           INTEGER PRIMARY KEY,
    team         INTEGER NOT NULL REFERENCES teams,
    number       INTEGER NOT NULL,
    hash         TEXT NOT NULL,
    bytes        INTEGER NOT NULL,
    format       TEXT NOT NULL,
    note         TEXT NOT NULL DEFAULT '',
    pushed_at    INTEGER NOT NULL,
    -- Pushed after the entries froze.
    late         INTEGER NOT NULL DEFAULT 0,
    status       TEXT NOT NULL,
    server_fault INTEGER NOT NULL DEFAULT 0,
    discarded    INTEGER NOT NULL DEFAULT 0,
    trial        INTEGER NOT NULL DEFAULT 0,
    log          TEXT NOT NULL DEFAULT '',
    UNIQUE (team, number)
) STRICT;
CREATE INDEX versions_pending ON versions (id) WHERE status IN ('queued', 'building', 'trial');
CREATE INDEX versions_faulted ON versions (id) WHERE server_fault;
CREATE INDEX versions_by_hash ON versions (hash);
CREATE INDEX versions_by_status ON versions (status) WHERE bytes > 0;

CREATE TABLE matches (
    id           INTEGER PRIMARY KEY,
    kind         TEXT NOT NULL,
    state        TEXT NOT NULL DEFAULT 'queued',
    hidden       INTEGER NOT NULL DEFAULT 0,
    epoch        INTEGER NOT NULL,
    seed         INTEGER NOT NULL,
    -- A JSON list of versions' ids, by seat.
    seats        TEXT NOT NULL,
    -- For the ladder, the id of the first match on this seed; for a challenge, the team that asked.
    origin       INTEGER NOT NULL DEFAULT 0,
    stage        INTEGER NOT NULL DEFAULT 0,
    round        INTEGER NOT NULL DEFAULT 0,
    slot         TEXT NOT NULL DEFAULT '',
    queued_at    INTEGER NOT NULL,
    finished_at  INTEGER NOT NULL DEFAULT 0,
    took_ms      INTEGER NOT NULL DEFAULT 0,
    worker       TEXT NOT NULL DEFAULT '',
    replay_bytes INTEGER NOT NULL DEFAULT 0,
    problem      TEXT NOT NULL DEFAULT '',
    result       TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX matches_by_kind ON matches (kind, state, hidden, id);
CREATE INDEX matches_prunable ON matches (id, replay_bytes) WHERE replay_bytes > 0 AND kind != 'final';
CREATE INDEX matches_challenges ON matches (origin, queued_at) WHERE kind = 'challenge';
CREATE UNIQUE INDEX matches_slots ON matches (stage, slot) WHERE stage > 0;

CREATE TABLE appearances (
    team    INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    match   INTEGER NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (team, kind, match)
) STRICT, WITHOUT ROWID;

-- How many matches there are of each sort, so that nothing counts a million rows.
CREATE TABLE totals (
    kind   TEXT NOT NULL,
    state  TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    n      INTEGER NOT NULL,
    PRIMARY KEY (kind, state, hidden)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER total_insert AFTER INSERT ON matches BEGIN
    INSERT INTO totals VALUES (new.kind, new.state, new.hidden, 1) ON CONFLICT DO UPDATE SET n = n + 1;
END;
-- +goose StatementEnd
-- +goose StatementBegin
CREATE TRIGGER total_update AFTER UPDATE OF state, hidden ON matches BEGIN
    UPDATE totals SET n = n - 1 WHERE (kind, state, hidden) = (old.kind, old.state, old.hidden);
    INSERT INTO totals VALUES (new.kind, new.state, new.hidden, 1) ON CONFLICT DO UPDATE SET n = n + 1;
END;
-- +goose StatementEnd

-- A rotation is the ladder's matches on one seed, once they are all over. Its id is the first one's.
-- Of those with one hash, exactly one is counted.
CREATE TABLE rotations (
    id      INTEGER PRIMARY KEY,
    hash    INTEGER NOT NULL,
    counted INTEGER NOT NULL
) STRICT;
CREATE INDEX rotations_by_hash ON rotations (hash, counted);

-- Version a's results against version b, where a < b, in counted rotations; and the repeats in a row.
CREATE TABLE tallies (
    epoch   INTEGER NOT NULL,
    a       INTEGER NOT NULL,
    b       INTEGER NOT NULL,
    wins    INTEGER NOT NULL,
    draws   INTEGER NOT NULL,
    losses  INTEGER NOT NULL,
    repeats INTEGER NOT NULL,
    PRIMARY KEY (epoch, a, b)
) STRICT, WITHOUT ROWID;

-- A version's results on the ladder, repeats included.
CREATE TABLE records (
    epoch   INTEGER NOT NULL,
    version INTEGER NOT NULL,
    prior   REAL NOT NULL,
    played  INTEGER NOT NULL DEFAULT 0,
    wins    INTEGER NOT NULL DEFAULT 0,
    draws   INTEGER NOT NULL DEFAULT 0,
    losses  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (epoch, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE history (
    team    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    epoch   INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    played  INTEGER NOT NULL,
    elo     REAL NOT NULL,
    low     REAL NOT NULL,
    high    REAL NOT NULL,
    PRIMARY KEY (team, at)
) STRICT, WITHOUT ROWID;

CREATE TABLE achievements (
    team  INTEGER NOT NULL,
    id    TEXT NOT NULL,
    match INTEGER NOT NULL,
    at    INTEGER NOT NULL,
    PRIMARY KEY (team, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    act     TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail  TEXT NOT NULL
) STRICT;
