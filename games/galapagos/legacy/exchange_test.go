package legacy

import (
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// fakeConn has all of a bot's bytes ready, and keeps each write as one payload.
type fakeConn struct {
	game.Conn
	from     io.Reader
	payloads []string
}

func (c *fakeConn) Read(p []byte) (int, error) { return c.from.Read(p) }

func (c *fakeConn) Write(p []byte) (int, error) {
	if int(binary.BigEndian.Uint32(p)) != len(p)-4 {
		panic("a write is not one whole frame")
	}
	c.payloads = append(c.payloads, string(p[4:]))
	return len(p), nil
}

func framed(payloads ...string) (out []byte) {
	for _, p := range payloads {
		out = append(binary.BigEndian.AppendUint32(out, uint32(len(p))), p...)
	}
	return out
}

func setupFor(seat int, rules galapagos.Rules) game.Setup[galapagos.Rules] {
	return game.Setup[galapagos.Rules]{Seat: seat, Players: []string{"alice", "bob"}, Rules: rules, Clock: galapagos.Def().Clock(rules)}
}

// captured returns the payloads of a match on the contest's server whose lines have this prefix: a
// seat, then > for what its bot sent or < for what it was sent.
func captured(prefix string) (payloads []string) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/exchange.txt")))) {
		if payload, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
			payloads = append(payloads, payload)
		}
	}
	return payloads
}

// capturedOpening is the captured match's first position.
func capturedOpening() (galapagos.Rules, *galapagos.State) {
	rules := galapagos.Def().Presets["original"]()
	rules.MapWidth, rules.MapHeight, rules.TurnLimit = 8, 4, 4
	view := galapagos.View{NextID: 12}
	for i, p := range []galapagos.Plant{{X: 1, Y: 1, Size: 1, GrowthRate: 26}, {X: 3, Y: 1, Size: 2, GrowthRate: 27}} {
		for side, x := range []int{p.X, 7 - p.X} {
			p.ID, p.X, p.TurnsUntilGrowth = 2+2*i+side, x, p.GrowthRate-1
			view.Plants = append(view.Plants, p)
		}
	}
	for i, c := range []galapagos.Creature{
		{X: 1, Y: 2, Energy: 1, Carnivorism: 4, Herbivorism: 2, Speed: 6, Defense: 2},
		{X: 1, Y: 3, Energy: 3, Carnivorism: 7, Herbivorism: 3, Speed: 1, Defense: 1},
		{X: 3, Y: 0, Energy: 5, Carnivorism: 7, Herbivorism: 1, Speed: 1, Defense: 1},
	} {
		for side, x := range []int{c.X, 7 - c.X} {
			c.ID, c.X, c.Owner, c.MaxHealth, c.CurrentHealth = 6+2*i+side, x, side, 100+10*c.Energy, 98+10*c.Energy
			c.MovementLeft, c.CanEat, c.CanBreed = c.Speed, true, true
			view.Creatures = append(view.Creatures, c)
		}
	}
	return rules, must(galapagos.FromView(rules, &view, rand.PCG{}))
}

var clockReading = regexp.MustCompile(`(\([01] "\w+") [0-9.]+\)`)

// asRead reduces a text to what a bot makes of it, but for the clocks.
func asRead(text string) string {
	return strings.NewReplacer(".000000", "", "False", "0").Replace(clockReading.ReplaceAllString(text, "$1)"))
}

// playCaptured feeds the adapter the captured bots' messages, a byte at a time.
func playCaptured(t *testing.T) (conns [2]*fakeConn, match record) {
	t.Helper()
	rules, state := capturedOpening()
	var bots [2]game.LegacyBot[galapagos.View, galapagos.Action]
	for seat, prefix := range []string{"0 > ", "1 > "} {
		conns[seat] = &fakeConn{from: iotest.OneByteReader(bytes.NewReader(framed(captured(prefix)...)))}
		bots[seat] = must(open(conns[seat], setupFor(seat, rules)))
	}
	_, opening := capturedOpening()
	match = record{Rules: rules, Players: []string{"alice", "bob"}, State: opening, Forfeits: []string{"", ""}}
	var view galapagos.View
	for len(state.ToAct()) > 0 {
		seat, actions, turn := state.ToAct()[0], make([]galapagos.Action, 2), game.Turn{Time: 11 * time.Second}
		state.View(seat, &view)
		if err := bots[seat].Act(&turn, &view, &actions[seat]); err != nil || turn.Rejections != nil {
			t.Fatalf("turn %d: %v %v", view.Turn, err, turn.Rejections)
		}
		actions[seat].Orders = slices.Clone(actions[seat].Orders)
		match.Actions = append(match.Actions, actions)
		state.Step(actions, nil)
	}
	match.Result = state.Result()
	for seat, bot := range bots {
		state.View(seat, &view)
		if err := bot.End(&view, match.Result); err != nil {
			t.Fatal(err)
		}
	}
	return conns, match
}

func TestBotsAreSentWhatTheContestsServerSent(t *testing.T) {
	conns, _ := playCaptured(t)
	for seat, prefix := range []string{"0 < ", "1 < "} {
		var want []string
		for _, payload := range captured(prefix) {
			switch name := strings.Split(payload, `"`)[1]; {
			case name == "animations" || strings.HasSuffix(name, "-denied"):
			case name == "join-accepted":
				want = append(want, `("create-game" 7)`)
			case name == "log":
				want = append(want, want[len(want)-1])
			default:
				want = append(want, asRead(payload))
			}
		}
		if got, want := asRead(strings.Join(conns[seat].payloads, "\n")), strings.Join(want, "\n"); got != want {
			t.Errorf("seat %d was sent:\n%s\nwant:\n%s", seat, got, want)
		}
	}
}

func TestTheClockShowsTheIncrementOnlyInMidTurn(t *testing.T) {
	conns, _ := playCaptured(t)
	for i, want := range map[int]string{
		2: `("Player" (0 "alice" 10.000000) (1 "bob" 10.000000)))`,
		3: `("Player" (0 "alice" 11.000000) (1 "bob" 10.000000)))`,
	} {
		if got := conns[0].payloads[i]; !strings.HasSuffix(got, want) {
			t.Errorf("message %d = %s, want it to end with %s", i, got, want)
		}
	}
}

func exported(t *testing.T, match record) string {
	t.Helper()
	var file bytes.Buffer
	if err := export(&file, match); err != nil {
		t.Fatal(err)
	}
	return string(must(io.ReadAll(bzip2.NewReader(&file))))
}

func TestTheLogIsTheContestsServers(t *testing.T) {
	_, match := playCaptured(t)
	var log message
	sent := captured("0 < ")
	if err := log.parse([]byte(sent[len(sent)-1])); err != nil {
		t.Fatal(err)
	}
	want := strings.NewReplacer(" 7 8 4 55", " 1 8 4 55", `"game-winner" 7`, `"game-winner" 1`).Replace(log.text(2, maxFrameSize))
	if got := exported(t, match); asRead(got) != asRead(want) {
		t.Errorf("log:\n%s\nwant:\n%s", asRead(got), asRead(want))
	}
}

func TestTheLogAnimatesDeathsAndTrampling(t *testing.T) {
	rules, _ := capturedOpening()
	animal := func(id, owner, x, health int) galapagos.Creature {
		return galapagos.Creature{ID: id, Owner: owner, X: x, MaxHealth: 100, CurrentHealth: health, MovementLeft: 1, CanEat: true}
	}
	view := galapagos.View{
		NextID: 9, Plants: []galapagos.Plant{{ID: 2, X: 1, GrowthRate: 9}},
		Creatures: []galapagos.Creature{animal(3, 0, 0, 50), animal(4, 1, 2, 5), animal(5, 0, 4, 1), animal(6, 1, 6, 2), animal(7, 1, 7, 50)},
	}
	orders := []galapagos.Order{
		{Type: galapagos.Move, ID: 3, X: 1}, {Type: galapagos.Eat, ID: 3, X: 2}, {Type: galapagos.Move, ID: 5, X: 5}, {},
		{Type: galapagos.Talk, Message: "a\"\\\x00"},
	}
	got := exported(t, record{
		Rules: rules, Players: []string{"a", "b"}, State: must(galapagos.FromView(rules, &view, rand.PCG{})),
		Actions: [][]galapagos.Action{{{Orders: orders}, {}}}, Result: game.Result{Ranks: []int{1, 2}}, Forfeits: []string{"", "timeout"},
	})
	want := `("animations" ("remove" 2) ("move" 3 0 0 1 0) ("remove" 4) ("death" 4) ("eat" 3 4) ("remove" 5) ("death" 5) ` +
		`("playerTalk" 0 "a\"\\") ("remove" 6) ("death" 6))("game-winner" 1 "a" 0 "Player 2 ran out of time")`
	if !strings.HasSuffix(got, want) {
		t.Errorf("log = %s, want it to end with %s", got, want)
	}
}

func TestReasons(t *testing.T) {
	rules, _ := capturedOpening()
	table := newTable(rules, nil)
	weak, strong := galapagos.Creature{Speed: 1}, galapagos.Creature{Owner: 1, Speed: 2}
	for want, view := range map[string]galapagos.View{
		"Opponent Disconnected":                                {Turn: 3, Creatures: []galapagos.Creature{weak, strong}},
		"Player 2 wins through creature quality supereriority": {Turn: 4, Creatures: []galapagos.Creature{weak, strong}},
		"Player 2 wins through creature domination":            {Turn: 2, Creatures: []galapagos.Creature{strong}},
		"The game was a tie.":                                  {Turn: 2},
	} {
		if got := table.reason(&view); got != want {
			t.Errorf("reason = %q, want %q", got, want)
		}
	}
}
