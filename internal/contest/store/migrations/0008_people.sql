-- +goose Up

-- name is now the short name, for commands and addresses, and display_name is what people read.
ALTER TABLE teams ADD COLUMN display_name TEXT NOT NULL DEFAULT '';
ALTER TABLE teams ADD COLUMN display_folded TEXT NOT NULL DEFAULT '';
UPDATE teams SET display_name = name, display_folded = folded;
CREATE UNIQUE INDEX teams_by_display_name ON teams (display_folded);

-- A JSON list of the team's divisions, and how much later than the contest's its deadline is.
ALTER TABLE teams ADD COLUMN tags TEXT NOT NULL DEFAULT '[]';
ALTER TABLE teams ADD COLUMN extension_ms INTEGER NOT NULL DEFAULT 0;

-- The secret in the team's join link, or '' if it has none.
ALTER TABLE teams ADD COLUMN join_code TEXT NOT NULL DEFAULT '';
CREATE INDEX teams_by_join_code ON teams (join_code);

-- A removed team is also disqualified. Its row stays, without its names, for the matches that others played against it.
ALTER TABLE teams ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- Each holds one of a team's tokens. The one without a name holds the token that a whole team shares.
-- An id is never used again, since pushes and the audit log keep those of former members.
CREATE TABLE members (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    team       INTEGER NOT NULL REFERENCES teams,
    name       TEXT NOT NULL,
    email      TEXT NOT NULL,
    token_hash BLOB NOT NULL UNIQUE,
    joined_at  INTEGER NOT NULL,
    -- The time of the last announcement that a command has shown to the member.
    news_seen  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX members_by_team ON members (team);
INSERT INTO members (team, name, email, token_hash, joined_at) SELECT id, '', '', token_hash, registered_at FROM teams WHERE token_hash IS NOT NULL;
-- SQLite cannot drop a unique column.
UPDATE teams SET token_hash = NULL;

-- A browser's login. It stands for the token that began it, for as long as that token works.
CREATE TABLE sessions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    hash       BLOB NOT NULL UNIQUE,
    token_hash BLOB NOT NULL,
    started_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_token ON sessions (token_hash);

-- The id of the member who pushed it, or 0 for a team's shared token.
ALTER TABLE versions ADD COLUMN member INTEGER NOT NULL DEFAULT 0;

-- actor is 'organiser', 'server' or 'team', or '' where it was not recorded. The others are ids, or 0: of the
-- member who acted, and of the team and the member that it was done to. Members' names are never copied here.
ALTER TABLE audit ADD COLUMN actor TEXT NOT NULL DEFAULT '';
ALTER TABLE audit ADD COLUMN actor_member INTEGER NOT NULL DEFAULT 0;
ALTER TABLE audit ADD COLUMN team INTEGER NOT NULL DEFAULT 0;
ALTER TABLE audit ADD COLUMN member INTEGER NOT NULL DEFAULT 0;
UPDATE audit SET team = teams.id FROM teams
WHERE teams.name = audit.subject AND act IN ('register', 'reset-token', 'disqualify', 'reinstate', 'fetch-source');
