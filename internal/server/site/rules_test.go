package site

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/engine"
)

func TestRulesInForceKeepTheMapSecret(t *testing.T) {
	t.Parallel()
	f, dir := &fixture{t: t}, t.TempDir()
	games := engine.Games{engine.New(dungeon.Def(), house.Bots(), nil)}
	f.ok(os.WriteFile(filepath.Join(dir, "contest.toml"), []byte("map = \"crypt\"\n[rules]\nstartingGold = 4321\n"), 0o600))
	c := must(contest.Open(bg, contest.Options{Dir: dir, Games: games, Game: "dungeon"}))
	t.Cleanup(func() { f.ok(c.Close()) })
	f.site = must(New(Config{Contest: c, Games: games}))
	answer := f.ask("", "GET /rules", form{})
	f.expect(answer, 200, "<code>startingGold</code> <span class=\"chip gold\">not standard</span>\n<td><code>4321</code>", `href="#rule-constants"`)
	if _, inForce, _ := strings.Cut(answer.Body.String(), `id="rules_in_force"`); strings.Contains(inForce, "<code>map</code>") {
		t.Errorf("the rules in force show the map, which bots never see:\n%s", inForce)
	}
}

func TestRulebook(t *testing.T) {
	var p rulesPage
	if err := p.setBook([]byte("# Toy\n\n## The `pot`\n\n| a |\n| -: |\n| 1 |\n\n" + markup + "\n")); err != nil {
		t.Fatal(err)
	}
	if book := string(p.Book); !strings.Contains(book, `<td align="right">1`) || !strings.Contains(book, `id="the-pot"`) || strings.Contains(book, "<img") {
		t.Errorf("the rulebook is\n%s", book)
	}
	if want := []heading{{"the-pot", "The pot"}}; !slices.Equal(p.Contents, want) {
		t.Errorf("contents = %v, want %v", p.Contents, want)
	}
}

func TestARulebookLinksOnlyToWhatTheSiteCanReach(t *testing.T) {
	var p rulesPage
	if err := p.setBook([]byte("[the `best` bot](champion.md#plan), [pot](#pot), [board](/leaderboard), [home](https://example.org)")); err != nil {
		t.Fatal(err)
	}
	const want = `<p>the <code>best</code> bot, <a href="#pot">pot</a>, <a href="/leaderboard">board</a>, <a href="https://example.org">home</a></p>`
	if got := strings.TrimSpace(string(p.Book)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
