package legacy

import (
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const password = "hunter2"

func TestMain(m *testing.M) { testbot.Main(m, map[string]func([]string){"client": client}) }

func assembled() *engine.Game { return engine.New(galapagos.Def(), house.Bots(), Adapter()) }

// client behaves on the wire as the contest's library does, but for the fault that its first argument names.
func client(args []string) {
	fault, address := args[0], args[1]
	if fault == "absent" {
		_, _ = must(net.Listen("tcp4", "127.0.0.1:0")).Accept()
	}
	conn := must(net.Dial("tcp4", address))
	send := func(payload string) {
		frame := framed(payload)
		must(conn.Write(frame[:4]))
		must(conn.Write(frame[4:]))
	}
	receive := func() string {
		var size uint32
		if err := binary.Read(conn, binary.BigEndian, &size); err != nil {
			os.Exit(0)
		}
		return string(must(io.ReadAll(io.LimitReader(conn, int64(size)))))
	}
	send(`(login "team" "` + password + `")`)
	receive()
	send("(join-game " + args[2] + " player)")
	receive()
	for status := receive(); strings.HasPrefix(status, `("status"`); status = receive() {
		switch fault {
		case "none":
			stepAndLook(status, send, receive)
			send("(end-turn)")
		case "hang up":
			_ = conn.Close()
		case "huge":
			must(conn.Write([]byte{0x7f, 0, 0, 0}))
		case "cut":
			must(conn.Write(framed(`(login "team" "` + password + `")`)[:27]))
			_ = conn.Close()
		case "stall":
			must(conn.Write(framed("(end-turn)")[:7]))
		case "deep":
			send(strings.Repeat("(", 100_000))
		}
	}
	send("(request-log " + args[2] + ")")
	receive()
	receive()
	fmt.Println("finished cleanly")
}

// stepAndLook moves the seat's first creature inwards, and says whether a fresh status shows it there.
func stepAndLook(status string, send func(string), receive func() string) {
	seat := regexp.MustCompile(`"game" \d+ (\d)`).FindStringSubmatch(status)[1]
	row := regexp.MustCompile(`\((\d+) (\d+) (\d+) ` + seat + `( \d+){11}\)`).FindStringSubmatch(status)
	target := fmt.Sprintf("%s %d %s", row[1], must(strconv.Atoi(row[2]))+1-2*must(strconv.Atoi(seat)), row[3])
	send("(game-move " + target + ")")
	send("(game-status)")
	send(fmt.Sprintf(`(game-talk %s "moved: %v")`, seat, strings.Contains(receive(), "("+target+" ")))
}

// shortMatch has two turns for each seat, and nothing in the way of a creature.
var shortMatch = []string{"--seed", "1", "--set", "turnLimit=3", "--set", "plantModifier=0", "--set", "startingCreatures=1"}

func clientBot(fault string) string { return "legacy:" + testbot.Bot("client", fault) }

// play returns the match's replay, as plain text, and the path of its file.
func play(t *testing.T, wantStatus, wantReason string, args ...string) (text, file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "match.bout")
	result := bouttest.Play(t, assembled(), append(append(args, "--replay", file), shortMatch...)...)
	if p := result.Players[0]; fmt.Sprint(p.Status) != wantStatus || !strings.Contains(p.Reason, wantReason) {
		t.Errorf("status %v and reason %q, want %s and %q", p.Status, p.Reason, wantStatus, wantReason)
	}
	bouttest.MustRun(t, assembled(), "replay", "verify", file)
	bouttest.MustRun(t, assembled(), "replay", "export", file, "--format", "jsonl", "-o", file+".jsonl")
	if text = string(must(os.ReadFile(file + ".jsonl"))); strings.Contains(text, password) {
		t.Error("the password is in the replay")
	}
	return text, file
}

func TestTwoClientsPlayOverTCP(t *testing.T) {
	for i := range 3 {
		t.Run(fmt.Sprint("at once ", i), func(t *testing.T) {
			t.Parallel()
			text, file := play(t, "ok", "", "ann="+clientBot("none"), "bob="+clientBot("none"))
			if n := strings.Count(text, "finished cleanly"); n != 2 {
				t.Errorf("%d bots reached their end, want 2", n)
			}
			bouttest.MustRun(t, assembled(), "replay", "export", file, "--format", "legacy", "-o", file+".glog")
			log := string(must(io.ReadAll(bzip2.NewReader(bytes.NewReader(must(os.ReadFile(file + ".glog")))))))
			for want, times := range map[string]int{`("status"`: 5, `("move"`: 4, `"moved: true"`: 4, `(1 "bob" `: 5, `"The game was a tie."`: 1} {
				if n := strings.Count(log, want); n != times {
					t.Errorf("%s is in the log %d times, want %d:\n%s", want, n, times, log)
				}
			}
		})
	}
}

func TestFaultyClientsForfeit(t *testing.T) {
	for _, tc := range []struct {
		fault, status, reason string
		flags                 []string
	}{
		{"absent", "failedToStart", "did not connect", []string{"--startup-time", "300ms"}},
		{"hang up", "crashed", "closed the connection", nil},
		{"cut", "crashed", "part of a message", nil},
		{"stall", "timeout", "part of a message", []string{"--set", "startTime=0"}},
		{"huge", "overLimit", "more than 1048576 bytes", nil},
		{"deep", "overLimit", "nested", nil},
	} {
		t.Run(tc.fault, func(t *testing.T) {
			t.Parallel()
			play(t, tc.status, tc.reason, append(tc.flags, clientBot(tc.fault), "house:idle")...)
		})
	}
}
