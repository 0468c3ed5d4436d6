package server_test

import (
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestTheOrganisersRosterCommands(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("BOUT_CONFIG_DIR", dir)
	r := serve(t, "", server.Config{Workers: 1})
	t.Setenv("BOUT_SERVER", r.URL)
	t.Setenv("BOUT_TOKEN", r.admin)
	run := func(line string, status int, says ...string) {
		t.Helper()
		output := bouttest.Run(t, toyGame, strings.Fields(line)...)
		for _, words := range says {
			if output.Status != status || !strings.Contains(output.Stdout+output.Stderr, words) {
				t.Errorf("bout %s should exit %d and say %q: %v", line, status, words, output)
			}
		}
	}
	// tokens checks that each token in the file is its row's member's, and returns them.
	tokens := func(want int) map[string]string {
		t.Helper()
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(read("tokens.csv"), "\ufeff"))).ReadAll()
		if err != nil || len(rows) != want+1 || strings.Join(rows[0][:3], ",") != "team,member,token" {
			t.Fatalf("tokens.csv should have %d tokens: %q, %v", want, rows, err)
		}
		byMember := map[string]string{}
		for _, row := range rows[1:] {
			if who := parse[api.Identity](t, r.must(row[2], "GET /api/v1/identity", "")); who.DisplayName != row[0] || who.Member != row[1] {
				t.Errorf("the token in %q is for %+v", row, who)
			}
			byMember[row[1]] = row[2]
		}
		if info, err := os.Stat("tokens.csv"); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("tokens.csv is %v, %v; want it private", info, err)
		}
		return byMember
	}
	const roster = "\ufeffTeam;Member;E-mail;Tags;Shirt\r\nNull Pointers;Zoë;zoe@x.org;novice;M\r\nann;Ann;;;S\r\n"
	write(t, "teams.csv", roster)
	write(t, "bad.csv", roster+";Bob\r\n\r\nann;Cat;cat\r\n")
	run("admin import bad.csv", 1, "bad.csv, line 4: it has no team", "line 6:", "2 bad rows")
	run("admin import teams.csv --dry-run", 0, "Zoë", "Teams: 2 added", "not read: Shirt")
	run("admin import teams.csv -o teams.csv", 1, "not a file of tokens")
	run("admin import teams.csv -o teams.csv/tokens.csv", 1, "cannot write")
	run("admin import teams.csv -o "+os.DevNull, 1, "cannot be shown again")
	run("admin import none.csv", 1, "cannot read none.csv")
	run("admin teams", 0, "0 teams")

	run("admin import teams.csv -o tokens.csv", 0, "Added 2 tokens to tokens.csv")
	first := tokens(2)
	run("admin import teams.csv -o tokens.csv", 0, "Added 0 tokens")
	tokens(2)
	// The organiser has saved the tokens from a spreadsheet, with a column of their own.
	write(t, "tokens.csv", strings.Replace(strings.ReplaceAll(read("tokens.csv"), ",", ";"), "token\n", "token;sent\n", 1)+";yes\n")
	write(t, "teams.csv", roster+"late;Bob\r\n")
	r.register("late")
	run("admin import teams.csv -o tokens.csv", 0, "Added 1 token", "late was registered before, and has 1 token")
	if now := tokens(3); now["Ann"] != first["Ann"] || !strings.Contains(read("tokens.csv"), ",yes\n") {
		t.Errorf("the earlier rows changed: %s", read("tokens.csv"))
	}
	run("admin import teams.csv --new-tokens", 0, "Added 3 tokens", "tokens.old-1.csv")
	ann := tokens(3)["Ann"]
	if ann == first["Ann"] || !strings.Contains(read("tokens.old-1.csv"), first["Ann"]) {
		t.Errorf("Ann's earlier token should be in the old file alone: %s", read("tokens.old-1.csv"))
	}

	if runtime.GOOS == "linux" {
		write(t, "one.csv", "team,member\nlate,Eve\n")
		run("admin import one.csv -o /dev/full", 1, "the import is done", "late,Eve,bout_")
	}

	run("admin tag ann Novice remote", 0, "novice, remote")
	run("admin tag ann remote --remove", 0, "The tags of ann: novice\n")
	run("leaderboard --tag novice", 0, "ann")
	run("leaderboard --tag novise", 0, "The tags in use: novice")
	if board := bouttest.MustRun(t, toyGame, "leaderboard", "--tag", "novice", "--json"); len(parse[api.Leaderboard](t, board).Standings) != 2 {
		t.Errorf("the division should have two teams: %s", board)
	}

	run("admin extend ann 1d", 0, "24h after the others")
	run("status --token "+ann, 0, "until 24h after the others", "Its divisions: novice")
	run("admin freeze", 0, "froze")
	run("admin extend ann 36h", 0, "ann has until")
	run("admin extend ann 36", 1, "such as 90m")
	pushed := r.pushAndWait("ann", ann)
	run("status --token "+ann, 0, "an extension of 36h", "finals entry")
	run("admin extend ann 0", 0, "same deadline")

	run("admin source", 2, "either a team or --all")
	run("admin source --all", 0, "Fetched 1 bot into sources", "With no entry, so the newest push was fetched: ann", "With no push: late, null-pointers")
	if saved, _ := os.ReadFile("sources/ann-v1.zip"); fmt.Sprintf("%x", sha256.Sum256(saved)) != pushed.Hash {
		t.Error("sources/ann-v1.zip is not what was pushed")
	}
	run("admin awards", 0, "Hoarder", "nobody")
	run("admin export --tag novice", 2, "add --standings")
	run("admin export --standings -o standings.csv", 0, "standings.csv")
	if text := read("standings.csv"); !strings.HasPrefix(text, "\ufeffrank,team,member,email") || !strings.Contains(text, ",Null Pointers,Zoë,zoe@x.org,novice,") {
		t.Errorf("standings.csv is %q", text)
	}
}
