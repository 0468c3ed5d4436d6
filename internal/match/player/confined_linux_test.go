package player_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// pythonBot returns a bot that runs prelude, and then takes what the expression gives at each step.
func pythonBot(t *testing.T, prelude, take string) string {
	t.Helper()
	testbot.Need(t, "bwrap", "/usr/bin/python3")
	file := filepath.Join(t.TempDir(), "bot.py")
	text := fmt.Sprintf(`import json, os, sys, time
%s
for line in sys.stdin:
    m = json.loads(line)
    if m['type'] == 'start': print('{"ready":true,"reusable":true}')
    if m['type'] == 'step': print(json.dumps({'step': m['step'], 'action': {'take': int(%s)}}))
`, prelude, take)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func playConfined(t *testing.T, confine *sandbox.Confinement, argv []string) match.PlayerResult {
	t.Helper()
	rules, _ := toyGame.Rules("")
	players := []match.Player{player.Process(sandbox.Command{Argv: argv, Confine: confine}, nil), player.House("idle")}
	result, err := match.Run(t.Context(), match.Config{Rules: rules, Clock: match.NoClock, Names: []string{"a", "b"}, Players: players})
	if err != nil {
		t.Fatal(err)
	}
	return result.Players[0]
}

func TestAMemoryKillIsReportedWithTheLimit(t *testing.T) {
	t.Parallel()
	const hog = "[b'x' * (150 << 20), time.sleep(1)] != 0"
	for when, file := range map[string]string{"at the start": pythonBot(t, hog, "1"), "in a step": pythonBot(t, "", hog)} {
		argv := []string{"/usr/bin/python3", file}
		if p := playConfined(t, nil, argv); p.Status != match.OK {
			t.Errorf("%s, outside the sandbox: %+v", when, p)
		}
		confine := sandbox.Policy{Match: sandbox.Limits{MemoryMiB: 100}}.ForMatch(filepath.Dir(file))
		if p := playConfined(t, confine, argv); p.Status != match.OverLimit || !strings.Contains(p.Reason, "limit of 100 MiB of memory") {
			t.Errorf("%s: %+v", when, p)
		}
	}
}

func TestAConfinedBotCannotWorkOutOfTurn(t *testing.T) {
	t.Parallel()
	// It scores by ticking through its opponent's thought with no gap of half that length.
	ticker := pythonBot(t, `import threading
last, gap = time.monotonic(), 0
def tick():
    global last, gap
    while True:
        gap, last = max(gap, time.monotonic() - last), time.monotonic()
        time.sleep(0.01)
threading.Thread(target=tick, daemon=True).start()`, "m['step'] == 1 and not time.sleep(0.1) and time.monotonic() - last < 1.5 > gap")
	slow := pythonBot(t, "", "m['step'] == 0 and time.sleep(3) or 0")
	for flag, want := range map[string]float64{"--sandbox=false": 1, "--sandbox": 0} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			result := bouttest.Play(t, toyGame, ticker, slow, "--no-clock", "--set", "turns=2", flag)
			if p := result.Players[0]; p.Status != match.OK || p.Score != want {
				t.Errorf("got %+v", p)
			}
		})
	}
}

func TestConfinedLegacyBots(t *testing.T) {
	testbot.Need(t, "bwrap")
	for _, tcp := range []bool{false, true} {
		t.Run(fmt.Sprint("tcp=", tcp), func(t *testing.T) {
			t.Parallel()
			const good = `legacy:sh -c 'test $HOME = /tmp/home && $BOUT -bouttest.bot legacy good $1' sh`
			g := engine.New(toy.Def(), toy.House(), toy.Legacy(tcp))
			result, frames := recorded(t, g, "a="+good, "b="+good, "--sandbox", "--no-clock")
			if p := result.Players; p[0].Score != 10 || p[1].Score != 10 || frames[len(frames)-1].Seats[1].Log != "told end 1\n" {
				t.Errorf("got %+v", result)
			}
		})
	}
}

func TestEveryMatchOfARunHasANewSandbox(t *testing.T) {
	t.Parallel()
	// It scores only in a sandbox, with a process and a folder that no match has used.
	fresh := pythonBot(t, "steps = iter(range(999)); new = not os.path.exists('mark'); open('mark', 'w')", "next(steps) == m['step'] and new and os.getcwd() == '/tmp/bot'")
	for _, command := range []string{"compare", "tournament"} {
		out := t.TempDir()
		bouttest.MustRun(t, toyGame, command, "toy", "fresh="+fresh, "house:idle", "--games", "4", "-j", "1", "--sandbox", "--no-clock", "--out", out)
		text, _ := os.ReadFile(filepath.Join(out, "matches.jsonl"))
		total := 0.0
		for line := range strings.Lines(string(text)) {
			var result match.Result
			if err := json.Unmarshal([]byte(line), &result); err != nil {
				t.Fatal(err)
			}
			total += result.Players[0].Score + result.Players[1].Score
		}
		if total != 4*5 {
			t.Errorf("%s: it scored %v in four matches of five steps", command, total)
		}
	}
}
