-- +goose Up

-- In how many public matches of the ladder and the finals each team earned each achievement, so that
-- nothing reads a million results.
CREATE TABLE earnings (
    team  INTEGER NOT NULL,
    id    TEXT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (team, id)
) STRICT, WITHOUT ROWID;

INSERT INTO earnings
SELECT v.team, earned.value, count(DISTINCT m.id)
FROM matches m CROSS JOIN json_each(m.seats) seat CROSS JOIN json_each(m.result, '$.players[' || seat.key || '].achievements') earned
    CROSS JOIN versions v ON v.id = seat.value
WHERE +m.kind IN ('ladder', 'final') AND m.state = 'done' AND NOT m.hidden AND instr(m.result, '"achievements":["')
GROUP BY v.team, earned.value;

-- What the match counted for is taken out, and what it now counts for is put in.
-- +goose StatementBegin
CREATE TRIGGER earnings_update AFTER UPDATE OF state, hidden, result ON matches WHEN new.kind IN ('ladder', 'final') BEGIN
    INSERT INTO earnings
    SELECT DISTINCT v.team, earned.value, m.sign
    FROM (
        SELECT -1 AS sign, old.result AS result WHERE old.state = 'done' AND NOT old.hidden
        UNION ALL SELECT 1, new.result WHERE new.state = 'done' AND NOT new.hidden
    ) m CROSS JOIN json_each(new.seats) seat CROSS JOIN json_each(m.result, '$.players[' || seat.key || '].achievements') earned
        CROSS JOIN versions v ON v.id = seat.value
    WHERE instr(m.result, '"achievements":["')
    ON CONFLICT DO UPDATE SET times = times + excluded.times;
END;
-- +goose StatementEnd
