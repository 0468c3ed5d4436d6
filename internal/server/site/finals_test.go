package site

import (
	"regexp"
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
