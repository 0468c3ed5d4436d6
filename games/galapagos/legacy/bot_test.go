package legacy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

var handshake = framed(`(login "alice" "hunter2")`, `(create-game)`)

// firstTurn plays seat 0 of the captured opening with a bot that sends this.
func firstTurn(from io.Reader) (conn *fakeConn, turn game.Turn, action galapagos.Action, err error) {
	rules, state := capturedOpening()
	conn = &fakeConn{from: from}
	b, err := open(conn, setupFor(0, rules))
	if err == nil {
		var view galapagos.View
		state.View(0, &view)
		err = b.Act(&turn, &view, &action)
	}
	return conn, turn, action, err
}

func afterHandshake(payloads ...string) io.Reader {
	return bytes.NewReader(slices.Concat(handshake, framed(payloads...)))
}

func TestABrokenBotForfeitsWithAReasonAndKeepsItsPassword(t *testing.T) {
	login := `(login "alice" "hunter2"`
	for _, tc := range []struct {
		name, want string
		sent       []byte
		cause      error
	}{
		{"silence", "closed the connection", nil, io.EOF},
		{"no framing", "announced a message of more than", []byte(login + ")"), game.ErrOverLimit},
		{"a huge length", "announced a message of more than", []byte{0xff, 0xff, 0xff, 0xff}, game.ErrOverLimit},
		{"one byte too many", "announced a message of more than", []byte{0, 0x10, 0, 1}, game.ErrOverLimit},
		{"a cut length", "part of a message", []byte{0, 0}, io.EOF},
		{"a cut frame", "part of a message", framed(login + ")")[:27], io.EOF},
		{"an empty frame", "does not begin with (", framed(""), nil},
		{"deep nesting", "nested more than 16 deep", framed(login + strings.Repeat("(", 500_000)), game.ErrOverLimit},
		{"an open list", "closing )", framed(login), nil},
		{"an open string", "closing quote", framed(`(login "alice" "hunter2\")`), nil},
		{"two messages in a frame", "text after", framed(login + `)(hunter2)`), nil},
		{"no login", "first message", framed(`(hunter2)`), nil},
		{"two logins", "second message", framed(login+")", login+")"), nil},
		{"leaving in mid-turn", "closed the connection", slices.Concat(handshake, framed(`(game-move 6 2 2)`)), io.EOF},
	} {
		_, _, _, err := firstTurn(bytes.NewReader(tc.sent))
		if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "hunter2") || tc.cause != nil && !errors.Is(err, tc.cause) {
			t.Errorf("%s: error = %v, want %q, wrapping %v", tc.name, err, tc.want, tc.cause)
		}
	}
}

func TestATimeoutStaysOne(t *testing.T) {
	for _, cut := range []int{0, 2, 6} {
		sent := bytes.NewReader(slices.Concat(handshake, framed(`(end-turn)`)[:cut]))
		if _, _, _, err := firstTurn(io.MultiReader(sent, iotest.ErrReader(os.ErrDeadlineExceeded))); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("after %d bytes: error = %v", cut, err)
		}
	}
}

func TestMalformedOrdersKeepTheirPlaces(t *testing.T) {
	_, turn, action, err := firstTurn(afterHandshake(
		`(game-move 6 2)`, `( "game-eat"  10 -3 "1" )`, `(game-move 6 2 x)`, `(game-breed 6 (8))`, `(game-talk 1 "not mine")`,
		`(game-start)`, `(login "alice" "hunter2")`, `()`, `(game-move 6 2 2 2)`, `(game-eat 6 99999999999999999999 2)`,
		`(game-talk 0 "a \"b\" \\ \n `+"\xff"+`")`, `(game-talk 0 "`+strings.Repeat("z", 100_000)+`")`, `(end-turn)`))
	want := []galapagos.Order{
		1:  {Type: galapagos.Eat, ID: 10, X: -3, Y: 1},
		9:  {Type: galapagos.Talk, Message: `a "b" \ \n ` + "\uFFFD"},
		10: {Type: galapagos.Talk, Message: strings.Repeat("z", 1000)},
	}
	if err != nil || !slices.Equal(action.Orders, want) {
		t.Errorf("orders = %+v, error %v; want %+v", action.Orders, err, want)
	}
	var indexes []int
	for _, r := range turn.Rejections {
		indexes = append(indexes, r.Index)
	}
	if !slices.Equal(indexes, []int{0, 2, 3, 4, 5, 6, 7, 8}) || strings.Contains(fmt.Sprint(turn), "hunter2") {
		t.Errorf("rejections = %v", turn.Rejections)
	}
}

func TestAFloodIsCutOneOrderPastTheLimit(t *testing.T) {
	flood := slices.Repeat([]string{`(nonsense)`}, game.MaxOrders)
	conn, turn, action, err := firstTurn(afterHandshake(slices.Concat(flood, []string{`(game-move 6 2 2)`}, flood, []string{`(game-status)`, `(end-turn)`})...))
	if err != nil || len(action.Orders) != game.MaxOrders+1 || len(turn.Rejections) != game.MaxOrders {
		t.Errorf("got %d orders, %d rejections and error %v", len(action.Orders), len(turn.Rejections), err)
	}
	if conn.payloads[2] != conn.payloads[3] {
		t.Errorf("the status shows an order that will not be played: %s", conn.payloads[3])
	}
}

func TestEachStatusShowsEachOrderOnce(t *testing.T) {
	rules, state := capturedOpening()
	turn := []string{`(game-move 6 2 2)`, `(game-status)`, `(game-move 6 1 2)`, `(game-status)`, `(game-status)`, `(end-turn)`}
	conn := &fakeConn{from: afterHandshake(slices.Concat(turn, turn)...)}
	b := must(open(conn, setupFor(0, rules)))
	var view galapagos.View
	state.View(0, &view)
	for range 2 {
		conn.payloads = nil
		if err := b.Act(&game.Turn{}, &view, &galapagos.Action{}); err != nil {
			t.Fatal(err)
		}
		for i, want := range []string{"(6 1 2 0 110 108 ", "(6 2 2 0 110 107 ", "(6 1 2 0 110 106 ", "(6 1 2 0 110 106 "} {
			if !strings.Contains(conn.payloads[i], want) {
				t.Errorf("status %d = %s, want it to hold %s", i, conn.payloads[i], want)
			}
		}
	}
}

func TestAnEmptyIslandStillHasItsLists(t *testing.T) {
	rules, _ := capturedOpening()
	table := newTable(rules, []string{`a"\`, "b\x00"})
	want := `("status" ("game" 0 0 1 8 4 55 1 2 100) ("Mappable") ("Creature") ("Plant") ("Player" (0 "a\"\\" 10.000000) (1 "b" 10.000000)))`
	if got := string(table.appendStatus(nil, &galapagos.View{})); got != want {
		t.Errorf("status = %s, want %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, payload := range append(captured("0 > "), captured("1 < ")[:4]...) {
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var m message
		var usual galapagos.Order
		err := m.parse([]byte(text))
		order, reason := readOrder(&m, 0)
		if readUsualOrder([]byte(text), &usual) && (err != nil || reason != "" || order != usual) {
			t.Errorf("%q is %+v by the short cut, but in full %+v, %q, %v", text, usual, order, reason, err)
		}
		want := strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
		if err := m.parse(append(appendString([]byte("(say"), text), ')')); err != nil || m.length != 2 || m.text(1, len(text)) != want {
			t.Errorf("%q comes back from quoting as %q, error %v", text, m.items[1], err)
		}
	})
}

func FuzzTurn(f *testing.F) {
	f.Add(framed(captured("0 > ")...))
	f.Fuzz(func(t *testing.T, sent []byte) {
		if _, _, _, err := firstTurn(bytes.NewReader(sent)); err == nil && !bytes.Contains(sent, []byte("end-turn")) {
			t.Error("a turn ended without end-turn")
		}
	})
}

// loopConn repeats one turn for ever, and discards what it is sent.
type loopConn struct {
	game.Conn
	turn []byte
	rest bytes.Reader
}

func (c *loopConn) Read(p []byte) (int, error) {
	if c.rest.Len() == 0 {
		c.rest.Reset(c.turn)
	}
	return c.rest.Read(p)
}

func (*loopConn) Write(p []byte) (int, error) { return len(p), nil }

// repeatedTurn formats a status of 30 creatures and about 40 plants, and parses so many orders.
func repeatedTurn(tb testing.TB, orders int, afterEach ...string) func() {
	rules := galapagos.Def().Presets["original"]()
	rules.StartingCreatures = 15
	var view galapagos.View
	must(galapagos.New(rules, 2, *rand.NewPCG(1, 0))).View(0, &view)
	conn := new(loopConn)
	for i := range orders {
		c := view.Creatures[i%len(view.Creatures)]
		conn.turn = append(conn.turn, framed(append([]string{fmt.Sprintf("(game-move %d %d %d)", c.ID, c.X+1, c.Y)}, afterEach...)...)...)
	}
	conn.turn = append(conn.turn, framed("(end-turn)")...)
	conn.rest.Reset(handshake)
	b := must(open(conn, setupFor(0, rules)))
	turn, action := new(game.Turn), new(galapagos.Action)
	return func() {
		if err := b.Act(turn, &view, action); err != nil || len(action.Orders) != orders {
			tb.Fatalf("got %d orders and error %v", len(action.Orders), err)
		}
	}
}

func TestAWarmTurnAllocatesNothing(t *testing.T) {
	turn := repeatedTurn(t, 50, "(game-status)")
	turn()
	if n := alloctest.Count(5, turn); n != 0 {
		t.Errorf("a turn allocated %v times, want 0", n)
	}
}

func BenchmarkTurn(b *testing.B) {
	run := func(name string, orders int, afterEach ...string) {
		b.Run(fmt.Sprintf("%s=%d", name, orders), func(b *testing.B) {
			turn := repeatedTurn(b, orders, afterEach...)
			b.ReportAllocs()
			for b.Loop() {
				turn()
			}
		})
	}
	run("orders", 50)
	run("orders", 200)
	run("statuses", 100, "(game-status)")
	run("statuses", 1000, "(game-status)")
}
