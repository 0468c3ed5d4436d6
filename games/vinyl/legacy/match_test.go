package legacy

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestMain(m *testing.M) { testbot.Main(m, map[string]func(args []string){"team": team}) }

// team is a client of our own. Its arguments are a behaviour, then the port and the host.
func team(args []string) {
	if err := playAs(args[0], strings.TrimPrefix(args[2], "-h"), strings.TrimPrefix(args[1], "-p")); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func playAs(behaviour, host, port string) error {
	switch behaviour {
	case "never connects":
		time.Sleep(time.Minute)
		return nil
	case "exits":
		return nil
	}
	conn, err := net.Dial("tcp4", net.JoinHostPort(host, port))
	if err != nil {
		return err
	}
	defer conn.Close()
	// A failure shows in the length of what the next read returns.
	read := func(n int) []byte {
		message := make([]byte, n)
		n, _ = io.ReadFull(conn, message)
		return message[:n]
	}
	say := func(message []byte) { _, _ = conn.Write(message) }

	read(13)
	say([]byte("Team  Connected"))
	seat, dialect := int(read(3)[0]), 1
	if behaviour == "dialect 2" {
		dialect = 2
	}
	say(setupMessage(dialect))
	for length := read(4); len(length) == 4; length = read(4) {
		w, err := parseWorld(read(int(binary.BigEndian.Uint32(length))), dialect)
		if err != nil {
			return err
		}
		switch orders := launch(w, seat); behaviour {
		case "hangs halfway":
			say(orders[:300])
		case "exits halfway":
			say(orders[:300])
			return nil
		case "rubbish":
			say(bytes.Repeat([]byte("rubbish "), 74))
		default:
			say(orders)
		}
	}
	return nil
}

// launch sends ship 0 off in the first second, and always reports what it sees of that ship.
func launch(w world, seat int) []byte {
	var ships [4][5]int
	if w.time == 1000 {
		ships[0][2] = 30000
	}
	ship := w.records[5*seat+1]
	return ordersMessage(fmt.Sprintf("%s has speed %d at time %d", ship.name, ship.speed, w.time), ships)
}

func shipped() *engine.Game { return engine.New(vinyl.Def(), house.Bots(), Adapter()) }

func TestBothDialectsFinishAMatchOverTCP(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "match.bout")
	result := bouttest.Play(t, shipped(),
		"legacy:"+testbot.Bot("team", "dialect 1"), "legacy:"+testbot.Bot("team", "dialect 2"),
		"--preset", "original", "--set", "vinylAsteroids=0", "--set", "uraniumAsteroids=0", "--replay", replay)
	for _, p := range result.Players {
		if p.Status != "ok" || p.Rejected != 0 || result.Steps != 301 {
			t.Errorf("after %d steps: %+v", result.Steps, p)
		}
	}
	bouttest.MustRun(t, shipped(), "replay", "verify", replay)
	frames := filepath.Join(t.TempDir(), "frames.jsonl")
	bouttest.MustRun(t, shipped(), "replay", "export", replay, "--format", "jsonl", "-o", frames)
	text, err := os.ReadFile(frames)
	if err != nil {
		t.Fatal(err)
	}
	// A first launch with thrust 30 ends at speed 24.
	if n := bytes.Count(text, []byte(`"name":"Platters","message":"Stylus 0 has speed 24000 at time 2000"`)); n != 2 {
		t.Errorf("%d teams saw their launch, want 2", n)
	}
}

func TestABadBotForfeitsWithAReason(t *testing.T) {
	for _, tc := range []struct {
		behaviour, status, reason string
		flags                     []string
	}{
		{"never connects", "failedToStart", "did not connect", []string{"--startup-time", "300ms"}},
		{"exits", "failedToStart", "exit", nil},
		{"hangs halfway", "timeout", "300 of the 592 bytes", []string{"--bank-time", "0s"}},
		{"exits halfway", "crashed", "300 of the 592 bytes", nil},
		{"rubbish", "crashed", "no NUL", nil},
	} {
		t.Run(tc.behaviour, func(t *testing.T) {
			t.Parallel()
			args := append([]string{"legacy:" + testbot.Bot("team", tc.behaviour), "house:idle"}, tc.flags...)
			p := bouttest.Play(t, shipped(), args...).Players[0]
			if p.Rank != 2 || string(p.Status) != tc.status || !strings.Contains(p.Explain(), tc.reason) {
				t.Errorf("%+v, want status %s and a reason with %q", p, tc.status, tc.reason)
			}
		})
	}
}
