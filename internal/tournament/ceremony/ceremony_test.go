package ceremony

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bout-arena/bout/internal/tournament"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hashOf(id string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(id))
	return h.Sum64()
}

func field(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint("t", i+1))
	}
	return names
}

// play returns a one-stage event in which the higher score wins.
func play(config tournament.Config, scores func(tournament.Match) []float64) *Event {
	t, stage := must(tournament.New(config)), Stage{Name: "Cup", Config: config}
	for next, ok := t.Next(); ok; next, ok = t.Next() {
		m := Match{Result: tournament.Result{ID: next.ID, Seats: next.Seats}, Scores: scores(next), Replay: "/" + next.ID}
		for _, score := range m.Scores {
			m.Ranks = append(m.Ranks, 1+len(slices.DeleteFunc(slices.Clone(m.Scores), func(other float64) bool { return other <= score })))
		}
		if err := t.Record(m.Result); err != nil {
			panic(err)
		}
		stage.Matches = append(stage.Matches, m)
	}
	event := &Event{Title: "Test", Stages: []Stage{stage}}
	for _, s := range t.Standings() {
		event.Ranking = append(event.Ranking, Placing{s.Rank, s.Name})
	}
	return event
}

// luck has many draws, so that there are tie-breaks and play-offs.
func luck(world uint64, m tournament.Match) (scores []float64) {
	random := rand.New(rand.NewPCG(world, hashOf(m.ID)))
	for range m.Seats {
		scores = append(scores, float64(random.IntN(3)))
	}
	return scores
}

// bySeed has the better seed win, by less the closer the seeds are.
func bySeed(m tournament.Match) (scores []float64) {
	for _, name := range m.Seats {
		var seed float64
		_, _ = fmt.Sscanf(name, "t%g", &seed)
		scores = append(scores, 1000-seed)
	}
	return scores
}

func anyConfig(t *rapid.T) tournament.Config {
	c := tournament.Config{Format: rapid.SampledFrom(tournament.Formats()).Draw(t, "format"), Players: 2, MinPlayers: 2, PlayOff: true}
	most := 40
	if !c.Format.IsBracket() {
		c.Players = rapid.IntRange(2, 4).Draw(t, "players")
	}
	if c.Format == tournament.RoundRobin {
		most = map[int]int{2: 20, 3: 7, 4: 7}[c.Players]
	}
	if c.Format == tournament.Gauntlet {
		c.Against = []string{"a", "b", "c"}
	}
	c.Entrants, c.Games = field(rapid.IntRange(4, most).Draw(t, "teams")), rapid.IntRange(1, 2).Draw(t, "games")
	return c
}

// somePicks picks a third of the pairings' first matches, whatever their results.
func somePicks(event *Event) State {
	state := State{Picks: map[string]bool{}}
	for _, m := range event.Stages[0].Matches {
		state.Picks["1/"+m.ID] = strings.HasSuffix(m.ID, "/0") && hashOf(m.ID)%3 == 0
	}
	return state
}

func next(s *Show) *Show { return must(s.Apply(Command{From: s.State().At, By: 1})) }

func TestASceneIsTheSameWhateverTheResultsStillToBeTold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := anyConfig(t)
		event := play(config, func(m tournament.Match) []float64 { return luck(1, m) })
		show := must(New(event, somePicks(event)))
		show = show.Seek(Cue{}, rapid.IntRange(0, len(show.scenes)).Draw(t, "scene"))
		told := show.Told()[1]
		other := play(config, func(m tournament.Match) []float64 {
			if slices.Contains(told, m.ID) {
				return luck(1, m)
			}
			return luck(2, m)
		})
		got, want := must(New(other, somePicks(other))).Seek(show.State().At, 0).Spectator(), show.Spectator()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("with other results to come, the scene is\n%+v\nand not\n%+v", got, want)
		}
	})
}

func TestAShowTellsEveryMatchOnceAndAfterPlayingIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		event := play(anyConfig(t), func(m tournament.Match) []float64 { return luck(3, m) })
		show := must(New(event, State{}))
		for ; show.scenes[show.at].kind != Podium; show = next(show) {
			sc := show.scenes[show.at]
			if sc.kind == Play && slices.Contains(show.Told()[1], sc.match.ID) {
				t.Fatalf("%s is played after its result", sc.match.ID)
			}
			if show.find(sc.cue) != show.at {
				t.Fatalf("the cue %v leads to another scene", sc.cue)
			}
		}
		var all []string
		for _, m := range event.Stages[0].Matches {
			all = append(all, m.ID)
		}
		if told := slices.Sorted(slices.Values(show.Told()[1])); !slices.Equal(told, slices.Sorted(slices.Values(all))) {
			t.Fatalf("told %v of %v", told, all)
		}
	})
}

func TestARoundRobinIsToldInRounds(t *testing.T) {
	for teams, want := range map[int]int{2: 1, 4: 3, 5: 5, 15: 15, 16: 15, 17: 9, 200: 15} {
		show := must(New(play(tournament.Config{Entrants: field(teams), Games: 1}, bySeed), State{}))
		if len(show.rounds) != want {
			t.Errorf("%d teams are told in %d rounds, want %d", teams, len(show.rounds), want)
		}
		for i, r := range show.rounds {
			seen := map[string]bool{}
			for _, p := range r.pairings {
				a, b := p.Sides[0].Name, p.Sides[1].Name
				if (seen[a] || seen[b]) && !strings.HasPrefix(r.name, "Rounds") {
					t.Errorf("with %d teams, %s or %s plays twice in %s", teams, a, b, r.name)
				}
				if seen[a], seen[b] = true, true; a == "t1" && b == "t2" && i != len(show.rounds)-1 {
					t.Errorf("with %d teams, the best two meet in %s", teams, r.name)
				}
			}
		}
	}
}

func TestTheTableMoves(t *testing.T) {
	// The worse seed always wins. Round 1 of 3 is t1 against t3, and t2 against t4.
	event := play(tournament.Config{Entrants: field(4), Games: 1}, func(m tournament.Match) []float64 {
		scores := bySeed(m)
		return []float64{scores[1], scores[0]}
	})
	event.Disqualified = []string{"t2"}
	var got []string
	for _, row := range must(New(event, State{})).Seek(Cue{1, 1, after, 1}, 0).View().Table {
		got = append(got, fmt.Sprint(row.Rank, " ", row.Name, " ", row.Points))
	}
	if want := []string{"1 t3 1", "1 t4 1", "3 t1 0"}; !slices.Equal(got, want) {
		t.Errorf("table = %q, want %q", got, want)
	}
	if first := must(New(event, State{})).Seek(Cue{1, 1, 0, 0}, 3).View().Table[0]; first.Points != "1" || first.Was < 2 {
		t.Errorf("the first winner has not climbed: %+v", first)
	}
}

func bracketOfEight() *Event {
	return play(tournament.Config{Format: tournament.SingleElimination, Entrants: field(8), Games: 1}, bySeed)
}

func shown(s *Show) (ids []string) {
	for _, sc := range s.scenes {
		if sc.kind == Play {
			ids = append(ids, sc.match.ID)
		}
	}
	return ids
}

func TestTheClosestMatchesAreSuggested(t *testing.T) {
	event := bracketOfEight()
	later := []string{"r2/t1/t4/0", "r2/t2/t3/0", "r3/t1/t2/0"}
	if got, want := shown(must(New(event, State{}))), append([]string{"r1/t4/t5/0", "r1/t3/t6/0"}, later...); !slices.Equal(got, want) {
		t.Errorf("shown = %v, want %v", got, want)
	}
	for i := range event.Stages[0].Matches {
		m := &event.Stages[0].Matches[i]
		if m.Forfeit = m.ID == "r1/t4/t5/0"; m.ID == "r1/t3/t6/0" {
			m.Replay = ""
		}
	}
	if got, want := shown(must(New(event, State{}))), append([]string{"r1/t1/t8/0", "r1/t2/t7/0"}, later...); !slices.Equal(got, want) {
		t.Errorf("with a forfeit and a lost replay, shown = %v, want %v", got, want)
	}
}

func TestPicksChangeOnlyWhatIsToCome(t *testing.T) {
	show := must(New(bracketOfEight(), State{})).Seek(Cue{}, 2) // At the introduction of t4 and t5.
	for key, refusal := range map[string]string{"1/r1/t1/t8/0": "has reached", "1/r1/t1/t2/0": "no replay", "1/r1/t2/t7/0": ""} {
		changed, err := show.Apply(Command{Picks: map[string]bool{key: true}})
		switch {
		case refusal != "" && (err == nil || !strings.Contains(err.Error(), refusal)):
			t.Errorf("picking %s: error = %v, want %q", key, err, refusal)
		case refusal == "" && (err != nil || !slices.Contains(shown(changed), key[2:]) || changed.State().At != show.State().At):
			t.Errorf("picking %s: error = %v, or it is not shown, or the show moved", key, err)
		}
	}
}

func TestACommandSentTwiceMovesOnce(t *testing.T) {
	once := next(must(New(bracketOfEight(), State{})))
	if twice := must(once.Apply(Command{By: 1})); twice.State().At != once.State().At {
		t.Errorf("the show moved on to %v", twice.State().At)
	}
}

func TestAShowGoesBackToARoundThatIsHiddenAgain(t *testing.T) {
	event := bracketOfEight()
	podium := State{At: Cue{Stage: 2}}
	if v := must(New(event, podium)).View(); v.Kind != Podium || len(v.Teams) != 4 || v.Teams[0].Name != "t1" {
		t.Errorf("it carries on at %+v", v)
	}
	for i := range event.Stages[0].Matches {
		m := &event.Stages[0].Matches[i]
		m.Hidden = m.ID == "r2/t2/t3/0"
	}
	if v := must(New(event, podium)).View(); v.Kind != Draw || v.Round != "Semi-finals" {
		t.Errorf("it carries on at %+v", v)
	}
}

func TestAShowWaitsForARoundThatIsBeingPlayed(t *testing.T) {
	event := bracketOfEight()
	event.Stages[0].Matches, event.Ranking = event.Stages[0].Matches[:5], nil
	show := must(New(event, State{})).Seek(Cue{Stage: 9}, 0)
	if _, err := show.Apply(Command{From: show.State().At, By: 1}); err == nil || show.View().Last || len(show.Told()[1]) != 4 {
		t.Errorf("error = %v, having told %v", err, show.Told())
	}
}

func BenchmarkARoundRobinOf200(b *testing.B) {
	event := play(tournament.Config{Entrants: field(200)}, bySeed)
	for b.Loop() {
		must(New(event, State{At: Cue{1, 15, after, 1}})).View()
	}
}
