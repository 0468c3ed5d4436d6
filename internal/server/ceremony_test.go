package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/chromium"
	"github.com/bout-arena/bout/internal/testutil/toy"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// Each round has a secret map of its own, and only those are long enough to earn the achievement.
// The cup is presented, and the duel has to stay hidden throughout.
const ceremonySettings = `rules = { turns = 1 }
[ladder]
matches = 2
[[tournament]]
name = "duel"
stages = [{ entrants = 2, map = "map-dungeon.txt" }]
[[tournament]]
name = "cup"
stages = [{ games = 2, maps = ["secret/*.txt"] }]
`

const cupQuery = "?tournament=cup"

// ceremonyTeams gives the coins that each takes, by its short name: its display name ends in "!". Equals go through every tie-break.
var ceremonyTeams = map[string]string{"ann": "3", "bob": "2", "cyd": "1", "dee": "1", "eve": "1", "fay": "1"}

// playedFinals returns a server whose finals are played and hidden, and a team's token.
func playedFinals(t *testing.T) (r *running, config server.Config, token string) {
	def := toy.Def()
	def.Map = func(rules *toy.Rules, text string) error { return json.Unmarshal([]byte(text), &rules.Turns) }
	config = server.Config{Games: engine.Games{engine.New(def, toy.House(), nil)}, Dir: t.TempDir(), Workers: 2}
	for _, name := range []string{"map-alcove", "map-bastion", "map-cellar"} {
		write(t, filepath.Join(config.Dir, "secret", name+".txt"), fmt.Sprint(len(name)*10))
	}
	write(t, filepath.Join(config.Dir, "map-dungeon.txt"), "20")
	r = serve(t, ceremonySettings, config)
	for team, coins := range ceremonyTeams {
		signup := fmt.Sprintf(`{"team":%q,"member":"Member of %[1]s","email":"%[1]s@mail.example"}`, team+"!")
		token = parse[api.Credentials](t, r.must("", "POST /api/v1/teams", signup)).Token
		r.must(token, "POST /api/v1/me/versions", signerBot(team, coins))
	}
	token = r.register("gus")
	r.must(r.admin, "POST /api/v1/admin/finals/start"+cupQuery, "")
	r.must(r.admin, "POST /api/v1/admin/finals/start?tournament=duel", "")
	eventually(t, "the finals", func() bool {
		return parse[api.Info](t, r.must(r.admin, "GET /api/v1/contest", "")).Finals == api.FinalsPlayed
	})
	r.must(r.admin, "POST /api/v1/admin/pause", "")
	config.Listen = strings.TrimPrefix(r.URL, "http://")
	return r, config, token
}

// outsider checks what the public routes give against what the hall's screen has shown.
type outsider struct {
	*running
	token   string
	matches []api.Match
	// told holds the pairings whose results the hall has seen, and seen all the text that it has.
	told map[string]bool
	seen string
	// served holds the public pairings whose replay has been fetched.
	served map[string]bool
}

// pairingOf takes short names and display names alike.
func pairingOf(names []string) string {
	return strings.ReplaceAll(strings.Join(slices.Sorted(slices.Values(names)), " "), "!", "")
}

// look notes what is on the hall's screen.
func (o *outsider) look(hall *chromium.Page) {
	o.seen += chromium.Value[string](hall, `document.body.innerText`)
	for _, names := range chromium.Value[[][]string](hall, `[...document.querySelectorAll(".box:has(strong), .line-up.told")]
		.map((box) => [...box.querySelectorAll(".name")].map((name) => name.textContent))`) {
		o.told[pairingOf(names)] = true
	}
}

func (o *outsider) check(step string) {
	var public []api.MatchID
	secrets, earned, maps := []string{"Member of", "@mail.example"}, false, map[string]bool{}
	tried := map[string]bool{}
	for _, m := range o.matches {
		told, want := m.Tournament == "cup" && o.told[pairingOf(m.Names())], http.StatusNotFound
		if maps[m.Map] = maps[m.Map] || told || strings.Contains(o.seen, m.Map); told {
			public, want = append(public, m.ID), http.StatusOK
			earned = earned || len(m.Players[0].Achievements)+len(m.Players[1].Achievements) > 0
		} else {
			secrets = append(secrets, m.ID.String())
		}
		// Each match is asked for by one route, and each pairing by all. Only refusals are cheap enough to repeat.
		paths := []string{"/api/v1/matches/%d", "/api/v1/matches/%d/replay", "/matches/%d", "/matches/%d?frames", "/matches/%d?download", "/matches/%d/result"}
		if pairing := m.Tournament + pairingOf(m.Names()); tried[pairing] || o.served[pairing] {
			paths = paths[:1]
		} else {
			tried[pairing], o.served[pairing] = true, told
		}
		for _, path := range paths {
			if got := o.call("", "GET "+fmt.Sprintf(path, m.ID), "").status; got != want {
				o.t.Errorf("%s: %s of %v gives %d, want %d", step, path, m.Names(), got, want)
			}
		}
	}
	for name, known := range maps {
		if !known {
			secrets = append(secrets, name)
		}
	}
	o.checkPages(step, secrets)
	o.checkCounts(step, public)
	o.checkBracket(step)
	o.checkScene(step)
	if got := strings.Contains(o.must("", "GET /api/v1/awards", ""), `"team"`); got != earned {
		o.t.Errorf("%s: the awards have a winner: %t", step, got)
	}
	for team := range ceremonyTeams {
		for _, a := range parse[api.Profile](o.t, o.must("", "GET /api/v1/teams/"+team, "")).Achievements {
			if a.Earned && !slices.Contains(public, a.Match) {
				o.t.Errorf("%s: %s has an achievement from match %d", step, team, a.Match)
			}
		}
	}
}

func (o *outsider) checkPages(step string, secrets []string) {
	paths := []string{
		"/", "/rules", "/leaderboard", "/finals", "/matches", "/matches?kind=final&hidden", "/workers", "/metrics",
		"/api/v1/contest", "/api/v1/leaderboard", "/api/v1/awards", "/api/v1/matches?kind=final", "/api/v1/capacity",
	}
	for _, path := range []string{
		"/finals?", "/finals?hidden&", "/api/v1/finals?", "/ceremony?scene&", "/ceremony?scene=9.0.0.0&",
		"/ceremony/watch?scene=9.0.0.0&", "/ceremony/watch?scene=1.1.1.1000000000&",
	} {
		paths = append(paths, path+"tournament=cup", path+"tournament=duel")
	}
	// One is in every round, and the other has tie-breaks.
	for _, team := range []string{"ann", "fay"} {
		paths = append(paths, "/teams/"+team, "/api/v1/teams/"+team, "/api/v1/matches?team="+team)
	}
	for _, path := range paths {
		body := o.must("", "GET "+path, "") + o.must(o.token, "GET "+path, "")
		for _, secret := range secrets {
			if strings.Contains(body, secret) {
				o.t.Errorf("%s: %s has %q", step, path, secret)
			}
		}
	}
}

func (o *outsider) checkCounts(step string, public []api.MatchID) {
	var listed []api.MatchID
	for _, m := range parse[api.MatchPage](o.t, o.must("", "GET /api/v1/matches?kind=final&limit=100", "")).Matches {
		listed = append(listed, m.ID)
	}
	if !slices.Equal(listed, public) {
		o.t.Errorf("%s: the list has %v, and the hall knows %v", step, listed, public)
	}
	counted := "0"
	if found := regexp.MustCompile(`bout_matches\{kind="final",state="done"\} (\d+)`).FindStringSubmatch(o.must("", "GET /metrics", "")); found != nil {
		counted = found[1]
	}
	if counted != fmt.Sprint(len(public)) {
		o.t.Errorf("%s: the metrics count %s matches, and the hall knows %d", step, counted, len(public))
	}
	if got := parse[api.Finals](o.t, o.must("", "GET /api/v1/finals"+cupQuery, "")).Stages[0].Matches; got != len(public) {
		o.t.Errorf("%s: the stage counts %d matches, and the hall knows %d", step, got, len(public))
	}
}

// checkScene wants no result in the scenes that the public can fetch, unless the hall has had it.
func (o *outsider) checkScene(step string) {
	for _, path := range []string{"/ceremony?scene&", "/ceremony/watch?scene=9.0.0.0&", "/ceremony/watch?scene=1.3.1.1000000000&"} {
		view := parse[ceremony.View](o.t, o.must("", "GET "+path+"tournament=cup", ""))
		boxes := view.Pairings
		if view.Pairing != nil {
			boxes = append(boxes, *view.Pairing)
		}
		for _, column := range view.Bracket {
			boxes = append(boxes, column.Boxes...)
		}
		for _, box := range boxes {
			a, b := box.Sides[0], box.Sides[1]
			if (a.Through || b.Through || a.Points+b.Points != "") && !o.told[pairingOf([]string{a.Name, b.Name})] {
				o.t.Errorf("%s: %s has %+v", step, path, box)
			}
		}
	}
	if duel := parse[ceremony.View](o.t, o.must("", "GET /ceremony?scene&tournament=duel", "")); duel.Kind != ceremony.Opening {
		o.t.Errorf("%s: the duel's ceremony has moved to %s", step, duel.Kind)
	}
}

// checkBracket wants each team in a later round to have got there by a bye, or by a result that the hall knows.
func (o *outsider) checkBracket(step string) {
	finals := parse[api.Finals](o.t, o.must("", "GET /api/v1/finals"+cupQuery, ""))
	var through []string
	for i, round := range finals.Stages[0].Rounds {
		before := through
		through = nil
		for _, p := range round.Pairings {
			a, b := p.Sides[0], p.Sides[1]
			if known := a.Bye || b.Bye || o.told[pairingOf([]string{a.Name, b.Name})]; p.Decided != known || !known && a.Points+b.Points > 0 {
				o.t.Errorf("%s: the public has %+v, which the hall knows: %t", step, p, known)
			}
			for _, side := range p.Sides {
				if i > 0 && side.Name != "" && !slices.Contains(before, side.Name) {
					o.t.Errorf("%s: %s is in round %d early", step, side.Name, round.Number)
				}
			}
			through = append(through, p.Winner)
		}
	}
	if finals.Winner != through[0] || (finals.Phase == api.FinalsRevealed) != (through[0] != "") {
		o.t.Errorf("%s: the winner is %q in the phase %s, and the final's is %q", step, finals.Winner, finals.Phase, through[0])
	}
}

func TestAVisitorKnowsNoMoreThanTheHall(t *testing.T) {
	t.Parallel()
	projector, pocket := chromium.ForTest(t), chromium.ForTest(t)
	r, config, token := playedFinals(t)
	visitor := &outsider{running: r, token: token, told: map[string]bool{}, served: map[string]bool{}}
	visitor.matches = parse[api.MatchPage](t, r.must(r.admin, "GET /api/v1/matches?kind=final&limit=100", "")).Matches
	phone, hall := pocket.Open(t, r.URL+"/ceremony", 375, 800), projector.Open(t, r.URL+"/login", 1280, 720)
	phone.Click(`a[href="/ceremony?tournament=cup"]`) // The short address leads to the list.
	hall.Do(chromedp.SendKeys(chromedp.CSS("#token"), r.admin))
	hall.Click("main button")
	hall.Wait(`location.pathname !== "/login"`)

	const cue, kind = `document.querySelector("#scene").dataset.cue`, `document.querySelector("#scene").dataset.kind`
	open := func(query string) {
		hall.Go(r.URL + "/ceremony/hall" + cupQuery + query)
		hall.Wait(`document.querySelector("#scene > :is(h1, section, iframe)")`)
	}
	press := func(key string) {
		from := chromium.Value[string](hall, cue)
		hall.Do(chromedp.KeyEvent(key))
		hall.Wait(fmt.Sprintf("%s !== %q", cue, from))
	}

	// The first of the first round's pairings is left for the round's results, and so are both semi-finals.
	open("&programme")
	hall.WaitText("#scene > .muted", "5 picked")
	for i, unpicked := range []int{0, 1, 1} {
		chromium.Value[bool](hall, fmt.Sprintf(`!document.querySelectorAll("article input:checked")[%d].click()`, unpicked))
		hall.WaitText("#scene > .muted", fmt.Sprint(4-i, " picked"))
	}
	open("&rehearse#1.3.1.1000000000")
	hall.WaitText(".team.through", "ann")
	press(" ")
	hall.WaitText(".step-1", "Member of ann")
	visitor.check("after a rehearsal")

	open("")
	hall.WaitText(".follow", config.Listen+"/ceremony")
	var kinds []string
	for step := 0; ; step++ {
		at, now := chromium.Value[string](hall, cue), chromium.Value[string](hall, kind)
		kinds = append(kinds, now)
		switch now {
		case "intro":
			hall.WaitText(".members", "Member of")
		case "play":
			hall.Wait(`document.querySelector("iframe").contentWindow.viewer?.playback.playing`)
			hall.Wait(`document.querySelector("iframe").contentDocument.querySelector("#scoreboard .name").textContent.endsWith("!")`)
			hall.Do(chromedp.KeyEvent(kb.PageDown))
			hall.Wait(`document.querySelector("iframe").contentDocument.querySelector("#closing").checkVisibility()`)
		}
		visitor.look(hall)
		visitor.check(now + " " + at)
		// The phone finds the first move by itself, and is spared the wait after that.
		if step > 1 {
			chromium.Value[bool](phone, `dispatchEvent(new Event("visibilitychange"))`)
		}
		phone.Wait(fmt.Sprintf("%s === %q", cue, at))
		if chromium.Value[bool](phone, `document.documentElement.scrollWidth > innerWidth || !!document.querySelector("iframe, .members")`) {
			t.Errorf("at %s the phone's page is too wide, or has the match or the members", at)
		}
		if now == "award" {
			break
		}
		if now == "results" && !slices.Contains(kinds[:step], now) {
			press(kb.PageUp)
			visitor.check("after going back")
			press(kb.ArrowRight)
			hall.Go("about:blank")
			r.stop()
			phone.WaitText("#trouble", "cannot be reached")
			visitor.running = serve(t, ceremonySettings, config)
			open("")
			hall.Wait(fmt.Sprintf("%s === %q", cue, at))
			phone.Wait(`document.querySelector("#trouble").hidden`)
			phone.WaitConsole("net::ERR_")
			visitor.check("after a restart")
		}
		press([]string{" ", kb.PageDown, kb.ArrowRight}[step%3])
	}
	const shown = " intro play result"
	if got, want := strings.Join(kinds, " "), "opening draw"+shown+" results draw results draw"+shown+" podium award"; got != want {
		t.Errorf("the scenes were %s, want %s", got, want)
	}
	phone.WaitText(".award", "Hoarder")

	// Whoever missed it gets each match before its result.
	phone.Go(r.URL + "/ceremony/watch" + cupQuery + "#1.3.1.0")
	phone.WaitText("h1", "Final")
	phone.Click("#on")
	phone.Wait(`document.querySelector("iframe")?.contentWindow.viewer?.settings.projector`)
	// Their requests would outlive the second server.
	hall.Go("about:blank")
	phone.Go("about:blank")
}
