package referee_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/sandbox"
)

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestARunResumesWithOtherCodeOnlyOnTheUsersWord(t *testing.T) {
	t.Parallel()
	dir := newRace(t)
	files := []string{"rulebook.md", "renderer.js", "mybot/bout.toml", "mybot/bot.py", ".notes", "rules.py"}
	for _, name := range files {
		put(t, dir, name, "# one")
	}
	compare := []string{"compare", dir, "house:one", "house:two", "--preset", "short", "-j", "1", "--out", filepath.Join(dir, "run"), "--json", "--games"}
	mustRun(t, append(compare, "2")...)
	for _, name := range files[:len(files)-1] {
		put(t, dir, name, "# two")
	}
	contains(t, mustRun(t, append(compare, "4")...), `"games":4`)

	put(t, dir, "rules.py", "# two")
	for range 2 {
		out := run(t, append(compare, "6")...)
		if contains(t, out.Stderr, "the game race has changed (rules.py)", "--same-game"); out.Status != 1 {
			t.Fatal(out)
		}
	}
	contains(t, mustRun(t, append(compare, "6", "--same-game")...), `"games":6`)
	contains(t, mustRun(t, append(compare, "8")...), `"games":8`)
}

func TestNoEditReachesTheRefereesOfAFrozenGame(t *testing.T) {
	t.Parallel()
	dir := newRace(t, "REFEREE", `["run", "../beside"]`)
	// A referee that is compiled is often ignored by git, and must still be there.
	put(t, dir, ".gitignore", "table.csv")
	put(t, dir, "table.csv", "before")
	var table, beside string
	g := must(config.OpenGame(dir, referee.Options{Command: func(argv []string, runIn, _ string) (sandbox.Command, error) {
		table, beside = string(must(os.ReadFile(filepath.Join(runIn, "table.csv")))), argv[1]
		return sandbox.Command{}, os.ErrNotExist
	}}))
	defer g.Close()
	defer must(bot.FreezeGame(t.Context(), g)).Entry.Close()
	put(t, dir, "table.csv", "after")
	_ = g.Check()
	if table != "before" || beside != filepath.Join(filepath.Dir(dir), "beside") {
		t.Errorf("the referee would have read %q, and been given %s", table, beside)
	}
}

func TestOnlyMatchesUnderWayKeepARefereeOfAnEarlierSetting(t *testing.T) {
	t.Parallel()
	dir, setting := newRace(t), "old"
	options := bot.LocalReferee(t.Context(), nil)
	options.Setting = func() string { return setting }
	g := must(config.OpenGame(dir, options))
	defer g.Close()
	rules := must(g.Rules(""))
	begin := func() { must(rules.NewState(2, 1)).Close() }
	underWay := must(rules.NewState(2, 1))
	begin()

	setting = "new"
	begin()
	must(underWay.Step(false))
	underWay.Close()
	begin()
	all := transcripts(dir)
	var twice int
	for _, sent := range all {
		twice += strings.Count(sent, `"type":"new"`) / 2
	}
	if len(all) != 3 || twice != 1 {
		t.Errorf("two referees should have had a match each, and a third both later ones: %q", all)
	}
}

func TestCheckingAContestsSettingsNeedsOneReferee(t *testing.T) {
	t.Parallel()
	dir := newRace(t)
	put(t, dir, "contest.toml", "[[finals]]\npreset = \"short\"\n")
	if _, _, err := settings.Load(filepath.Join(dir, "contest.toml"), engine.Games{open(t, dir).Game}, "race"); err != nil {
		t.Fatal(err)
	}
	if started := len(transcripts(dir)); started != 1 {
		t.Errorf("%d referees were started", started)
	}
}
