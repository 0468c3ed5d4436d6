package site

import (
	"testing"

	"github.com/bout-arena/bout/internal/api"
)

func TestATeamIsToldOfItsExtension(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	f.team("alice")
	f.team("bob")
	f.ok(f.Teams.Extend(bg, f.caller("admin"), "alice", "24h"))
	f.expect(f.ask("alice", "GET /teams/alice", form{}), 200, "until 24h after")
	f.ok(f.Finals.Freeze(bg, f.caller("admin"), ""))
	own := f.ask("alice", "GET /teams/alice", form{})
	f.expect(own, 200, "count for the finals until <time")
	f.lacks(own, "have frozen")
	f.expect(f.ask("alice", "GET /", form{}), 200, "Your extended deadline")
	f.expect(f.ask("bob", "GET /", form{}), 200, "Entries froze")
	f.lacks(f.ask("bob", "GET /teams/alice", form{}), "extension")
}

func TestADivisionHasItsOwnLeaderboard(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	f.team("alice")
	f.team("bob")
	f.lacks(f.ask("anonymous", "GET /leaderboard", form{}), "Divisions")
	f.ok(f.Teams.Tag(bg, f.caller("admin"), "bob", api.Tagging{Add: []string{"Novice"}}))
	for _, who := range []string{"anonymous", "alice", "bob", "admin"} {
		division := f.ask(who, "GET /leaderboard?tag=NOVICE", form{})
		f.expect(division, 200, "Leaderboard: novice", `id="team-bob"`)
		f.lacks(division, `id="team-alice"`)
		f.expect(f.ask(who, "GET /leaderboard", form{}), 200, `href="/leaderboard?tag=novice"`, `id="team-alice"`)
		f.expect(f.ask(who, "GET /leaderboard?tag=open", form{}), 200, "No team is in this division")
		f.expect(f.ask(who, "GET /leaderboard?tag=%3Cb%3E", form{}), 422, "&lt;b&gt;")
	}
}

func TestATeamCountsDownToItsOwnDeadline(t *testing.T) {
	t.Parallel()
	f := start(t, "deadline = 2099-03-09T12:00:00Z\n[[tournament]]\nname = 'sprint'\ninclude = ['novice']\ndeadline = 2099-03-01T12:00:00Z\n[[tournament]]\nname = 'main'\n")
	for _, name := range []string{"novice", "late", "expert"} {
		f.team(name)
	}
	admin := f.caller("admin")
	for _, name := range []string{"novice", "late"} {
		f.ok(f.Teams.Tag(bg, admin, name, api.Tagging{Add: []string{"novice"}}))
	}
	f.ok(f.Teams.Extend(bg, admin, "late", "2d"))
	for who, want := range map[string][]string{
		"anonymous": {"<dt>Deadline for <bdi>sprint", "2099-03-01T12"}, "novice": {"<dt>Deadline for <bdi>sprint", "2099-03-01T12"},
		"late": {"Your extended deadline for <bdi>sprint", "2099-03-03T12"}, "expert": {"<dt>Deadline <span", "2099-03-09T12"},
	} {
		f.expect(f.ask(who, "GET /", form{}), 200, want...)
	}

	f.expect(f.ask("late", "GET /teams/late", form{}), 200, "<bdi>sprint</bdi></a>: no version yet", "You have an extension")
	f.ok(f.Teams.Disqualify(bg, admin, "late", ""))
	f.lacks(f.ask("late", "GET /teams/late", form{}), "sprint", "You have an extension")
}
