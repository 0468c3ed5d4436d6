-- +goose Up

-- place is the team's best rank in the match, and rival that of all other teams. Each is 0 if there is none.
ALTER TABLE appearances ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
ALTER TABLE appearances ADD COLUMN rival INTEGER NOT NULL DEFAULT 0;

UPDATE appearances SET (place, rival) = (
    SELECT coalesce(min(rank) FILTER (WHERE team = appearances.team), 0), coalesce(min(rank) FILTER (WHERE team != appearances.team), 0)
    FROM (
        SELECT v.team, json_extract(m.result, '$.players[' || seat.key || '].rank') AS rank
        FROM matches m CROSS JOIN json_each(m.seats) seat CROSS JOIN versions v ON v.id = seat.value
        WHERE m.id = appearances.match AND m.result != ''
    )
);

CREATE INDEX tallies_by_b ON tallies (epoch, b);
