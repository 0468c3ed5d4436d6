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
