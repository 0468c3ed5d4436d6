//go:build unix

package batch_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// fileLimit falls in the middle of a line of results.
const fileLimit = 5000

func init() {
	children["cramped"] = func(args []string) {
		signal.Ignore(syscall.SIGXFSZ)
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: fileLimit, Max: fileLimit}); err != nil {
			panic(err)
		}
		runBout(args)
	}
}

// process is a bout of its own, in its own group as under a shell.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
	done           chan struct{}
}

func start(t testing.TB, child string, args []string) *process {
	t.Helper()
	argv := testbot.Argv(child, args...)
	p := &process{Cmd: exec.CommandContext(t.Context(), argv[0], argv[1:]...), done: make(chan struct{})}
	p.Stdout, p.Stderr, p.SysProcAttr = &p.stdout, &p.stderr, &syscall.SysProcAttr{Setpgid: true}
	p.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	check(t, p.Start())
	go func() {
		defer close(p.done)
		_ = p.Wait() // Tests look at the state.
	}()
	t.Cleanup(func() { <-p.done })
	return p
}

func recorded(dir string) int {
	data, _ := os.ReadFile(filepath.Join(dir, "matches.jsonl"))
	return bytes.Count(data, []byte("\n"))
}

// await returns once the folder has so many results, or the process has ended.
func (p *process) await(dir string, results int) {
	for recorded(dir) < results {
		select {
		case <-p.done:
			return
		case <-time.After(200 * time.Microsecond):
		}
	}
}

func TestKilledAtAnyMoment(t *testing.T) {
	for name, command := range map[string][]string{
		"round-robin":        words("tournament toy --players 3 --games 9 " + field),
		"swiss":              words("tournament toy --format swiss --games 9 "+field, testbot.Bot("picky", "x")),
		"double-elimination": words("tournament toy --format double-elimination --games 7 " + field),
		"compare":            words("compare toy house:random house:greedy --games 80"),
		"sprt":               words("compare toy house:random --sprt 0,100", testbot.Bot("picky", "x")),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			unbroken, dir := t.TempDir(), t.TempDir()
			command := append(command, "--json", "--seed", "7", "--out")
			want := mustRun(t, command, unbroken, "-j", "1")
			rng, kills := rand.New(rand.NewPCG(1, 2)), 0
			for ; kills < 20 && recorded(dir) < recorded(unbroken); kills++ {
				p := start(t, "bout", slices.Concat(command, []string{dir, "-j", fmt.Sprint(1 + rng.IntN(4))}))
				// Some kills land while it starts up, and the rest while it plays.
				if pause := 15 * time.Millisecond; kills%3 == 0 {
					time.Sleep(time.Duration(rng.Int64N(int64(pause))))
				} else {
					p.await(dir, recorded(dir)+1)
					time.Sleep(time.Duration(rng.Int64N(int64(pause / 10))))
				}
				_ = p.Process.Kill()
				if <-p.done; p.ProcessState.ExitCode() > 0 {
					t.Fatalf("after %d kills: %s", kills, &p.stderr)
				}
			}
			got := mustRun(t, command, dir, "-j", "3")
			if command[0] == "compare" {
				got, want = untimed(t, got), untimed(t, want)
			}
			if got != want || !slices.Equal(outcomes(t, dir), outcomes(t, unbroken)) {
				t.Errorf("after %d kills:\n%s\nunbroken:\n%s", kills, got, want)
			}
			wantOnlyTheRunsFiles(t, dir)
		})
	}
}

func untimed(t *testing.T, summary string) string {
	s := decode[compare.Summary](t, summary)
	test := s.SPRT
	s.New.SlowestMs, s.Old.SlowestMs, s.New.MeanThinkMs, s.Old.MeanThinkMs, s.SPRT = 0, 0, 0, 0, nil
	return fmt.Sprint(s, test)
}

func wantOnlyTheRunsFiles(t *testing.T, dir string) {
	t.Helper()
	all := entries(t, dir)
	for _, e := range all {
		if shown := decode[match.Result](t, mustRun(t, words("replay show --json", filepath.Join(dir, e.Replay)))); shown.Fingerprint != e.Fingerprint {
			t.Errorf("%s is not the replay of match %s", e.Replay, e.ID)
		}
	}
	replays, _ := os.ReadDir(filepath.Join(dir, "replays"))
	temporaries, _ := filepath.Glob(filepath.Join(dir, "*.tmp"))
	if len(replays) != len(all) || len(temporaries) > 0 {
		t.Errorf("%d matches left %d replays, and %q", len(all), len(replays), temporaries)
	}
}

func TestCtrlCPrintsTheStandingsSoFar(t *testing.T) {
	dir := t.TempDir()
	args := words("tournament toy --json --games 100000 -j 3 house:random", "x="+testbot.Bot("picky", "1ms"), "y="+testbot.Bot("picky", "2ms"), "--out", dir)
	p := start(t, "bout", args)
	p.await(dir, 5)
	wantFailure(t, 1, args, "another bout is already running there")
	check(t, syscall.Kill(-p.Process.Pid, syscall.SIGINT))
	<-p.done
	s := decode[report.Summary](t, p.stdout.String())
	if p.ProcessState.ExitCode() != 1 || s.Finished || s.Matches != recorded(dir) || !strings.Contains(p.stderr.String(), "the same command resumes") {
		t.Errorf("%v with %d results:\n%s%s", p.ProcessState, recorded(dir), &p.stdout, &p.stderr)
	}
	for _, b := range s.Standings {
		if b.Forfeits > 0 {
			t.Errorf("Ctrl-C made %s forfeit", b.Name)
		}
	}
	if !strings.Contains(read(t, dir, "report.html"), "Not finished") {
		t.Error("the report does not say that it is partial")
	}
}

func TestEditingABotDuringARunChangesNothing(t *testing.T) {
	dir, ann := t.TempDir(), folderBot(t, "ann")
	p := start(t, "bout", words("compare toy --json --replays none --games 1000000", ann, "house:idle", "--out", dir))
	p.await(dir, 1)
	check(t, os.WriteFile(filepath.Join(ann, "coins"), []byte("3"), 0o644))
	p.await(dir, recorded(dir)+20)
	check(t, p.Process.Signal(syscall.SIGTERM))
	<-p.done
	if s := decode[compare.Summary](t, p.stdout.String()); s.New.MeanScore != 10 || s.Games != recorded(dir) {
		t.Errorf("with %d results: %+v, want 10 coins in each", recorded(dir), s)
	}
}

func TestAFullDiskLosesNoResult(t *testing.T) {
	// With replays of 2,000 steps, it is they that do not fit.
	for _, flags := range []string{"--replays none", "--set turns=2000 --games 1"} {
		unbroken, dir := t.TempDir(), t.TempDir()
		args := words("tournament toy --json --seed 1 " + field + flags + " --out")
		p := start(t, "cramped", slices.Concat(args, []string{dir}))
		<-p.done
		kept := read(t, dir, "matches.jsonl")
		if s := decode[report.Summary](t, p.stdout.String()); p.ProcessState.ExitCode() != 1 ||
			!strings.Contains(p.stderr.String(), "file too large") || s.Matches != len(entries(t, dir)) {
			t.Errorf("%s: %v, with %d results:\n%s%s", flags, p.ProcessState, recorded(dir), &p.stdout, &p.stderr)
		}
		if got, want := mustRun(t, args, dir), mustRun(t, args, unbroken); got != want || !strings.HasPrefix(read(t, dir, "matches.jsonl"), kept) {
			t.Errorf("%s: resumed:\n%s unbroken:\n%s", flags, got, want)
		}
	}
}
