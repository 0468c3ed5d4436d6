package contest_test

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

const houseLadder = "[ladder]\nhouse = ['idle', 'random', 'greedy']\nmatches = 40\n"

// checkSums compares the leaderboard, and the tallies behind the ratings, with the matches themselves.
func (f *fixture) checkSums() {
	f.t.Helper()
	for _, s := range f.Ladder.Leaderboard().Standings {
		want := s
		want.Played, want.Wins, want.Draws, want.Losses = 0, 0, 0, 0
		for _, m := range f.matches(anonymous, api.MatchQuery{Team: s.Name, Version: s.Version, Kind: api.LadderMatch}) {
			if m.Epoch != f.Info().Epoch {
				continue
			}
			want.Played++
			own := m.Players[slices.Index(m.Names(), s.Name)]
			for _, p := range m.Players {
				switch {
				case p.Rank > own.Rank:
					want.Wins++
				case p.Rank < own.Rank:
					want.Losses++
				case p.Name != own.Name:
					want.Draws++
				}
			}
		}
		equal(f.t, "the standing", s, want)
	}
	// Matches on one seed count when all are done, and a repeat is known as one.
	seats, bySeed, distinct := f.Info().Seats, map[int64][]string{}, map[string]bool{}
	for _, m := range f.matches(anonymous, api.MatchQuery{Kind: api.LadderMatch}) {
		if m.Epoch == f.Info().Epoch {
			bySeed[m.Seed] = append(bySeed[m.Seed], m.Fingerprint+string(must(json.Marshal(m.Bots))))
		}
	}
	finished := 0
	for _, rotation := range bySeed {
		if slices.Sort(rotation); len(rotation) == seats {
			distinct[strings.Join(rotation, "")] = true
			finished++
		}
	}
	each := seats * seats * (seats - 1) / 2
	equal(f.t, "all and distinct results in the tallies", f.Tallied(), [2]int{finished * each, len(distinct) * each})
}

func TestRepeatsAddNoWeightAndTheLadderRests(t *testing.T) {
	f := start(t, "[ladder]\nhouse = ['idle', 'house:greedy']")
	f.rest()
	f.checkSums()
	equal(t, "distinct results in the tallies", f.Tallied()[1], 2)
	if s := f.standing("house:greedy"); s.Rank != 1 || s.Played > 10 || s.Losses > 0 || s.Provisional || !s.House {
		t.Errorf("greedy's standing is %+v", s)
	}
	before := f.Ladder.Leaderboard().Standings
	f.restart("[ladder]\nhouse = ['idle', 'greedy']")
	f.rest()
	if after := f.Ladder.Leaderboard().Standings; !reflect.DeepEqual(before, after) {
		t.Errorf("a restart changed the leaderboard from %+v to %+v", before, after)
	}
}

func TestLadderOfThreeSeats(t *testing.T) {
	f := start(t, "seats = 3\n"+houseLadder)
	f.rest()
	f.checkSums()
	equal(t, "the order", f.order(), "house:greedy house:random house:idle")
	equal(t, "players in a trial", len(must(f.Matches.Get(bg, f.admin, f.push(f.register("ann"), takerBot(1, "")).Trial)).Players), 3)
}

func TestATeamKeepsItsPlaceUntilItsNewVersionHasOne(t *testing.T) {
	f := start(t, "[ladder]\nhouse = ['random']\nmatches = 24")
	ann := f.team("ann", 3)
	f.rest()
	equal(t, "the order", f.order(), "ann house:random")
	old := f.standing("ann")

	f.pause(api.LadderActivity, true)
	f.push(ann, takerBot(0, ""))
	f.rest()
	old.Active = 2
	equal(t, "the standing before the new version plays", f.standing("ann"), old)
	f.pause(api.LadderActivity, false)
	f.until("the new version is ranked", func() bool { return f.standing("ann").Version == 2 })
	if s := f.standing("ann"); s.Played < 20 {
		t.Errorf("it was ranked after %d matches", s.Played)
	}
	f.rest()
	f.checkSums()
	equal(t, "the order", f.order(), "house:random ann")
	p := must(f.Profiles.Get(bg, anonymous, "ann"))
	if last := p.History[len(p.History)-1]; p.History[0].Version != 1 || last.Version != 2 || last.Rating != p.Standing.Rating || !p.Achievements[0].Earned {
		t.Errorf("profile = %+v", p)
	}

	must(f.Submissions.Activate(bg, ann, 1))
	equal(t, "the first version's matches, on going back", f.standing("ann").Played, old.Played)
}

func TestVoidingAndReplayingKeepTheSumsTrue(t *testing.T) {
	f := start(t, houseLadder)
	f.rest()
	f.pause(api.LadderActivity, true)
	all, rng := f.matches(f.admin, api.MatchQuery{}), rand.New(rand.NewPCG(1, 2))
	for _, i := range rng.Perm(len(all))[:20] {
		equal(t, "the state", must(f.Matches.Void(bg, f.admin, all[i].ID, "")).State, api.Void)
		f.refused(errOf(f.Matches.Void(bg, f.admin, all[i].ID, "")), api.ErrConflict, "already")
	}
	f.rest()
	f.checkSums()
	for _, i := range rng.Perm(len(all))[:30] {
		must(f.Matches.Requeue(bg, f.admin, all[i].ID))
	}
	f.pause(api.LadderActivity, false)
	f.rest()
	f.checkSums()
	for _, m := range all {
		equal(t, "the checksum when played again", must(f.Matches.Get(bg, f.admin, m.ID)).Checksum, m.Checksum)
	}

	f.pause(api.LadderActivity, true)
	for _, m := range slices.Backward(f.matches(f.admin, api.MatchQuery{Team: "house:greedy"})) {
		equal(t, "earned, with a match left", must(f.Profiles.Get(bg, anonymous, "house:greedy")).Achievements[0].Earned, true)
		must(f.Matches.Void(bg, f.admin, m.ID, ""))
	}
	equal(t, "earned, with none left", must(f.Profiles.Get(bg, anonymous, "house:greedy")).Achievements[0].Earned, false)
}

func TestOurFailureIsNobodysLoss(t *testing.T) {
	f := start(t, "")
	f.intercept(func(context.Context, runner.Job, runner.Runner) (runner.Result, error) { return runner.Result{}, nil })
	f.restart("[rules]\nbuggy = true\n" + houseLadder)
	f.rest()
	f.intercept(nil)
	f.pause(api.LadderActivity, false)
	f.rest()
	failed := f.matches(anonymous, api.MatchQuery{State: api.Failed})
	if len(failed) < 12 || len(failed) > 40 || strings.Contains(failed[0].Problem, "toy broke") {
		t.Errorf("%d matches failed, the last with %q; want a few for each pair, and no cause shown", len(failed), failed[0].Problem)
	}
	equal(t, "the organiser sees the cause", strings.Contains(must(f.Matches.Get(bg, f.admin, failed[0].ID)).Problem, "toy broke"), true)
	equal(t, "matches on the leaderboard", f.Ladder.Leaderboard().Matches+f.Tallied()[0], 0)
}

func TestNewRulesStartTheRatingsAfresh(t *testing.T) {
	f := start(t, houseLadder)
	f.rest()
	played := f.Ladder.Leaderboard().Matches
	f.slots.Store(0)
	f.restart("title = 'Only a title'\n" + houseLadder)
	equal(t, "matches after a change of title", f.Ladder.Leaderboard().Matches, played)

	f.restart("[rules]\nturns = 7\n" + houseLadder)
	if board := f.Ladder.Leaderboard(); board.Epoch != 2 || board.Matches != 0 || board.Standings[0].Elo != 1500 {
		t.Errorf("after a change of rules, the leaderboard is %+v", board)
	}
	old := f.matches(anonymous, api.MatchQuery{})
	equal(t, "matches in the history", len(old), played)
	f.refused(errOf(f.Matches.Requeue(bg, f.admin, old[0].ID)), api.ErrConflict, "changed")
	must(f.Matches.Void(bg, f.admin, old[0].ID, ""))
	f.slots.Store(2)
	f.rest()
	f.checkSums()
	equal(t, "steps", f.matches(anonymous, api.MatchQuery{})[0].Steps, 7)
	equal(t, "the epoch that the history starts in", must(f.Profiles.Get(bg, anonymous, "house:idle")).History[0].Epoch, 1)

	def := toy.Def()
	def.Version++
	f.stop()
	f.games = engine.Games{engine.New(def, toy.House(), nil)}
	f.open()
	equal(t, "the epoch after a new version of the game", f.Info().Epoch, 3)
}

func TestPushesAndFinalsGoAheadOfTheLadder(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	ann, _ := f.team("ann", 1), f.team("bob", 2)
	f.slots.Store(0)
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.pause(api.LadderActivity, false)
	challenge := must(f.Matches.Challenge(bg, ann, "bob"))
	must(f.upload(ann, takerBot(3, "")))
	var mu sync.Mutex
	var order []string
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		mu.Lock()
		defer mu.Unlock()
		kind := string(job.Kind)
		if id, err := api.ParseMatchID(strings.TrimSuffix(filepath.Base(job.ReplayPath), ".bout")); err == nil {
			kind = string(must(f.Matches.Get(bg, f.admin, id)).Kind)
		}
		order = append(order, kind)
		equal(t, "jobs in flight", must(f.Scheduler.Queue(bg, f.admin)).Running, 1)
		equal(t, "a "+kind+" is urgent", job.Urgent, kind != "ladder")
		result, err := next.Run(ctx, job)
		result.Worker = "rack-7"
		return result, err
	})
	f.slots.Store(1)
	equal(t, "the worker", f.played(f.admin, challenge.ID).Worker, "rack-7")
	f.until("the ladder plays", func() bool { return f.Ladder.Leaderboard().Matches > 0 })
	f.stop()
	equal(t, "the order of jobs", strings.Join(slices.Compact(order), " "), "build trial final challenge ladder")
}

func TestChallengesDoNotStopTheLadder(t *testing.T) {
	f := start(t, "")
	f.slots.Store(1)
	f.pause(api.LadderActivity, true)
	ann, _ := f.team("ann", 1), f.team("bob", 2)
	var urgent []bool
	allQueued := make(chan struct{})
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		<-allQueued
		urgent = append(urgent, job.Urgent)
		return next.Run(ctx, job)
	})
	var last api.Match
	for range 3 {
		last = must(f.Matches.Challenge(bg, ann, "house:idle"))
	}
	f.pause(api.LadderActivity, false)
	close(allQueued)
	f.played(ann, last.ID)
	f.stop()
	if want := []bool{true, false, true, false, true}; !slices.Equal(urgent[:min(len(urgent), len(want))], want) {
		t.Errorf("which jobs were challenges: %v, want them to begin %v", urgent, want)
	}
}

func TestOldReplaysArePruned(t *testing.T) {
	f := start(t, houseLadder+"[limits]\nreplays = '4KiB'")
	f.rest()
	var kept int
	all := f.matches(f.admin, api.MatchQuery{})
	f.until("the oldest is pruned", func() bool { return must(f.Scheduler.Counts(bg, f.admin)).ReplayBytes <= 4096 })
	for _, m := range f.matches(f.admin, api.MatchQuery{}) {
		if m.HasReplay {
			kept += len(content(f.Matches.Replay(bg, f.admin, m.ID)))
		} else {
			f.refused(errOf(f.Matches.Replay(bg, f.admin, m.ID)), api.ErrNotFound, "save space")
		}
	}
	if !all[0].HasReplay || kept > 4096 || kept < 2048 {
		t.Errorf("%d bytes are kept, the newest among them: %t", kept, all[0].HasReplay)
	}

	var exported bytes.Buffer
	f.ok(f.Matches.Export(bg, f.admin, "", &exported))
	lines := strings.Split(strings.TrimSpace(exported.String()), "\n")
	equal(t, "lines exported", len(lines), len(all))
	equal(t, "the last", lines[len(lines)-1], string(must(json.Marshal(all[0]))))
}

func TestBadQueries(t *testing.T) {
	f := start(t, "")
	for words, q := range map[string]api.MatchQuery{
		"kind": {Kind: "friendly"}, "state": {State: "lost"}, "cursor": {Page: api.Page{Cursor: "x"}}, "page": {Page: api.Page{Limit: -1}},
	} {
		f.refused(errOf(f.Matches.List(bg, anonymous, q)), api.ErrInvalid, words)
	}
	f.refused(errOf(api.ParseMatchID("1; DROP")), api.ErrNotFound, "number")
	equal(t, "an empty page", string(must(json.Marshal(must(f.Matches.List(bg, anonymous, api.MatchQuery{}))))), `{"matches":[]}`)
}
