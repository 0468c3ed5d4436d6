package site

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/tournament"
)

func TestRegisterByInvitation(t *testing.T) {
	t.Parallel()
	f := start(t, "registration = \"invite\"\ninvite_code = \"sesame\"\n")
	for _, page := range []string{"GET /", "GET /register"} {
		if body := f.ask("", page, form{}).Body.String(); strings.Contains(body, "sesame") || !strings.Contains(body, "invite") {
			t.Errorf("%s must ask for the invite code, and not give it away:\n%s", page, body)
		}
	}
	f.expect(f.ask("", "POST /register", fields("team=zo%C3%AB&invite=wrong")), 403, "not the invite code", `value="zoë"`)
	f.expect(f.ask("", "POST /register", fields("team="+strings.Repeat("x", maxForm))), 413, "too large")
	f.tokens["stale"] = "bout_reset-long-ago"
	f.expect(f.ask("stale", "GET /", form{}), 200, "Log in")

	answer := f.ask("", "POST /register", fields("team=zo%C3%AB&invite=sesame"))
	cookie := must(http.ParseSetCookie(answer.Header().Get("Set-Cookie")))
	token := shownToken(answer)
	f.expect(answer, 200, "--token "+token, `href="/teams/zo%C3%AB"`)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure || answer.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("the session is sent with %v", answer.Header())
	}
	f.tokens["zoë"] = token
	f.expect(f.ask("zoë", "GET /teams/zo%C3%AB", form{}), 200, "Upload a new version")
	if gone := must(http.ParseSetCookie(f.ask("zoë", "POST /logout", form{}).Header().Get("Set-Cookie"))); gone.MaxAge >= 0 {
		t.Errorf("logging out sets %v", gone)
	}

	f.config.Secure = true
	f.site = must(New(f.config))
	f.expect(f.ask("", "GET /", form{}), 200, "--server https://contest.test --invite CODE")
	if secure := must(http.ParseSetCookie(f.ask("", "POST /login", fields("token="+token)).Header().Get("Set-Cookie"))); !secure.Secure {
		t.Errorf("under HTTPS, logging in sets %v", secure)
	}
}

func TestBadUploadsAreRefused(t *testing.T) {
	t.Parallel()
	f := start(t, "[limits]\nupload = \"4KiB\"\n")
	f.team("alice")
	whole := uploadOf(takerBot(1, "alice"))
	f.expect(f.ask("alice", "POST /versions", uploadOf([]byte("print(1)"))), 422, "not a .zip")
	f.expect(f.ask("alice", "POST /versions", uploadOf([]byte(strings.Repeat("PK", 2049)))), 413, "4 KiB")
	f.expect(f.ask("alice", "POST /versions", uploadOf([]byte(strings.Repeat("PK", 50_000)))), 413, "4 KiB")
	f.expect(f.ask("alice", "POST /versions", form{whole.contentType, whole.body[:len(whole.body)-100]}), 422, "cut short")
	f.expect(f.ask("alice", "POST /versions", fields("bot=x")), 422, "nothing was saved")
	if to := f.ask("alice", "POST /versions", whole).Header().Get("Location"); to != "/teams/alice/versions/1" {
		t.Errorf("the first sound upload leads to %q", to)
	}
	f.expect(f.ask("alice", "GET /teams/alice/versions/1", form{}), 200, "from-the-form")
}

func TestLeaderboardIsSentWhenItChanges(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	tag := f.ask("", "GET /leaderboard", form{}).Header().Get("ETag")
	f.expect(f.ask("", "GET /leaderboard", form{}, "If-None-Match", tag), 304)
	f.team("alice")
	f.expect(f.ask("", "GET /leaderboard", form{}, "If-None-Match", tag), 200, "alice", "no bot yet")
}

func TestMatchesArePaged(t *testing.T) {
	t.Parallel()
	f := start(t, "[limits]\npending_challenges = 100\n")
	f.team("alice", takerBot(1, "alice"))
	const total = api.DefaultPage + 2
	for range total {
		must(f.Matches.Challenge(bg, f.caller("alice"), f.Info().House[0]))
	}
	f.until("the challenges are played", func() bool {
		return must(f.Scheduler.Counts(bg, f.caller("admin"))).Matches[api.ChallengeMatch][api.Done] == total
	})
	first := f.ask("", "GET /matches?team=alice", form{}).Body.String()
	older := regexp.MustCompile(`rel="next" href="(.*?)"`).FindStringSubmatch(first)
	if older == nil {
		t.Fatalf("there is no link to older matches:\n%s", first)
	}
	second := f.ask("", "GET "+html.UnescapeString(older[1]), form{})
	f.expect(second, 200, `value="alice"`, "Newest")
	links := regexp.MustCompile(`/matches/\d+/result`).FindAllString(first+second.Body.String(), -1)
	if slices.Sort(links); len(links) != total || len(slices.Compact(links)) != total {
		t.Errorf("two pages list %d matches, want %d different ones", len(links), total)
	}
}

func TestEveryFormatOfFinals(t *testing.T) {
	t.Parallel()
	var stages strings.Builder
	for _, format := range []tournament.Format{tournament.RoundRobin, tournament.Swiss, tournament.DoubleElimination} {
		_, _ = fmt.Fprintf(&stages, "[[finals]]\nformat = %q\ngames = 2\n", format)
	}
	f := start(t, stages.String())
	must(f.Scheduler.SetPaused(bg, f.caller("admin"), api.LadderActivity, "", true))
	for i, name := range []string{"alice", "bob", "carol"} {
		f.team(name, takerBot(1+i, name))
	}
	f.expect(f.ask("", "GET /finals", form{}), 200, "have not started")
	f.playFinals()
	if body := f.ask("", "GET /finals", form{}).Body.String(); strings.Contains(body, "Champion") || strings.Contains(body, "/matches/") {
		t.Errorf("results show before they are revealed:\n%s", body)
	}
	must(f.Finals.Reveal(bg, f.caller("admin"), "", true))
	f.expect(f.ask("", "GET /finals", form{}), 200, `Champion</span><a href="/teams/carol">`, "Losers&#39; bracket", `class="pairings"`, "bye")
	f.expect(f.ask("", "GET /workers", form{}), 200, "<dd>10 min</dd>")
	f.ok(f.Teams.Disqualify(bg, f.caller("admin"), "carol", ""))
	f.expect(f.ask("", "GET /finals", form{}), 200, `Champion</span><a href="/teams/bob">`, ">disqualified</span>", ">DQ</abbr>")
}

func TestChartBreaksBetweenEpochs(t *testing.T) {
	var history []api.RatingPoint
	for i, elo := range []float64{1400, 1600, 1500} {
		history = append(history, api.RatingPoint{At: time.Unix(int64(i), 0), Epoch: 1 + i/2, Rating: api.Rating{Elo: elo, Low: elo - 9, High: elo + 9}})
	}
	// A tenth of the height is left free above the highest rating, and below the lowest.
	if got, want := newChart(history).Line, "M0 9000 5000 1000 M10000 5000 "; got != want {
		t.Errorf("line = %q, want %q", got, want)
	}
}

// BenchmarkLeaderboard is the slowest answer for a thousand rated teams: the first after a change, packed.
func BenchmarkLeaderboard(b *testing.B) {
	f := start(b, "")
	s := &site{Config: f.config, templates: must(parseTemplates(strings.Clone))}
	standings := make([]api.Standing, 1000)
	for i := range standings {
		elo := 2000 - 0.9*float64(i)
		standings[i] = api.Standing{
			Rank: i + 1, Name: fmt.Sprint("team-", i*7919), Version: 1, Active: 1, Played: 400, Wins: i % 400, Losses: 400 - i%400,
			Rating: api.Rating{Elo: elo, Low: elo - 30, High: elo + 30},
		}
	}
	f.site = s.handle(func(v *visit) error {
		return s.showBoard(v, &api.Leaderboard{Standings: standings})
	})
	for b.Loop() {
		f.expect(f.ask("", "GET /leaderboard", form{}, "Accept-Encoding", "gzip"), 200)
	}
}
