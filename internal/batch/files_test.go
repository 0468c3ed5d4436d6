package batch_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// pythonBot takes as many coins as coins() says, and runs end() after each match.
func pythonBot(definitions string, reusable bool) string {
	ready, _ := json.Marshal(map[string]bool{"ready": true, "reusable": reusable})
	return "import json, os, sys, time\ndef end(): pass\n" + definitions + `
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "start":
        print('` + string(ready) + `')
    elif m["type"] == "step":
        print(json.dumps({"step": m["step"], "action": {"take": coins()}}))
    else:
        end()
`
}

var weighted = pythonBot("def coins(): return int(open('w%d.json' % 1).read())", false)

// inFolder writes files to a new working folder.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	testbot.Need(t, "python3")
	t.Chdir(t.TempDir())
	write(t, files)
}

func write(t *testing.T, files map[string]string) {
	t.Helper()
	for name, content := range files {
		check(t, os.MkdirAll(filepath.Dir(name), 0o755))
		check(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

// wantScores checks that the bot "a" took two coins a turn in each of the n matches of the run in "out".
func wantScores(t *testing.T, n int) {
	t.Helper()
	const want = 10
	all := entries(t, "out")
	for _, e := range all {
		for _, p := range e.Players {
			if p.Name == "a" && (p.Score != want || p.Status != "ok") || len(all) != n {
				t.Fatalf("match %s of %d: %+v, want %d with the score %v", e.ID, len(all), p, n, want)
			}
		}
	}
}

// compareArgs plays five turns a match, so a bot that takes n coins scores 5n.
func compareArgs(bot, games string, more ...string) []string {
	return append(words("compare toy --no-clock --replays none --out out --games "+games, "a="+bot, "house:idle"), more...)
}

func TestEveryMatchStartsFromTheSameFiles(t *testing.T) {
	// It saves late, when its next match may have begun.
	const learner = "def coins(): return int(open('w.json').read()) + len(os.listdir('seen'))\n" +
		"def end(): time.sleep(0.02); open('w.json', 'w').write('1'); open('seen/x', 'w')"
	for _, tc := range []struct {
		name, arg, jobs string
		reusable        bool
	}{
		{"a folder", ".", "2", false},
		{"a command", "python3 bot.py", "1", false},
		{"a reusable file", "bot.py", "2", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			inFolder(t, map[string]string{"bot.py": pythonBot(learner, tc.reusable), "w.json": "2"})
			check(t, os.Mkdir("seen", 0o755))
			for range 2 {
				output := bouttest.Run(t, toyGame, compareArgs(tc.arg, "6", "-j", tc.jobs)...)
				if wantScores(t, 6); strings.Count(output.Stderr, "bot a wrote seen/x, w.json") != 1 || read(t, "w.json") != "2" {
					t.Errorf("w.json holds %q, after %v", read(t, "w.json"), output)
				}
				check(t, os.RemoveAll("out"))
			}
		})
	}
}

func TestAReusableBotThatWritesNothingStartsOnce(t *testing.T) {
	starts := filepath.Join(t.TempDir(), "starts")
	inFolder(t, map[string]string{"bot.py": pythonBot("open(r'"+starts+"', 'a').write('x')\ndef coins(): return 1", true)})
	mustRun(t, compareArgs("bot.py", "6", "-j", "1"))
	if got := read(t, starts); got != "x" {
		t.Errorf("it was started %d times", len(got))
	}
}

func TestARunResumesWithTheFilesThatItBeganWith(t *testing.T) {
	const script = "def coins(): return int(open('stats.json').read()) + os.path.exists('later.txt')"
	for _, arg := range []string{"d.py", "python3 d.py stats.json later.txt"} {
		t.Run(arg, func(t *testing.T) {
			inFolder(t, map[string]string{"d.py": pythonBot(script, true), "stats.json": "2", "notes.txt": ""})
			mustRun(t, compareArgs(arg, "2"))
			write(t, map[string]string{"later.txt": "", "entrants/e.py": ""})
			mustRun(t, compareArgs(arg, "4"))
			wantScores(t, 4)

			write(t, map[string]string{"stats.json": "3"})
			wantFailure(t, 1, compareArgs(arg, "6"), "bot a has changed (stats.json)")
			write(t, map[string]string{"stats.json": "2", "notes.txt": "edited"})
			wantFailure(t, 1, compareArgs(arg, "6"), "(notes.txt)", "--same-bot a")
			wantFailure(t, 2, compareArgs(arg, "6", "--same-bot", "b"), "--same-bot")
			mustRun(t, compareArgs(arg, "6", "--same-bot", "a"))
			mustRun(t, compareArgs(arg, "8"))
			wantScores(t, 8)

			write(t, map[string]string{"d.py": ""})
			wantFailure(t, 1, compareArgs(arg, "10", "--same-bot", "a"), "bot a has changed (d.py)")
		})
	}
}

func TestAnEntrantJoinsFromTheSameFolder(t *testing.T) {
	inFolder(t, map[string]string{"a.py": weighted, "w1.json": "2"})
	args := words("tournament toy --no-clock --out out a.py house:idle")
	mustRun(t, args)
	write(t, map[string]string{"b.py": pythonBot("def coins(): return 0", false)})
	mustRun(t, args, "b.py")
	wantScores(t, 6)
}

// The hashes are those that the release of run folder format 1 gave these bots.
func TestARunWithOnlyHashesResumes(t *testing.T) {
	files := map[string]string{
		"b/bot.py": weighted, "b/w1.json": "2", "b/vendor/x/a.log": "", "b/node_modules/m.js": "", "b/logs/a.log": "", "b/build/CMakeCache.txt": "",
		"one.py": pythonBot("def coins(): return 2", false), "two.py": pythonBot("from helper import coins", false), "helper.py": "def coins(): return 2",
	}
	for _, tc := range []struct {
		arg, hash string
		confirm   bool
	}{
		{"b", "bf811c96da34b9ed87a8539e8b96c3d7d1481743662789809270280a5acbc463", false},
		{"one.py", "28d1cf4607802478d1304dfa3c45346ba356fa84a89d7fa29fd9a1ba71801782", false},
		{"python3 one.py --fast", "761e6638e2a1a327e03d277fa009b4ede7dc762e81035791db591d6da0707367", false},
		{"two.py", "023fb6270051f951387bfb35db1247bad1a056dbce1f079dff4e2dcdebb1a441", true},
	} {
		t.Run(tc.arg, func(t *testing.T) {
			inFolder(t, files)
			mustRun(t, compareArgs(tc.arg, "2"))
			check(t, os.Remove("out/bot-files.json"))
			write(t, map[string]string{"out/run.json": regexp.MustCompile(`[0-9a-f]{64}`).ReplaceAllString(read(t, "out/run.json"), tc.hash)})
			if tc.confirm {
				wantFailure(t, 1, compareArgs(tc.arg, "4"), "bot a has changed, or the earlier release", "--same-bot a")
				mustRun(t, compareArgs(tc.arg, "4", "--same-bot", "a"))
			}
			mustRun(t, compareArgs(tc.arg, "4"))
			mustRun(t, compareArgs(tc.arg, "6"))
			if wantScores(t, 6); !tc.confirm && !strings.Contains(read(t, "out/run.json"), tc.hash) {
				t.Error("the bot's hash has changed")
			}
		})
	}
}

func TestAForfeitNamesWhatWasLeftOut(t *testing.T) {
	inFolder(t, map[string]string{"a.py": weighted, "w1.json": "2", "opening.book": ""})
	home, err := os.Getwd()
	check(t, err)
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, command := range []string{"play", "compare", "tournament --out out"} {
		output := bouttest.Run(t, toyGame, words(command+" toy --no-clock a.py house:idle")...)
		for _, want := range []string{"a.py is taken alone, since it lies in a home folder", "left out: w1.json, opening.book", "the command was `python3 a.py`"} {
			if !strings.Contains(output.Stdout+output.Stderr, want) {
				t.Errorf("%s: want %q in %v", command, want, output)
			}
		}
	}
}
