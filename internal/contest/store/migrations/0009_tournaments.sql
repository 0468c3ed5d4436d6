-- +goose Up

-- The finals become the first of a list of tournaments, and take their pause with them.
UPDATE state SET json = json_set(
    json_remove(json, '$.finals', '$.paused.finals', '$.paused.reason'),
    '$.revision', coalesce(json ->> '$.finals.revision', 0),
    '$.tournaments', json_array(json_set(
        json_remove(coalesce(json -> '$.finals', '{}'), '$.revision'),
        '$.id', 0,
        '$.name', 'finals',
        '$.paused', json(coalesce(json -> '$.paused.finals', 'false')),
        '$.reason', coalesce(json ->> '$.paused.reason', '')
    ))
);

-- For a finals match, the index in that list.
ALTER TABLE matches ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0;
DROP INDEX matches_slots;
CREATE UNIQUE INDEX matches_slots ON matches (tournament, stage, slot) WHERE stage > 0;
DROP INDEX matches_finals;
CREATE INDEX matches_finals ON matches (tournament, origin) WHERE kind = 'final';

-- Each time that a team chose a version over all those with a number up to floor. With the pushes, these
-- say which was active at a tournament's deadline.
CREATE TABLE activations (
    id      INTEGER PRIMARY KEY,
    team    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    version INTEGER NOT NULL,
    floor   INTEGER NOT NULL
) STRICT;
CREATE INDEX activations_by_team ON activations (team, at);

-- The choices that still stand were made no earlier than the last push that they overrode.
INSERT INTO activations (team, at, version, floor)
SELECT c.team, newest.pushed_at, c.version, c.floor
FROM (
    SELECT id AS team, entry AS version, entry_floor AS floor, 0 AS later FROM teams
    UNION ALL SELECT id, active, active_floor, 1 FROM teams
) c
JOIN versions chosen ON chosen.id = c.version
JOIN versions newest ON newest.team = c.team AND newest.number = c.floor
WHERE chosen.number < c.floor OR c.later
ORDER BY c.later;
