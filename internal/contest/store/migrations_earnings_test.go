package store

import "testing"

func TestStoredMatchesAreCountedForTheAwards(t *testing.T) {
	// The team has both seats. Of its matches, only the first two count.
	dir := storedAt(t, 1, `
		INSERT INTO state VALUES (1, '{"epoch":1,"terms":"any"}');
		INSERT INTO teams (id, name, folded, registered_at) VALUES (1, 'ann', 'ann', 0);
		INSERT INTO versions (id, team, number, hash, bytes, format, pushed_at, status) VALUES (7, 1, 1, '', 1, '', 0, 'ready'), (8, 1, 2, '', 1, '', 0, 'ready');
		INSERT INTO achievements VALUES (1, 'rich', 1, 5);
		INSERT INTO matches (kind, state, hidden, epoch, seed, seats, queued_at, result)
			SELECT *, 1, 0, '[7,8]', 0, '{"players":[{"rank":1,"achievements":["rich"]},{"rank":2,"achievements":["fast","rich"]}]}'
			FROM (VALUES ('ladder', 'done', 0), ('final', 'done', 0), ('final', 'done', 1), ('ladder', 'void', 0), ('challenge', 'done', 0), ('trial', 'done', 0))`)

	err := open(t, dir).Read(t.Context(), func(tx *Tx) error {
		if got := tx.Award("rich").Most; len(got) != 1 || got[0].Times != 2 {
			t.Errorf("the earners are %+v; want ann, twice", got)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
