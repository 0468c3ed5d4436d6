package finals

import (
	"testing"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

func TestOnlyAStageThatIsOverKeepsTheOriginalScoring(t *testing.T) {
	for lastRound, want := range []tournament.Scoring{tournament.UpgradedScoring, tournament.OriginalScoring} {
		got, err := newTournament(&store.Stage{Format: tournament.Swiss, Field: []store.Finalist{{Team: "ann"}, {Team: "bob"}}, LastRound: lastRound})
		if err != nil {
			t.Fatal(err)
		}
		if scoring := got.Config().Scoring; scoring != want {
			t.Errorf("with last round %d, the scoring is %d, want %d", lastRound, scoring, want)
		}
	}
}
