-- +goose Up

-- Changes to the data folder's files that package upgrade has yet to make. A new contest needs none.
CREATE TABLE pending_upgrades (
    name TEXT PRIMARY KEY
) STRICT;
INSERT INTO pending_upgrades SELECT 'utf-8' FROM state;
