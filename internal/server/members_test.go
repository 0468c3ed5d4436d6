package server_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestMembersOnTheCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("BOUT_TOKEN", "")
	t.Setenv("BOUT_SERVER", "")
	r := serve(t, "", server.Config{Workers: 1})
	write(t, "bot.zip", signerBot("ann"))
	// run has a command, whose words are parted by |, run on somebody's own machine.
	run := func(machine, line string, status int, says ...string) string {
		t.Helper()
		t.Setenv("BOUT_CONFIG_DIR", machine)
		got := bouttest.Run(t, toyGame, strings.Split(line, "|")...)
		for _, words := range says {
			if words, absent := strings.CutPrefix(words, "!"); got.Status != status || strings.Contains(got.Stdout+got.Stderr, words) == absent {
				t.Errorf("%s: %v\nwant exit %d, and %q absent: %t", line, got, status, words, absent)
			}
		}
		return got.Stdout
	}
	run("desk", "login|--server|"+r.URL+"|"+r.admin, 0, "as the organiser")
	run("ada", "register|O'Brien's Bots|--member|Ada|--email|ada@example.org|--server|"+r.URL, 0, "Registered O'Brien's Bots (obriens-bots)", "team link")
	link := strings.Fields(run("ada", "team|link", 0, "Up to 3 more"))[0]
	run("bob", "join|"+r.URL, 2, "not a join link")
	run("bob", "join|"+link, 2, "--member")
	token := regexp.MustCompile(`bout_\w+`).FindString(run("bob", "join|<"+link+"/?from=chat>|--member|Bob", 0, "joined O'Brien's Bots"))

	run("desk", "admin|announce|Pizza", 0, "Announced")
	run("bob", "push|bot.zip|--wait", 0, "Pizza", "version 1 of O'Brien's Bots", "Version 1 is ready")
	run("bobs-laptop", "login|--server|"+r.URL+"|"+token, 0, "as Bob, of O'Brien's Bots")
	run("bobs-laptop", "status", 0, "!Pizza")
	run("ada", "status", 0, "Pizza", "O'Brien's Bots:", "by Bob")
	run("ada", "status", 0, "!Pizza")

	// Two members of a team on one machine both keep their logins.
	run("ada", "join|"+link+"|--member|Cy", 0, "joined")
	run("ada", "login|ada", 0, "as Ada")
	run("ada", "team|rename|AC/DC & Co.", 0, "short name stays obriens-bots")
	run("ada", "challenge|ac/dc & co.|--wait", 0, "AC/DC & Co.#2")
	run("ada", "matches|--team|AC/DC & Co.", 0, "AC/DC & Co. v1", "!obriens-bots")
	run("ada", "leaderboard", 0, "AC/DC & Co.")
	run("bob", "team|reset-token", 0, "new one")
	run("bobs-laptop", "status", 1, "does not know that token")
	run("bob", "team|members", 0, "ada@example.org", "!/join/")
	run("bob", "team|remove-member|Cy", 0, "Removed Cy")
	run("bob", "team|end-sessions", 0, "0 browsers")
	run("bob", "team|revoke-link", 0, "no join link")

	run("desk", "admin|add-member|AC/DC & Co.|Dee|--email|dee@example.org", 0, "Dee's token: bout_")
	run("desk", "admin|reset-token|AC/DC & Co.", 1, "Ada, Bob, Dee")
	run("desk", "admin|reset-token|AC/DC & Co.|dee@example.org", 0, "Dee's token: bout_")
	run("desk", "admin|remove-member|obriens-bots|Dee", 0, "Removed Dee")
	run("desk", "admin|rename|obriens-bots|Bots", 0, "now Bots")
	run("desk", "admin|members|bots", 0, "Bob", "!Dee")
	run("desk", "admin|audit", 0, "organiser", "Bob", "!Dee")
	run("desk", "admin|remove|bots", 2, "Bots (obriens-bots)", "--yes")
	run("desk", "admin|remove|bots|--yes", 0, "Removed team")
	run("desk", "admin|audit", 0, "!Bob", "!brien")
	run("ada", "status", 1, "does not know that token")
}
