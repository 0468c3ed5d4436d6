package fill_test

import (
	"cmp"
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/fill"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var games = engine.Games{engine.New(toy.Def(), toy.House(), nil)}

var folder = flag.String("folder", "", "keep the benchmark's contest in this folder, and use it again")

func filled(tb testing.TB, dir string, size fill.Size) (o contest.Options, token string) {
	o = contest.Options{Dir: dir, Games: games, Game: "toy"}
	if _, err := os.Stat(filepath.Join(dir, store.FileName)); err == nil {
		return o, ""
	}
	token, err := fill.Folder(tb.Context(), o, size, []byte("PK"))
	if err != nil {
		tb.Fatal(err)
	}
	return o, token
}

func open(tb testing.TB, o contest.Options) *contest.Contest {
	c, err := contest.Open(tb.Context(), o)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { c.Close() })
	return c
}

func TestTheRowsAgreeWithEachOther(t *testing.T) {
	o, token := filled(t, t.TempDir(), fill.Size{Teams: 10, Versions: 3, Points: 50, Matches: 1200})
	c := open(t, o)
	board := c.Ladder.Leaderboard()
	if board.Matches != 1200 || len(board.Standings) != 10 {
		t.Fatalf("the leaderboard has %d matches and %d teams, want 1200 and 10", board.Matches, len(board.Standings))
	}
	for _, s := range board.Standings {
		page, err := c.Matches.List(t.Context(), auth.Caller{}, api.MatchQuery{Team: s.Name, Version: 3, Page: api.Page{Limit: api.MaxPage}})
		wins := 0
		for _, m := range page.Matches {
			if m.Players[slices.IndexFunc(m.Bots, func(b api.MatchBot) bool { return b.Team == s.Name })].Rank == 1 {
				wins++
			}
		}
		if err != nil || s.Played == 0 || len(page.Matches) != s.Played || wins != s.Wins {
			t.Errorf("%+v has %d matches listed, and won %d of them (%v)", s, len(page.Matches), wins, err)
		}
	}
	if novices, err := c.Ladder.Division("novice"); err != nil || len(novices.Standings) != 5 {
		t.Errorf("the novices are %+v, want 5 teams (%v)", novices, err)
	}
	if awards, err := c.Profiles.Awards(t.Context()); err != nil || awards.Awards[0].Teams != 10 || awards.Awards[0].First[0].Match != 1 {
		t.Errorf("the awards are %+v, want one that 10 teams have, first from match 1 (%v)", awards, err)
	}
	who, _ := c.Auth.Authenticate(t.Context(), token)
	if team, err := c.Teams.Members(t.Context(), who, ""); err != nil || len(team.Members) != 5 {
		t.Errorf("the first team has %+v, want its shared token and 4 members (%v)", team.Members, err)
	}
	p, err := c.Profiles.Get(t.Context(), who, "")
	if err != nil || p.Name != fill.Team(1) || len(p.History) < 50 {
		t.Errorf("the profile of %q has %d points, want 50 and those of today (%v)", p.Name, len(p.History), err)
	}
}

// houseRunner plays a random house bot in place of each version, at a pace, and keeps no replay.
type houseRunner struct {
	*runner.Local
	takes time.Duration
}

func (r houseRunner) Run(ctx context.Context, job runner.Job) (runner.Result, error) {
	job.Bots, job.Replays = slices.Clone(job.Bots), runner.KeepNone
	for seat, b := range job.Bots {
		job.Bots[seat] = runner.Bot{Name: b.Name, House: "random"}
	}
	time.Sleep(r.takes)
	return r.Local.Run(ctx, job)
}

// play runs the ladder until the function that it returns is called, which gives the results a second.
func play(b *testing.B, c *contest.Contest, slots int, takes time.Duration) func() float64 {
	done := func() int {
		counts, _ := c.Scheduler.Counts(b.Context(), auth.Caller{})
		return counts.Matches[api.LadderMatch][api.Done]
	}
	before, began := done(), time.Now()
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	running.Go(func() {
		c.Scheduler.Run(ctx, houseRunner{runner.NewLocal(runner.LocalConfig{Games: games}), takes}, func() int { return slots })
	})
	return func() float64 {
		perSecond := float64(done()-before) / time.Since(began).Seconds()
		cancel()
		running.Wait()
		return perSecond
	}
}

// BenchmarkMillionMatches needs 1 GB of disk. Run it with -benchtime 10s.
func BenchmarkMillionMatches(b *testing.B) {
	size, began := fill.Size{Teams: 1000, Versions: 10, Points: 200, Matches: 1_000_000}, time.Now()
	o, _ := filled(b, cmp.Or(*folder, b.TempDir()), size)
	filling := time.Since(began)
	runtime.GC()
	c := open(b, o)
	b.Logf("filled in %v, opened in %v", filling, time.Since(began)-filling)

	// Each is timed from when it was due, at 200 a second, while the ladder records 50 results a second.
	b.Run("TeamPage", func(b *testing.B) {
		stop := play(b, c, 5, 100*time.Millisecond)
		var latencies []time.Duration
		for due := time.Now(); b.Loop(); due = due.Add(5 * time.Millisecond) {
			time.Sleep(time.Until(due))
			name := fill.Team(1 + rand.IntN(size.Teams))
			_, err := c.Profiles.Get(b.Context(), auth.Caller{}, name)
			page, listing := c.Matches.List(b.Context(), auth.Caller{}, api.MatchQuery{Team: name, Page: api.Page{Limit: 20}})
			if err != nil || listing != nil || len(page.Matches) != 20 {
				b.Fatal(err, listing, len(page.Matches))
			}
			latencies = append(latencies, time.Since(due))
		}
		slices.Sort(latencies)
		b.ReportMetric(latencies[len(latencies)/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(latencies[len(latencies)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(stop(), "results/s")
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		b.ReportMetric(float64(memory.Sys)/1e6, "go-peak-MB")
	})
	b.Run("Results", func(b *testing.B) {
		stop := play(b, c, 100, 10*time.Millisecond)
		for b.Loop() {
			time.Sleep(100 * time.Millisecond)
		}
		b.ReportMetric(stop(), "results/s")
	})
}
