-- +goose Up

-- A tally now holds every finished rotation, and repeated says how many of its results are from
-- repeats. Those were left out, so they are added from the stored matches.
ALTER TABLE tallies ADD COLUMN repeated INTEGER NOT NULL DEFAULT 0;

UPDATE tallies SET wins = wins + won, draws = draws + drawn, losses = losses + lost, repeated = won + drawn + lost
FROM (
    SELECT epoch, a, b, sum(rank_a < rank_b) AS won, sum(rank_a = rank_b) AS drawn, sum(rank_a > rank_b) AS lost
    FROM (
        SELECT m.epoch, a.value AS a, b.value AS b,
            json_extract(m.result, '$.players[' || a.key || '].rank') AS rank_a,
            json_extract(m.result, '$.players[' || b.key || '].rank') AS rank_b
        FROM rotations r CROSS JOIN matches m, json_each(m.seats) a, json_each(m.seats) b
        WHERE NOT r.counted AND m.id >= r.id AND m.id < r.id + 4 AND m.origin = r.id AND +m.kind = 'ladder' AND a.value < b.value
    )
    GROUP BY epoch, a, b
) AS omitted
WHERE (tallies.epoch, tallies.a, tallies.b) = (omitted.epoch, omitted.a, omitted.b);

-- The finals are numbered apart, and origin holds the id of the other match that each is listed after.
CREATE INDEX matches_finals ON matches (origin) WHERE kind = 'final';
