-- +goose Up

-- When a finals match became public. It is 0 for one that was revealed before this was kept.
ALTER TABLE matches ADD COLUMN revealed_at INTEGER NOT NULL DEFAULT 0;
