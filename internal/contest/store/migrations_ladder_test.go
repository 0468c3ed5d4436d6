package store

import (
	"slices"
	"testing"

	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
)

func TestRepeatsThatFormat1LeftOutAreTallied(t *testing.T) {
	// Version 7 wins and draws against 8 in three rotations that are all alike.
	dir := storedAt(t, 1, `
		INSERT INTO state VALUES (1, '{"epoch":1,"terms":"any"}');
		INSERT INTO rotations VALUES (1, 99, 1), (3, 99, 0), (5, 99, 0);
		INSERT INTO matches (id, kind, state, epoch, seed, seats, origin, queued_at, result)
			SELECT id, 'ladder', 'done', 1, 0, '[8,7]', id, 0, '{"players":[{"rank":2},{"rank":1}]}' FROM rotations UNION ALL
			SELECT id + 1, 'ladder', 'done', 1, 0, '[7,8]', id, 0, '{"players":[{"rank":1},{"rank":1}]}' FROM rotations;
		INSERT INTO tallies VALUES (1, 7, 8, 1, 1, 0, 2)`)

	got, err := Get(t.Context(), open(t, dir), func(tx *Tx) ([]pairing.Tally, error) { return tx.Tallies(1), nil })
	if want := []pairing.Tally{{A: 7, B: 8, Wins: 3, Draws: 3, Repeated: 4, Streak: 2}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("the tallies are %+v, %v; want %+v", got, err, want)
	}
}
