package contest_test

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var crashField = map[string]string{"ann": "greedy", "bob": "random", "cat": "random"}

// server runs the contest in a folder, pushes to it, and prints all that is acknowledged or shown.
func server(args []string) {
	games := engine.Games{toyGame}
	c := must(contest.Open(bg, contest.Options{Dir: args[0], Games: games, Game: "toy"}))
	admin := must(c.Auth.Authenticate(bg, args[1]))
	f := &fixture{local: localRunner(c, games)}
	f.intercept(standIns(crashField))
	go c.Scheduler.Run(bg, hooked{f}, func() int { return 4 })
	go func() {
		for i := 0; ; i++ {
			who, signature := must(c.Auth.Authenticate(bg, args[2+i%3])), strconv.Itoa(rand.Int())
			if v, err := c.Submissions.Push(bg, who, submissions.Upload{Body: bytes.NewReader(takerBot(1, signature))}); err == nil {
				fmt.Println("push", who.Team(), v.Version, signature)
			}
			time.Sleep(20 * time.Millisecond)
		}
	}()
	for ; ; time.Sleep(2 * time.Millisecond) {
		for _, m := range must(c.Matches.List(bg, admin, api.MatchQuery{Page: api.Page{Limit: 3}})).Matches {
			fmt.Println("result", m.ID, m.FinishedAt.UnixMilli(), m.Checksum)
		}
	}
}

func TestSIGKILLLosesNothing(t *testing.T) {
	const config = "[ladder]\nmatches = 8\n[limits]\npending_pushes = 1\n[[finals]]\nformat = 'round-robin'\ngames = 30\n"
	f := start(t, config)
	f.intercept(standIns(crashField))
	args := []string{f.dir, f.token(auth.AdminTokenFile)}
	for _, name := range []string{"ann", "bob", "cat"} {
		token := must(f.Teams.Register(bg, anonymous, api.Signup{Team: name})).Token
		f.push(f.login(token), takerBot(1, ""))
		args = append(args, token)
	}
	f.stop()

	acknowledged, rng := map[string]bool{}, rand.New(rand.NewPCG(3, 4))
	for life := range 8 {
		if life == 4 {
			f.open()
			f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
			f.stop()
		}
		argv := testbot.Argv("server", args...)
		process := exec.Command(argv[0], argv[1:]...)
		// What a killed process leaves in the temporary folder goes with the test's.
		process.Env, process.Stderr = append(os.Environ(), "TMPDIR="+t.TempDir()), os.Stderr
		output := bufio.NewReader(must(process.StdoutPipe()))
		f.ok(process.Start())
		for news, enough := 0, 1+rng.IntN(12); ; {
			line, err := output.ReadString('\n')
			if err != nil {
				equal(t, "the server lived to be killed", news >= enough, true)
				break
			}
			if !acknowledged[line] {
				if acknowledged[line], news = true, news+1; news == enough {
					time.AfterFunc(time.Duration(rng.IntN(10_000))*time.Microsecond, func() { _ = process.Process.Kill() })
				}
			}
		}
		_ = process.Wait()
	}

	f.open()
	f.awaitFinals()
	f.rest()
	for line := range acknowledged {
		if words := strings.Fields(line); words[0] == "push" {
			number := must(strconv.Atoi(words[2]))
			equal(t, line+": status", must(f.Submissions.Get(bg, f.admin, words[1], number)).Status, api.VersionReady)
			equal(t, line+": file", bytes.Equal(content(f.Submissions.Source(bg, f.admin, words[1], number)), takerBot(1, words[3])), true)
		} else {
			m := must(f.Matches.Get(bg, f.admin, must(api.ParseMatchID(words[1]))))
			equal(t, "the result", fmt.Sprintln("result", m.ID, m.FinishedAt.UnixMilli(), m.Checksum), line)
			content(f.Matches.Replay(bg, f.admin, m.ID))
		}
	}
	f.checkSums()
	counts := must(f.Scheduler.Counts(bg, f.admin))
	equal(t, "finals matches: three pairings of 30", counts.Matches[api.FinalMatch][api.Done], 90)
	equal(t, "trials, one for each version", counts.Matches[api.TrialMatch][api.Done], counts.Versions[api.VersionReady])
	equal(t, "ladder matches", counts.Matches[api.LadderMatch][api.Done], f.Ladder.Leaderboard().Matches)
}
