package store

import (
	"reflect"
	"testing"

	"github.com/bout-arena/bout/internal/api"
)

func TestStoredFinalsBecomeTheFirstTournament(t *testing.T) {
	// The finals are paused and half revealed. ann chose version 1 over 2, and pushed 3 after the freeze.
	dir := storedAt(t, 6, `
		INSERT INTO state VALUES (1, '{"epoch":1,"terms":"any","frozenAt":25,"paused":{"ladder":true,"finals":true,"reason":"it \"broke\""},
			"finals":{"phase":"playing","hurry":true,"block":"2000000000","revision":9,"disqualified":["bob"],"seeding":[{"team":"ann","version":7}],
			"stages":[{"name":"Final","format":"swiss","seed":9007199254740993,"field":[{"team":"ann","version":7}],"revealed":1}]}}');
		INSERT INTO teams (id, name, folded, registered_at, active, active_floor, entry, entry_floor) VALUES (1, 'ann', 'ann', 0, 9, 3, 7, 2);
		INSERT INTO versions (id, team, number, hash, bytes, format, pushed_at, status)
			VALUES (7, 1, 1, '', 1, '', 10, 'ready'), (8, 1, 2, '', 1, '', 20, 'ready'), (9, 1, 3, '', 1, '', 30, 'ready');
		INSERT INTO matches (id, kind, hidden, epoch, seed, seats, queued_at, stage, round, slot) VALUES (2000000001, 'final', 1, 1, 0, '[7,7]', 0, 1, 2, 'x')`)

	err := open(t, dir).Read(t.Context(), func(tx *Tx) error {
		field := []Finalist{{"ann", 7}}
		want := &Finals{
			Name: api.DefaultTournament, Paused: true, Reason: `it "broke"`, Phase: api.FinalsPlaying, SkipSettling: true, Block: 2 * FinalsBlock,
			Disqualified: []string{"bob"}, Seeding: field, Stages: []Stage{{Name: "Final", Format: "swiss", Seed: 1<<53 + 1, Field: field, Revealed: 1}},
		}
		if got := tx.ReadState(); !reflect.DeepEqual(got.Tournaments, []*Finals{want}) || !got.Paused.Ladder || got.Revision != 9 || got.FrozenAt != 25 {
			t.Errorf("the state is %+v with %+v, want %+v", got, got.Tournaments[0], want)
		}
		if !tx.HasSlot(0, 1, "x") || tx.NextFinalsBlock(0) != 3*FinalsBlock {
			t.Error("the match is not the first tournament's")
		}
		for deadline, want := range map[Millis]int{10: 0, 15: 1, 25: 1, 35: 3} {
			if got := tx.EntryOf(&Finals{Deadline: deadline}, tx.Team(1)).Number; got != want {
				t.Errorf("the entry for a deadline of %d is version %d, want %d", deadline, got, want)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
