-- +goose Up

-- What the pushed file comes to once it is unpacked, or 0 if it cannot be.
ALTER TABLE versions ADD COLUMN unpacked_bytes INTEGER NOT NULL DEFAULT 0;

-- Why the match no longer has its replay, if that is known.
ALTER TABLE matches ADD COLUMN replay_absence TEXT NOT NULL DEFAULT '';

-- The epoch that holds the ratings for each hash of the game's version, the seats and the rules.
CREATE TABLE epochs (
    terms TEXT PRIMARY KEY,
    epoch INTEGER NOT NULL
) STRICT;
INSERT INTO epochs SELECT json ->> 'terms', json ->> 'epoch' FROM state;

INSERT INTO pending_upgrades SELECT column1 FROM state, (VALUES ('clock'), ('unpacked-sizes'), ('epochs'));
