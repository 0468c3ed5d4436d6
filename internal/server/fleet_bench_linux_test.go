package server

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/fleet"
	"github.com/bout-arena/bout/internal/runner/queue"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/fill"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// simulated answers every job at once, with a replay of farm's size if replays are on.
type simulated struct {
	replays bool
	matches atomic.Int64
}

var someReplay = make([]byte, 22<<10)

func (s *simulated) Run(_ context.Context, job runner.Job) (runner.Result, error) {
	if job.Kind == runner.Build {
		return runner.Result{}, nil
	}
	s.matches.Add(1)
	result := &match.Result{Game: job.Game, GameVersion: job.GameVersion, Seed: job.Seed, Fingerprint: fmt.Sprintf("%016x", rand.Uint64())}
	for seat, rank := range rand.Perm(len(job.Bots)) {
		result.Players = append(result.Players, match.PlayerResult{Name: job.Bots[seat].Name, Rank: rank + 1, Status: match.OK})
	}
	if !s.replays || !job.Replays.Wants(result) {
		return runner.Result{Match: result}, nil
	}
	return runner.Result{Match: result, ReplayKept: true}, os.WriteFile(job.ReplayPath, someReplay, 0o644)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// simulatedContest is a contest of 1,000 teams, with workers on loopback in this process.
func simulatedContest(b *testing.B, workers int, play *simulated) (*contest.Contest, *fleet.Fleet) {
	games := engine.Games{engine.New(toy.Def(), toy.House(), nil)}
	options := contest.Options{Dir: b.TempDir(), Games: games, Game: "toy"}
	script := filepath.Join(b.TempDir(), "bot.sh")
	must(0, os.WriteFile(script, []byte("#!/bin/sh\n"), 0o755))
	var packed bytes.Buffer
	must(0, must(bot.Resolve(games[0], script)).Pack(&packed))
	must(fill.Folder(b.Context(), options, fill.Size{Teams: 1000, Versions: 1, Points: 1, Matches: 2000}, packed.Bytes()))
	c := must(contest.Open(b.Context(), options))
	f := must(startFleet(b.Context(), c, &Config{Games: games, Unconfined: true}))
	mux := http.NewServeMux()
	f.Mount(mux)
	server := httptest.NewServer(mux)
	token := string(bytes.TrimSpace(must(os.ReadFile(filepath.Join(c.Dir(), auth.WorkerTokenFile)))))
	var working sync.WaitGroup
	for n := range workers {
		working.Go(func() {
			_ = queue.Work(b.Context(), b.Context(), queue.WorkerConfig{
				Client: must(queue.NewClient(server.URL, token)), Games: games, Machine: queue.Machine{Name: fmt.Sprint(n), Slots: 1},
				NewRunner: func(sandbox.Policy) (runner.Runner, map[string]string, error) { return play, nil, nil },
			})
		})
	}
	b.Cleanup(func() {
		working.Wait()
		f.Close()
		server.Close()
		_ = c.Close()
	})
	for f.Slots() < workers {
		time.Sleep(10 * time.Millisecond)
	}
	return c, f
}

// BenchmarkQueueDelay is the time that the queue adds to a match, its replay's transfer included.
func BenchmarkQueueDelay(b *testing.B) {
	c, f := simulatedContest(b, 1, &simulated{replays: true})
	job := c.Settings().Terms.MatchJob(1, runner.Bot{Name: "a", House: "idle"}, runner.Bot{Name: "b", House: "idle"})
	job.Replays, job.ReplayPath = runner.KeepAll, filepath.Join(b.TempDir(), "match.bout")
	must(f.Run(b.Context(), job))
	for b.Loop() {
		must(f.Run(b.Context(), job))
	}
}

// BenchmarkLadderResults counts the results that reach the database. The workers share the server's cores.
func BenchmarkLadderResults(b *testing.B) {
	for _, replays := range []bool{false, true} {
		b.Run(fmt.Sprint("replays=", replays), func(b *testing.B) {
			play := &simulated{replays: replays}
			c, f := simulatedContest(b, 100, play)
			var running sync.WaitGroup
			running.Go(func() { c.Scheduler.Run(b.Context(), f, f.Slots) })
			b.Cleanup(running.Wait)
			time.Sleep(time.Second)
			// A slot is given a new job only once its last result is in the database.
			before := play.matches.Load()
			for b.Loop() {
				time.Sleep(3 * time.Second)
			}
			b.ReportMetric(float64(play.matches.Load()-before)/b.Elapsed().Seconds(), "results/s")
		})
	}
}
