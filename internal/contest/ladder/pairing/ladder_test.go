package pairing_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
)

// world plays a ladder of two seats by the model of Bradley and Terry. Version i+1 has strengths[i].
type world struct {
	*pairing.Ladder
	strengths []float64
	// repetitive makes every rotation of two versions after their first a repeat.
	repetitive bool
	// refitEvery is the number of rotations between fits.
	refitEvery int
	rng        *rand.Rand
	records    map[int64]pairing.Record
	tallies    map[[2]int64]pairing.Tally
}

func newWorld(strengths ...float64) *world {
	w := &world{Ladder: pairing.New(2, 400), refitEvery: 20, rng: rand.New(rand.NewPCG(1, 1)), records: map[int64]pairing.Record{}, tallies: map[[2]int64]pairing.Tally{}}
	w.join(strengths...)
	return w
}

func (w *world) join(strengths ...float64) {
	w.strengths = append(w.strengths, strengths...)
	var players []pairing.Player
	for i := range w.strengths {
		players = append(players, pairing.Player{Version: int64(i + 1), Team: int64(i + 1)})
	}
	w.SetPlayers(players)
}

// play plays up to so many rotations, and returns who met.
func (w *world) play(rotations int) (met [][2]int64) {
	for next := w.Next(); next != nil && len(met) < rotations; next = w.Next() {
		pair := [2]int64{slices.Min(next), slices.Max(next)}
		w.AddQueued(next, +2)
		w.AddQueued(next, -2)
		t := w.tallies[pair]
		if t.A, t.B = pair[0], pair[1]; w.repetitive && t.Wins+t.Losses > 0 {
			t.Wins, t.Repeated, t.Streak = t.Wins+2, t.Repeated+2, t.Streak+1
		} else {
			for range 2 {
				if w.rng.Float64() < 1/(1+math.Pow(10, (w.strengths[t.B-1]-w.strengths[t.A-1])/400)) {
					t.Wins++
				} else {
					t.Losses++
				}
			}
		}
		w.tallies[pair] = t
		w.SetTally(t)
		for _, id := range pair {
			w.records[id] = pairing.Record{Played: w.records[id].Played + 2}
			w.SetRecord(id, w.records[id])
		}
		if met = append(met, pair); len(met)%w.refitEvery == 0 {
			w.Adopt(w.Snapshot().Fit())
		}
	}
	return met
}

func TestItFindsTheOrderByCloseMatchesAndThenRests(t *testing.T) {
	var strengths []float64
	for i := range 20 {
		strengths = append(strengths, 100*float64(i))
	}
	w := newWorld(strengths...)
	met := w.play(100_000)
	if len(met) > 20*400/2 {
		t.Fatalf("it played %d rotations, more than 400 matches for each version", len(met))
	}
	var apart int64
	for _, pair := range met {
		apart += pair[1] - pair[0]
	}
	// Drawn by lot, opponents would be 7 places apart.
	if mean := float64(apart) / float64(len(met)); mean > 4 {
		t.Errorf("opponents were %.1f places apart on average", mean)
	}
	fit := w.Snapshot().Fit()
	for id := int64(3); id <= 20; id++ {
		if fit[id].Elo < fit[id-2].Elo || !fit[id].Settled || fit[id].Played < 400 {
			t.Errorf("version %d has %+v, and one 200 Elo weaker has %+v", id, fit[id], fit[id-2])
		}
	}
}

func TestANewVersionGoesFirst(t *testing.T) {
	w := newWorld(0, 0, 0, 0, 0, 0)
	w.play(100)
	w.join(0)
	for i := range pairing.Placement / 2 {
		if w.Settled(7) {
			t.Errorf("it is settled after %d matches", 2*i)
		}
		if pair := w.play(1)[0]; pair[1] != 7 {
			t.Errorf("rotation %d is between %v", i, pair)
		}
	}
	if !w.Settled(7) {
		t.Error("it is not settled after its placement matches")
	}
}

func TestRepeatsEndAPairing(t *testing.T) {
	w := newWorld(0, 100, 200)
	w.repetitive = true
	if met := w.play(1000); len(met) != 3*4 || !w.Settled(1) {
		t.Errorf("three versions that always play alike met %d times; want each pair once, and three times more", len(met))
	}
}

func TestWhoIsKeptApart(t *testing.T) {
	l := pairing.New(3, 400)
	l.SetPlayers([]pairing.Player{{Version: 1, Team: 1, Retiring: true}, {Version: 2, Team: 1}, {Version: 3, Team: 2}})
	if next := l.Next(); next != nil {
		t.Errorf("two teams fill three seats: %v", next)
	}
	l.SetPlayers([]pairing.Player{{Version: 2, Team: 1}, {Version: 3, Team: 2}, {Version: 4, Team: 3}})
	l.Block([]int64{3, 4})
	if next := l.Next(); next != nil {
		t.Errorf("blocked versions meet: %v", next)
	}
	l.Unblock()
	for rotations := 0; l.Next() != nil; rotations++ {
		if l.AddQueued(l.Next(), 3); rotations > 3 {
			t.Fatal("it books rotation after rotation before it knows whether they are repeats")
		}
	}
	if l.Settled(2) {
		t.Error("a version is settled while its first matches are queued")
	}
}

func TestPlacementIsSpreadOverAThousandTeams(t *testing.T) {
	w := newWorld()
	w.refitEvery = 2000 // A fit of so large a field lags behind the matches.
	strengths := make([]float64, 1000)
	for i := range strengths {
		strengths[i] = 300 * w.rng.NormFloat64()
	}
	w.join(strengths...)
	// A rotation gives two teams two matches each.
	w.play(len(strengths) * pairing.Placement / 2 / 4)
	var played []int
	for id := range int64(len(strengths)) {
		played = append(played, w.records[id+1].Played)
	}
	if least, most := slices.Min(played), slices.Max(played); least < 6 || most > 14 {
		t.Errorf("halfway through their 20 placement matches, teams have played %d to %d", least, most)
	}
}

func TestRepeatedWinsOutweighFewerDistinctLosses(t *testing.T) {
	l := pairing.New(2, 400)
	l.SetTally(pairing.Tally{A: 1, B: 2, Wins: 226, Losses: 74, Repeated: 224})
	// Three quarters of the points are 191 Elo.
	if fit := l.Snapshot().Fit(); math.Abs(fit[1].Elo-fit[2].Elo-191) > 10 {
		t.Errorf("226 wins that are all alike, against 74 losses, give %+v and %+v", fit[1], fit[2])
	}
}
