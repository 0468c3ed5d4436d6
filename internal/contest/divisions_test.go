package contest_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var (
	dungeonGames = engine.Games{engine.New(dungeon.Def(), house.Bots(), nil)}
	divisions    = []string{"novice", "open"}
)

// randomTeams has the random house bot play for every team, so that a result follows from its seed and seats.
func randomTeams(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
	job.Bots, job.Replays = slices.Clone(job.Bots), runner.KeepNone
	for seat := range job.Bots {
		job.Bots[seat].House, job.Bots[seat].Hash = "random", ""
	}
	return next.Run(ctx, job)
}

// dungeonServer plays the contest in a folder, and prints how many finals matches are done.
func dungeonServer(args []string) {
	c := must(contest.Open(bg, contest.Options{Dir: args[0], Games: dungeonGames}))
	f := &fixture{Contest: c, dir: args[0], local: localRunner(c, dungeonGames)}
	f.intercept(randomTeams)
	go c.Scheduler.Run(bg, hooked{f}, func() int { return 3 })
	for admin := f.login(f.token(auth.AdminTokenFile)); ; time.Sleep(5 * time.Millisecond) {
		fmt.Println(must(c.Scheduler.Counts(bg, admin)).Matches[api.FinalMatch][api.Done])
	}
}

// seededDivisions makes a dungeon contest of 150 teams with the game's suggested stages, and stops it once
// both its tournaments have their seeds.
func seededDivisions(t *testing.T) *fixture {
	f := &fixture{t: t, dir: t.TempDir(), games: dungeonGames, game: "dungeon", stop: func() {}}
	t.Cleanup(func() { f.stop() })
	var config strings.Builder
	f.ok(settings.WriteDefault(&config, dungeonGames[0]))
	short := strings.ReplaceAll(config.String(), "[[finals]]\n", "[[finals]]\nrules = { maxTurns = 12, nbRounds = 1 }\n") +
		"\n[[tournament]]\nname = 'novice'\ninclude = ['novice']\n[[tournament]]\nname = 'open'\nexclude = ['novice']\n"
	f.ok(os.WriteFile(filepath.Join(f.dir, settings.FileName), []byte(short), 0o600))
	f.intercept(byAlphabet)
	f.slots.Store(8)
	f.open()
	f.pause(api.LadderActivity, true)
	for i := range 150 {
		name := fmt.Sprint("team", i)
		must(f.upload(f.register(name), takerBot(1, "")))
		f.ok(f.SetDivision(name, 0, divisions[min(i%3, 1)]))
	}
	f.rest()
	f.slots.Store(0)
	for _, name := range divisions {
		f.ok(f.Finals.Start(bg, f.admin, name, api.FinalsStart{Now: true}))
		f.until(name+" is seeded", func() bool { return f.cup(f.admin, name).Phase == api.FinalsPlaying })
	}
	f.stop()
	return f
}

// finish plays both tournaments to their end, and returns all that they say but the matches' ids.
func (f *fixture) finish() (all []api.Finals, checksums []string) {
	f.intercept(randomTeams)
	f.slots.Store(2)
	f.open()
	f.awaitFinals()
	for _, name := range divisions {
		finals := f.cup(f.admin, name)
		for _, stage := range finals.Stages {
			for _, round := range stage.Rounds {
				for i, p := range round.Pairings {
					for _, id := range p.Matches {
						checksums = append(checksums, fmt.Sprint(must(f.Matches.Get(bg, f.admin, id)).Checksum))
					}
					round.Pairings[i].Matches = nil
				}
			}
		}
		all = append(all, finals)
	}
	equal(f.t, "the matches, each played once", must(f.Scheduler.Counts(bg, f.admin)).Matches[api.FinalMatch][api.Done], len(checksums))
	return all, checksums
}

func TestTwoDivisionsOf150TeamsPlayThroughASIGKILL(t *testing.T) {
	t.Parallel()
	killed := seededDivisions(t)
	unbroken := &fixture{t: t, dir: t.TempDir(), games: dungeonGames, game: "dungeon", stop: func() {}}
	t.Cleanup(func() { unbroken.stop() })
	unbroken.ok(os.CopyFS(unbroken.dir, os.DirFS(killed.dir)))

	for _, enough := range []int{30, 150} {
		argv := testbot.Argv("dungeon-server", killed.dir)
		process := exec.Command(argv[0], argv[1:]...)
		process.Env, process.Stderr = append(os.Environ(), "TMPDIR="+t.TempDir()), os.Stderr
		output := bufio.NewReader(must(process.StdoutPipe()))
		killed.ok(process.Start())
		for done := 0; done < enough; {
			_, err := fmt.Fscanln(output, &done)
			killed.ok(err)
		}
		killed.ok(process.Process.Kill())
		_ = process.Wait()
	}

	got, gotSums := killed.finish()
	want, wantSums := unbroken.finish()
	equal(t, "the matches are those of an unbroken run", slices.Equal(gotSums, wantSums), true)
	equal(t, "the tournaments are those of an unbroken run", string(must(json.Marshal(got))) == string(must(json.Marshal(want))), true)
	for i, teams := range []int{50, 100} {
		semifinal, final := got[i].Stages[0], got[i].Stages[1]
		equal(t, "the teams that are ranked", len(got[i].Ranking), teams)
		equal(t, "the first two ranks", fmt.Sprint(got[i].Ranking[0].Rank, got[i].Ranking[1].Rank), "1 2")
		equal(t, "the semifinal's last heats", len(semifinal.Rounds[len(semifinal.Rounds)-1].Pairings), 2)
		equal(t, "the finalists", fmt.Sprint(slices.Sorted(slices.Values(names(final.Standings)))), fmt.Sprint(slices.Sorted(slices.Values(names(semifinal.Standings[:4])))))
	}
}
