package batch_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const field = "a=house:random b=house:greedy c=house:random d=house:idle e=house:random "

func TestAResumedRunTakesItsSeedAndPlaysNothingTwice(t *testing.T) {
	for _, command := range []string{"tournament toy " + field, "compare toy house:random house:greedy --games 6"} {
		dir := t.TempDir()
		args := words(command, "--json", "--out", dir)
		first, log := mustRun(t, args), read(t, dir, "matches.jsonl")
		if again := mustRun(t, args); again != first || read(t, dir, "matches.jsonl") != log {
			t.Errorf("%s gave\n%s and then\n%s", command, first, again)
		}
	}
}

func TestALogCutAnywhereIsResumed(t *testing.T) {
	dir := t.TempDir()
	args := words("tournament toy "+field+"--format double-elimination --json --replays none --out", dir)
	want, wantMatches, log := mustRun(t, args, "--seed", "3"), outcomes(t, dir), read(t, dir, "matches.jsonl")
	line := strings.Index(log, "\n")
	// Think times vary the lines' lengths, so half of the log may end anywhere, even between two lines.
	midLine := strings.LastIndex(log[:len(log)/2], "\n") + line/2
	for _, cut := range []string{
		"", log[:1], log[:line], log[:line+1], log[:midLine], log[:len(log)-1], log[:midLine] + "\n",
		log[:line+1] + "\x00\x00\x00", "\uFEFF" + strings.ReplaceAll(log, "\n", "\r\n"),
	} {
		check(t, os.WriteFile(filepath.Join(dir, "matches.jsonl"), []byte(cut), 0o644))
		got := mustRun(t, args)
		if got != want || cut != "" && cut[0] == '{' && !slices.Equal(outcomes(t, dir), wantMatches) {
			t.Errorf("after a cut to %d bytes:\n%s want\n%s", len(cut), got, want)
		}
	}
}

func TestADamagedFolderIsRefusedAndLeftAlone(t *testing.T) {
	for _, tc := range []struct {
		file string
		edit func(string) string
		want string
	}{
		{"matches.jsonl", func(log string) string { return "{]\n" + log }, "line 1: it is not the result of a match"},
		{"matches.jsonl", func(log string) string { return log + log }, "already has a result"},
		{"matches.jsonl", func(log string) string { return log[strings.Index(log, "\n")+1:] }, "lacks one that leads to it"},
		{"run.json", func(string) string { return "[" }, "run.json is damaged"},
		{"run.json", func(s string) string { return strings.Replace(s, `"formatVersion": 1`, `"formatVersion": 3`, 1) }, "upgrade bout"},
	} {
		dir := t.TempDir()
		args := words("tournament toy "+field+"--format swiss --replays none --out", dir)
		mustRun(t, args)
		damaged := tc.edit(read(t, dir, tc.file))
		check(t, os.WriteFile(filepath.Join(dir, tc.file), []byte(damaged), 0o644))
		if wantFailure(t, 1, args, tc.want); read(t, dir, tc.file) != damaged {
			t.Errorf("%s was changed", tc.file)
		}
	}
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "report.html"), []byte("my thesis"), 0o644))
	wantFailure(t, 1, words("tournament toy "+field+"--out", dir), "already has a report.html")
}

func TestAChangedRunIsRefusedByName(t *testing.T) {
	dir, ann := t.TempDir(), folderBot(t, "ann")
	run := func(text string) []string {
		return words("tournament toy --seed 1 --replays none "+text, ann, "--out", dir)
	}
	const same = "--format swiss a=house:idle b=house:greedy "
	mustRun(t, run(same))
	log := read(t, dir, "matches.jsonl")
	for text, want := range map[string]string{
		same + "--seed 2":                              "the seed was 1, and is now 2",
		same + "--set turns=7":                         "rules.turns was 5, and is now 7",
		same + "--preset original":                     "the preset was standard, and is now original",
		same + "--step-time 2s":                        "step time was 1s, and is now 2s",
		same + "--games 4":                             "--games was 2, and is now 4",
		same + "--rounds 1":                            "--rounds was 2, and is now 1",
		same + "c=house:idle":                          "bot c is new",
		"a=house:idle b=house:greedy":                  "--format was swiss, and is now round-robin",
		"--format swiss a=house:idle":                  "bot b is missing",
		"--format swiss a=house:idle b=house:random":   "bot b has changed",
		"--format swiss b=house:greedy a=house:idle  ": "another order",
	} {
		wantFailure(t, 1, run(text), want)
	}
	wantFailure(t, 1, words("compare toy house:idle house:idle --out", dir), "the command was bout tournament")
	check(t, os.WriteFile(filepath.Join(ann, "coins"), []byte("3"), 0o644))
	wantFailure(t, 1, run(same), "bot ann has changed")
	check(t, os.WriteFile(filepath.Join(ann, "coins"), []byte("2"), 0o644))
	if mustRun(t, run(same)); read(t, dir, "matches.jsonl") != log {
		t.Error("the results were changed")
	}
}

func TestARunInsideABotsFolderIsNoChangeToTheBot(t *testing.T) {
	ann := folderBot(t, "ann")
	args := words("tournament toy house:idle", ann, "--out", filepath.Join(ann, "runs", "1"))
	mustRun(t, args)
	mustRun(t, args)
}

func TestARunsOwnFolderIsNotAnEntrant(t *testing.T) {
	dir := t.TempDir()
	args := words("tournament toy --json --keep-going house:idle house:greedy --out", dir)
	if first, again := mustRun(t, args), mustRun(t, args, dir+"/"); again != first {
		t.Errorf("first:\n%s and with the folder, as * would add it:\n%s", first, again)
	}
}

func TestAFinishedRoundRobinGainsBotsAndSeeds(t *testing.T) {
	dir, fresh := t.TempDir(), t.TempDir()
	mustRun(t, words("tournament toy --seed 1 "+field+"--out", dir))
	before := read(t, dir, "matches.jsonl")
	mustRun(t, words("tournament toy f=house:greedy "+field+"--out", dir))
	added, kept := strings.CutPrefix(read(t, dir, "matches.jsonl"), before)
	if !kept || strings.Count(added, "\n") != 10 || strings.Count(added, `"name":"f"`) != 10 {
		t.Errorf("the newcomer's run added:\n%s", added)
	}
	args := words("tournament toy --seed 1 --json --games 4 f=house:greedy " + field + "--out")
	if got, want := mustRun(t, args, dir), mustRun(t, args, fresh); got != want {
		t.Errorf("grown:\n%s afresh:\n%s", got, want)
	}
}

func TestAComparisonCanBeLengthened(t *testing.T) {
	dir, fresh := t.TempDir(), t.TempDir()
	args := words("compare toy --seed 1 --replays none house:random house:greedy --games")
	mustRun(t, args, "5", "--out", dir)
	mustRun(t, args, "12", "--out", dir)
	mustRun(t, args, "12", "--out", fresh)
	if got, want := outcomes(t, dir), outcomes(t, fresh); !slices.Equal(got, want) || len(got) != 12 {
		t.Errorf("got %q, want %q", got, want)
	}
	if s := decode[compare.Summary](t, mustRun(t, args, "4", "--json", "--out", dir)); s.Games != 4 {
		t.Errorf("--games 4 counted %d matches", s.Games)
	}
}

func TestBotsThatDoNotBuildOrThatCrash(t *testing.T) {
	dir := t.TempDir()
	broken := manifestBot(t, "broken", map[string][]string{"build": testbot.Argv("fail"), "run": {"./bot"}})
	unreadable := manifestBot(t, "unreadable", nil)
	args := words("tournament toy --json --against house:idle house:greedy", broken, unreadable, "crash="+testbot.Bot("crash"), "--out", dir)
	wantFailure(t, 1, args, "bot broken: the build failed", "line 3: oops", "bot unreadable: ", "--keep-going")
	if _, err := os.Stat(filepath.Join(dir, "matches.jsonl")); err == nil {
		t.Error("the run was begun")
	}
	args = append(args, "--keep-going", "--replays", "faults")
	s := decode[report.Summary](t, mustRun(t, args))
	for _, b := range s.Standings[1:] {
		if b.Losses != 2 || b.Forfeits != 2 || len(s.Standings) != 4 {
			t.Errorf("%+v, want two losses by forfeit", b)
		}
	}
	for _, e := range entries(t, dir) {
		if clean := e.Players[0].Status == match.OK && e.Players[1].Status == match.OK; clean != (e.Replay == "") {
			t.Errorf("match %s has the replay %q", e.ID, e.Replay)
		}
	}
	mustRun(t, args)
	wantFailure(t, 2, append(args, "no-such-bot"), "no such file")
}
