package site

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
)

func TestTheFinalsPageLeadsWithTheStageInProgress(t *testing.T) {
	t.Parallel()
	f := start(t, "[[finals]]\nname = 'League'\nformat = 'round-robin'\n[[finals]]\nname = 'Cup'\nseats = 3\n")
	must(f.Scheduler.SetPaused(bg, f.caller("admin"), api.LadderActivity, "", true))
	for i, name := range []string{"alice", "bob", "carol"} {
		f.team(name, takerBot(1+i, name))
	}
	f.playFinals()
	for _, step := range []struct{ headings, shown string }{
		{"League Cup", "Its field is not known yet"},
		{"Cup League", `<small>1</small> <a href="/teams/carol">carol</a><td><td>2<td>2`},
		{"Cup Overall ranking League", "Final, place 3"},
	} {
		page := f.ask("", "GET /finals", form{})
		f.expect(page, 200, step.shown)
		var headings []string
		for _, h := range regexp.MustCompile(`<h2>(.*?)</h2>`).FindAllStringSubmatch(page.Body.String(), -1) {
			headings = append(headings, h[1])
		}
		if got := strings.Join(headings, " "); got != step.headings {
			t.Errorf("the page has %s, want %s", got, step.headings)
		}
		_, _ = f.Finals.Reveal(bg, f.caller("admin"), "", false) // The last has nothing left to reveal.
	}
}

func TestTheLatestRoundIsOfferedWithoutItsResult(t *testing.T) {
	t.Parallel()
	f := start(t, "[[finals]]\nname = 'Heats'\nformat = 'heats'\nseats = 3\nadvance = 2\n[[finals]]\nentrants = 3\nseats = 3\n")
	must(f.Scheduler.SetPaused(bg, f.caller("admin"), api.LadderActivity, "", true))
	for i, name := range []string{"alice", "bob", "carol", "dave"} {
		f.team(name, takerBot(1+i%3, name))
	}
	f.playFinals()
	f.lacks(f.ask("", "GET /finals", form{}), `class="latest"`)
	for i, name := range []string{"Heats · Round 1", "Final"} {
		must(f.Finals.Reveal(bg, f.caller("admin"), "", false))
		before, results, _ := strings.Cut(f.ask("", "GET /finals", form{}).Body.String(), `<div class="results">`)
		if !strings.Contains(before, "Latest: "+name+"<") || strings.Count(before, `href="/matches/`) != 1 ||
			regexp.MustCompile(`winner|Champion|goes on|rank`).MatchString(before) {
			t.Errorf("%s should have one link and no result:\n%s", name, before)
		}
		seeds := regexp.MustCompile(`<small>\d</small>`).FindAllString(before, -1)
		if len(seeds) != 3 || !slices.IsSorted(seeds) {
			t.Errorf("%s has the seeds %v, want three in order", name, seeds)
		}
		// Those that have only qualified get no medal. The winner has one in the stage, and one overall.
		if got := strings.Count(results, "rank-1"); got != 2*i {
			t.Errorf("%s has %d gold medals, want %d", name, got, 2*i)
		}
	}
	f.lacks(f.ask("admin", "GET /finals?hidden", form{}), `class="latest"`)
}
