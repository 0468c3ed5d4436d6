-- +goose Up

-- An id is never used again, so that retracting one twice cannot take another.
CREATE TABLE announcements (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    at   INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
