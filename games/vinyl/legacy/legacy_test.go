package legacy

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/vinyl"
)

// captured returns the messages of some kinds from the start of a match under the original server.
func captured(tb testing.TB, kinds ...string) (messages [][]byte) {
	tb.Helper()
	file, err := os.Open("testdata/session.jsonl.gz")
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var line struct{ Message, Hex string }
		if err := lines.Decode(&line); err != nil {
			tb.Fatal(err)
		}
		data, err := hex.DecodeString(line.Hex)
		if err != nil {
			tb.Fatal(err)
		}
		if slices.Contains(kinds, line.Message) {
			messages = append(messages, data)
		}
	}
	if len(messages) == 0 {
		tb.Fatalf("no %v was captured", kinds)
	}
	return messages
}

// script is a bot that answers each message with the next of its replies, and takes no time.
type script struct {
	replies [][]byte
	pending bytes.Buffer
	sent    [][]byte
	waited  []time.Duration // in vain
}

func (s *script) Write(message []byte) (int, error) {
	s.sent = append(s.sent, bytes.Clone(message))
	if len(s.replies) > 0 {
		s.pending.Write(s.replies[0])
		s.replies = s.replies[1:]
	}
	return len(message), nil
}

// Read gives a little at a time, as a network may.
func (s *script) Read(into []byte) (int, error) { return s.pending.Read(into[:min(len(into), 50)]) }

func (s *script) ReadLine() ([]byte, error) { return nil, errors.ErrUnsupported }

func (s *script) Wait(d time.Duration) (bool, error) {
	if s.pending.Len() == 0 && d > 0 {
		s.waited = append(s.waited, d)
	}
	return s.pending.Len() > 0, nil
}

func afterHello(replies ...[]byte) *script {
	return &script{replies: append([][]byte{[]byte("Team  Connected"), nil}, replies...)}
}

// play opens the connection as seat 1, and returns the JSON of the set-up and of the actions for some views.
func play(conn game.Conn, views ...*vinyl.View) (actions []string, err error) {
	bot, err := Adapter().Open(conn, game.Setup[vinyl.Rules]{Seat: 1, Rules: original()})
	if err != nil {
		return nil, err
	}
	for _, view := range append([]*vinyl.View{{Phase: vinyl.PhaseSetup}}, views...) {
		var action vinyl.Action
		if err := bot.Act(&game.Turn{}, view, &action); err != nil {
			return nil, err
		}
		data, err := wire.Append(nil, &action)
		if err != nil {
			return nil, err
		}
		actions = append(actions, string(data))
	}
	return actions, nil
}

func fleet(numbers ...int) *vinyl.View {
	view := &vinyl.View{Seat: 1, Phase: vinyl.PhasePlay}
	for _, number := range numbers {
		view.Teams[1].Ships = append(view.Teams[1].Ships, vinyl.Ship{Number: number})
	}
	return view
}

func TestCapturedExchange(t *testing.T) {
	conn := &script{replies: slices.Insert(captured(t, "hello", "setup", "orders"), 1, nil)}
	actions, err := play(conn, fleet(0, 1, 2, 3), fleet(0, 1, 2, 3))
	if err != nil {
		t.Fatal(err)
	}
	if want := captured(t, "greeting", "seat", "sizes"); !slices.EqualFunc(conn.sent[:3], want, bytes.Equal) || len(conn.sent) != 5 {
		t.Errorf("sent %d messages that begin %q, want %q and two worlds", len(conn.sent), conn.sent[:3], want)
	}
	if want := []time.Duration{100 * time.Millisecond, 50 * time.Millisecond}; !slices.Equal(conn.waited, want) {
		t.Errorf("paused for %v, want %v", conn.waited, want)
	}
	split := `","fuelCapacity":20,"cargoCapacity":40}`
	want := []string{
		`{"name":"GrooGroo eat Groogroo!","stationName":"Tree!","ships":[{"name":"Larvae` + split +
			`,{"name":"Tree` + split + `,{"name":"Host` + split + `,{"name":"Symbiant` + split + `]}`,
		`{"orders":[{"ship":0,"turn":-2.409},{"ship":1,"turn":-2.409},{"ship":2,"turn":-2.409},{"ship":3,"turn":-2.409}]}`,
		`{"orders":[{"ship":0,"thrust":26.212},{"ship":1,"thrust":26.212},{"ship":2,"thrust":26.212},{"ship":3,"thrust":26.212}]}`,
	}
	if !slices.Equal(actions, want) {
		t.Errorf("actions:\n got %s\nwant %s", actions, want)
	}
}

func TestEachDialectIsAnsweredInKind(t *testing.T) {
	orders := ordersMessage("hi\xff\x00stale", [4][5]int{{1500, 9999000, 0, 0, -4000}, {1, 1, 1, 1, 1}, {}, {0, 0, -2000, 1, 3000}})
	for dialect := 1; dialect <= 2; dialect++ {
		conn := afterHello(setupMessage(dialect), orders)
		actions, err := play(conn, fleet(0, 2, 3))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := parseWorld(conn.sent[3][4:], dialect); err != nil {
			t.Errorf("dialect %d: %v", dialect, err)
		}
		setup := `{"name":"Platters","stationName":"Deck","ships":[{"name":"Stylus 0","fuelCapacity":15,"cargoCapacity":45},`
		want := `{"orders":[{"ship":0,"shield":1.5,"laser":9999,"jettison":{"material":"vinyl","tons":4}},` +
			`{"ship":3,"thrust":-2,"turn":0.001,"jettison":{"material":"uranium","tons":3}}],"message":"hi` + "\uFFFD" + `"}`
		if !strings.HasPrefix(actions[0], setup) || actions[1] != want {
			t.Errorf("dialect %d: actions %s, want %s... and %s", dialect, actions, setup, want)
		}
	}
}

func TestABotThatLostTheSizesIsSentThemAgain(t *testing.T) {
	conn := afterHello(nil, setupMessage(1))
	if _, err := play(conn); err != nil || len(conn.sent) != 4 || string(conn.sent[3]) != "\x02\x04" || conn.waited[1] != 2*time.Second {
		t.Errorf("error %v, after sending %q and pausing for %v", err, conn.sent, conn.waited)
	}
}

func TestABadBotIsGivenAReason(t *testing.T) {
	setup, orders := setupMessage(1), ordersMessage("", [4][5]int{})
	for reason, conn := range map[string]*script{
		"waiting for its hello":                    {},
		`its hello begins "GET /\r\n"`:             {replies: [][]byte{[]byte("GET /\r\n")}},
		"after 4 of the 15 bytes of its hello":     {replies: [][]byte{[]byte("Team")}},
		"waiting for its set-up":                   afterHello(),
		"after 70 of the 139 bytes of its set-up":  afterHello(setup[:70]),
		"after 150 of the 203 bytes of its set-up": afterHello(setupMessage(2)[:150]),
		"a name in it has no NUL":                  afterHello(bytes.Repeat([]byte("x"), 139)),
		"waiting for its orders":                   afterHello(setup),
		"after 300 of the 592 bytes of its orders": afterHello(setup, orders[:300]),
		"first 512 bytes has no NUL":               afterHello(setup, bytes.Repeat([]byte{0xff}, 592)),
		"more than the 203 bytes of its set-up":    afterHello(make([]byte, 1000)),
		"more than the 592 bytes of its orders":    afterHello(setup, append(orders, 0), orders),
	} {
		_, err := play(conn, fleet(0), fleet(0))
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("error %v, want one with %q", err, reason)
		}
		if silent := strings.HasPrefix(reason, "waiting") || strings.HasPrefix(reason, "after"); silent != errors.Is(err, io.EOF) {
			t.Errorf("%v: the connection's error must be wrapped if it is the cause", err)
		}
	}
}

func FuzzMessages(f *testing.F) {
	f.Add(captured(f, "setup")[0], captured(f, "orders")[0])
	f.Add(setupMessage(2), ordersMessage("\xff", [4][5]int{{-1 << 31, 1<<31 - 1}}))
	f.Fuzz(func(t *testing.T, setup, orders []byte) {
		actions, _ := play(afterHello(setup, orders), fleet(0, 3))
		for _, action := range actions {
			if err := wire.Unmarshal([]byte(action), new(vinyl.Action)); err != nil {
				t.Errorf("the action %s does not survive a replay: %v", action, err)
			}
		}
	})
}
