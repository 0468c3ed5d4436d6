package viewer_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/hand"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/viewer"
)

// person plays a seat as its page does.
type person struct {
	t       *testing.T
	address string
	status  hand.Status
	// snapshots is the match as far as the person has been told it, and received all that was sent.
	snapshots []hand.Snapshot
	received  strings.Builder
}

// sit takes the address at the start of a line that bout printed.
func sit(t *testing.T, line string) *person { return &person{t: t, address: strings.Fields(line)[0]} }

func upload(t *testing.T, address string, body []byte) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

// until follows the match until something holds.
func (p *person) until(holds func() bool) {
	p.t.Helper()
	for p.snapshots == nil || !holds() {
		if p.status.Result != nil || p.status.Failure != "" {
			p.t.Fatalf("the match ended first, at step %d: %q", p.status.Step, p.status.Failure)
		}
		c := p.status.Cursor
		got := get(p.t, fmt.Sprintf("%sstatus?version=%d&undos=%d&snapshots=%d", p.address, c.Version, c.Undos, c.Snapshots), "")
		if p.status = decode[hand.Status](p.t, []byte(got.body)); p.status.Reset {
			p.snapshots = nil
		}
		for _, snapshot := range p.status.Snapshots {
			p.snapshots = append(p.snapshots, decode[hand.Snapshot](p.t, snapshot))
		}
		if p.status.Result == nil {
			p.received.WriteString(got.body)
		}
	}
}

func (p *person) untilDue(seat, step int) {
	p.t.Helper()
	p.until(func() bool { return p.status.Step == step && slices.Contains(p.status.Waiting, seat) })
}

func (p *person) untilOver() []float64 {
	p.t.Helper()
	p.until(func() bool { return p.status.Result != nil })
	return p.status.Result.Standings().Scores
}

// do sends a command about the step at hand, with more keys, and returns the answer.
func (p *person) do(command, keys string) string {
	p.t.Helper()
	body := fmt.Sprintf(`{"step":%d,"undos":%d,%s}`, p.status.Step, p.status.Cursor.Undos, keys)
	return strings.TrimSpace(upload(p.t, p.address+command, []byte(strings.Replace(body, ",}", "}", 1))).body)
}

func (p *person) must(command, keys string) {
	p.t.Helper()
	if got := p.do(command, keys); !strings.HasPrefix(got, `{"value":`) {
		p.t.Fatalf("%s %s at step %d: %s", command, keys, p.status.Step, got)
	}
}

func (p *person) undo() {
	p.t.Helper()
	undos := p.status.Cursor.Undos
	p.must("undo", "")
	p.until(func() bool { return p.status.Cursor.Undos > undos })
}

func wantScores(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("scores = %v, want %v", got, want)
	}
}

// saved waits until bout says that it has saved a replay, and checks that it verifies.
func saved(t *testing.T, g *engine.Game, lines <-chan string, path string) *replay.Header {
	t.Helper()
	for line := range lines {
		if strings.HasPrefix(line, "replay: ") {
			break
		}
	}
	return verified(t, g, path)
}

func verified(t *testing.T, g *engine.Game, path string) *replay.Header {
	t.Helper()
	bouttest.MustRun(t, g, "replay", "verify", path)
	reader, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	return &reader.Header
}

func shippedGame(t *testing.T, name string) *engine.Game {
	t.Helper()
	g, err := shipped().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestHandOrdersUndoAndReplay(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "m.bout")
	// No person could keep this clock, and house bots have none.
	address, lines := serve(t, engine.Games{toyGame}, "play", "toy", "ann=human", "house:greedy", "--replay", path, "--step-time", "1ns", "--bank-time", "0s")
	p := sit(t, address)
	p.untilDue(0, 0)
	if got := p.do("order", `"action":{"take":"two"}`); !strings.Contains(got, `"ignored"`) {
		t.Errorf("a malformed action got %s, want it explained", got)
	}
	p.must("order", `"action":{"take":1}`)
	if got := p.do("order", `"action":{"take":3}`); got != `{"stale":true}` {
		t.Errorf("a second order for the step got %s", got)
	}
	p.untilDue(0, 1)
	p.must("order", `"action":{"take":3}`)
	p.untilDue(0, 2)
	p.must("order", `"action":{"take":3},"standing":true`)
	p.untilDue(0, 3)
	stale := &person{t: t, address: address, status: p.status}
	if p.undo(); p.status.Step != 1 || len(p.snapshots) != 2 {
		t.Fatalf("undo led to step %d with %d snapshots, want the last order that was not a standing one", p.status.Step, len(p.snapshots))
	}
	stale.status.Step = 1
	if got := stale.do("order", `"action":{"take":3}`); got != `{"stale":true}` {
		t.Errorf("an order from before the undo got %s", got)
	}
	if got := p.do("hint", `"house":"greedy"`); got != `{"value":{"take":3}}` {
		t.Errorf("greedy's hint = %s", got)
	}
	p.must("order", `"action":{"take":9}`)

	reloaded := sit(t, address)
	reloaded.untilDue(0, 2)
	if last := reloaded.snapshots[2]; !slices.Equal(last.Errors, []string{"take: take from 0 to 3"}) {
		t.Errorf("after a reload, the last errors are %q", last.Errors)
	}
	reloaded.must("delegate", `"house":"greedy"`)
	wantScores(t, reloaded.untilOver(), 1+0+3*3, 5*3)
	if ann := saved(t, toyGame, lines, path).Players[0]; ann.Name != "ann" || ann.Status != match.OK {
		t.Errorf("the replay has %+v", ann)
	}
	if got := get(t, address+"replay?download", ""); got.body != string(read(t, path)) {
		t.Error("the download differs from the saved replay")
	}
	if got := reloaded.do("undo", ""); !strings.Contains(got, "nothing to undo") {
		t.Errorf("undo after the end got %s", got)
	}
}

func TestHandTwoPeople(t *testing.T) {
	t.Parallel()
	first, lines := serve(t, engine.Games{toyGame}, "play", "toy", "human", "human", "--set", "turns=2")
	a, b := sit(t, first), sit(t, <-lines)
	top, _, _ := strings.Cut(a.address, "_seat/")
	for _, address := range []string{top, top + "_seat/0/", top + "_seat/0/status", a.address + "replay", a.address + "replay?frames"} {
		if got := get(t, address, ""); got.status < 400 || strings.Contains(got.body, "_seat/") {
			t.Errorf("%s answers %d: %.200s", address, got.status, got.body)
		}
	}
	if got := upload(t, top+"_seat/0/order", []byte(`{"step":0,"action":{"take":3}}`)); got.status != http.StatusNotFound {
		t.Errorf("an order without a seat's secret got status %d", got.status)
	}
	if page := get(t, a.address, "").body; strings.Contains(page, filepath.Base(b.address)) {
		t.Error("one seat's page holds the other's secret")
	}

	// The later seat need not wait for the earlier, which is not told its order.
	b.untilDue(1, 0)
	b.must("order", `"action":{"take":2,"note":"psst"}`)
	a.until(func() bool { return slices.Equal(a.status.Waiting, []int{0}) })
	a.must("order", `"action":{"take":1}`)
	a.untilDue(0, 1)
	a.must("undo", "")
	if b.until(func() bool { return slices.Equal(b.status.WantUndo, []int{0}) }); b.status.Step != 1 {
		t.Fatal("one of two people undid a step alone")
	}
	b.undo()
	for step := range 2 {
		a.untilDue(0, step)
		b.untilDue(1, step)
		a.must("order", `"action":{"take":3}`)
		b.must("order", `"action":{"take":1}`)
	}
	wantScores(t, a.untilOver(), 6, 2)
	if strings.Contains(a.received.String(), "psst") {
		t.Error("one seat was sent the other's action")
	}
}

// The views are compared with those that `replay feed` says a bot in the seat was sent.
func TestHandIsSentOnlyItsViews(t *testing.T) {
	t.Parallel()
	const seed = "8675309123"
	g, path := shippedGame(t, "dungeon"), filepath.Join(t.TempDir(), "m.bout")
	address, lines := serve(t, engine.Games{g}, "play", "dungeon", "house:champion", "human", "--map", "crypt", "--seed", seed, "--set", "nbRounds=1", "--set", "maxTurns=12", "--replay", path)
	p := sit(t, address)
	page := get(t, address, "").body
	for step := 1; step < 24; step += 2 {
		p.untilDue(1, step)
		hint := decode[struct{ Value json.RawMessage }](t, []byte(p.do("hint", `"house":"greedy"`)))
		p.must("order", `"action":`+string(hint.Value))
	}
	p.untilOver()
	saved(t, g, lines, path)

	var fed []any
	for line := range strings.Lines(bouttest.MustRun(t, g, "replay", "feed", path, "--seat", "1")) {
		if view := decode[struct{ View any }](t, []byte(line)).View; view != nil {
			fed = append(fed, view)
		}
	}
	var sent []any
	for _, snapshot := range p.snapshots {
		if snapshot.Position != nil || snapshot.Events != nil || snapshot.Scores != nil {
			t.Fatalf("step %d came with more than a view", snapshot.Step)
		}
		sent = append(sent, decode[any](t, snapshot.View))
	}
	// The first is the opening, which the other seat's step has not changed within this one's sight, and the last the end.
	if len(sent) != 14 || !reflect.DeepEqual(sent[1:13], fed) || !reflect.DeepEqual(sent[0], fed[0]) {
		t.Errorf("the page was sent %d views, which differ from the %d that a bot is", len(sent), len(fed))
	}
	for _, secret := range []string{seed, "####", `"adventurerId":1,`} {
		if strings.Contains(page+p.received.String(), secret) {
			t.Errorf("the page was sent %s", secret)
		}
	}
}

// Vinyl's view implies a position, but it hides the asteroids at first and the other team's message.
func TestHandPositionOwesNothingToTheSeed(t *testing.T) {
	t.Parallel()
	var openings []hand.Snapshot
	for _, seed := range []string{"1", "2"} {
		address, lines := serve(t, shipped(), "play", "vinyl", "human", "human", "--seed", seed, "--set", "turns=1")
		a, b := sit(t, address), sit(t, <-lines)
		for step, action := range []string{`null`, `{"message":"psst"}`} {
			a.untilDue(0, step)
			b.untilDue(1, step)
			if got := a.do("order", `"action":{"orders":[{"ship":0,"laser":50}]}`); !strings.Contains(got, "ignored") {
				t.Errorf("an illegal order got %s, want it explained", got)
			}
			a.must("order", `"action":null`)
			b.must("order", `"action":`+action)
		}
		a.untilOver()
		if bytes.Contains(a.snapshots[2].Position, []byte("psst")) {
			t.Error("a seat was sent the other's message")
		}
		openings = append(openings, a.snapshots[0])
	}
	if !reflect.DeepEqual(openings[0], openings[1]) {
		t.Error("the set-up step gives the seed's asteroids away")
	}
}

// A house bot that is given the seat from the start must play as it does in its own right, memory and all.
func TestHandDelegatePlaysAsTheHouseBot(t *testing.T) {
	t.Parallel()
	for name, shorter := range map[string]string{"farm": "turns=40", "galapagos": "turnLimit=40", "dungeon": "nbRounds=1", "vinyl": "turns=40"} {
		g := shippedGame(t, name)
		address, _ := serve(t, engine.Games{g}, "play", name, "house:greedy", "human", "--seed", "5", "--set", shorter)
		p := sit(t, address)
		p.until(func() bool { return true })
		p.must("delegate", `"house":"greedy"`)
		p.untilOver()
		if want := bouttest.Play(t, g, "house:greedy", "house:greedy", "--seed", "5", "--set", shorter); p.status.Result.Checksum != want.Checksum {
			t.Errorf("%s ends otherwise than between two greedy bots", name)
		}
	}
}

func TestHandOutlastsAnUndoAgainstAProgram(t *testing.T) {
	t.Parallel()
	address, _ := serve(t, engine.Games{toyGame}, "play", "toy", "human", testbot.Bot("rude"), "--set", "turns=4")
	p := sit(t, address)
	for _, step := range []int{0, 1, 2, -1, 2, 3} {
		if step < 0 {
			p.untilDue(0, 3)
			p.undo()
			continue
		}
		p.untilDue(0, step)
		p.must("order", `"action":{"take":1}`)
	}
	wantScores(t, p.untilOver(), 4, 12)
	if strings.Contains(p.received.String(), "thought") {
		t.Error("the page was sent the bot's log")
	}
}

func TestTakeOver(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "m.bout")
	record(t, toyGame, path, "house:idle", "alice=house:idle", "house:idle")
	top, _ := serve(t, engine.Games{toyGame}, "view", path)
	for query, want := range map[string]string{"step=5&seat=0": "over at this step", "step=0&seat=3": "no seat 3", "step=-1&seat=0": "over at this step"} {
		if got := upload(t, top+"_seat/?"+query, read(t, path)); got.status != http.StatusBadRequest || !strings.Contains(got.body, want) {
			t.Errorf("%s: status %d, %q; want %q", query, got.status, got.body, want)
		}
	}
	if got := upload(t, top+"_seat/?step=0&seat=0", []byte("no replay")); got.status != http.StatusBadRequest {
		t.Errorf("a damaged replay got status %d", got.status)
	}

	p := sit(t, top+decode[string](t, []byte(upload(t, top+"_seat/?step=3&seat=0", read(t, path)).body))[1:])
	if page := get(t, p.address, "").body; !strings.Contains(page, "alice, so house:greedy plays its seat") {
		t.Error("the page does not say who stands in for alice")
	}
	if p.untilDue(0, 3); p.status.CanUndo {
		t.Error("the recorded steps can be undone")
	}
	for step := 3; step < 5; step++ {
		p.untilDue(0, step)
		p.must("order", `"action":{"take":2}`)
	}
	wantScores(t, p.untilOver(), 4, 6, 0)
	write(t, path, []byte(get(t, p.address+"replay?download", "").body))
	verified(t, toyGame, path)
}

func TestTakeOverIsRefused(t *testing.T) {
	t.Parallel()
	packed := read(t, toyReplay(t))
	for name, offered := range map[string]bool{"unless it is offered": false, "to another site's page": true} {
		seats := viewer.New(engine.Games{toyGame}).Seats(nil)
		request, response := httptest.NewRequest(http.MethodPost, "/_seat/?step=0&seat=0", bytes.NewReader(packed)), httptest.NewRecorder()
		if offered {
			seats.OfferTakeOver(runner.TakeOver{Games: engine.Games{toyGame}}.Prepare)
			request.Header.Set("Sec-Fetch-Site", "cross-site")
		}
		seats.ServeHTTP(response, request)
		if seats.Close(); response.Code != http.StatusForbidden {
			t.Errorf("%s: status %d", name, response.Code)
		}
	}
}

func TestHumanIsRefusedOutsidePlay(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, args := range [][]string{
		{"compare", "toy", "human", "house:idle"},
		{"tournament", "toy", "house:idle", "me=human", "--out", "results"},
		{"play", "toy", "legacy:human", "house:idle"},
	} {
		if got := bouttest.Run(t, toyGame, args...); got.Status != 2 || !strings.Contains(got.Stderr, "play GAME human house:greedy") {
			t.Errorf("bout %q: %v", args, got)
		}
	}
	// A bot that was called human before the word had a meaning is still that bot.
	if err := os.Mkdir(filepath.Join(dir, "human"), 0o755); err != nil {
		t.Fatal(err)
	}
	if got := bouttest.Run(t, toyGame, "compare", "toy", "human", "house:idle"); strings.Contains(got.Stderr, "is a person") {
		t.Errorf("a folder called human was taken for a person: %v", got)
	}
}

func TestInterruptSavesAMatchThatGoesOn(t *testing.T) {
	t.Parallel()
	for _, rivals := range [][]string{{"house:greedy"}, {"house:greedy", "house:idle"}} {
		path := filepath.Join(t.TempDir(), "m.bout")
		play := append([]string{"play", "toy", "human"}, rivals...)
		run := start(t, engine.Games{toyGame}, append(slices.Clip(play), "--replay", path)...)
		p := sit(t, run.address)
		for step := range 2 {
			p.untilDue(0, step)
			p.must("order", `"action":{"take":2}`)
		}
		p.untilDue(0, 2)
		if code, notes := run.stop(); code != 1 || !strings.Contains(notes, "m.bout --at 2") {
			t.Fatalf("Ctrl-C gave status %d and %q", code, notes)
		}
		if got := verified(t, toyGame, path).Players; got[0].Reason != "left the match" || got[1].Status != match.OK {
			t.Errorf("the saved result is %+v", got)
		}

		// Leaving again before any order must not touch the file.
		resume, before := append(slices.Clip(play), "--from", path, "--at", "2", "--replay", path), read(t, path)
		run = start(t, engine.Games{toyGame}, resume...)
		sit(t, run.address).untilDue(0, 2)
		if code, notes := run.stop(); code != 1 || strings.Contains(notes, "saved") || !bytes.Equal(read(t, path), before) {
			t.Errorf("Ctrl-C before any order gave status %d and %q, or changed the replay", code, notes)
		}

		address, _ := serve(t, engine.Games{toyGame}, resume...)
		p = sit(t, address)
		for step := 2; step < 5; step++ {
			p.untilDue(0, step)
			p.must("order", `"action":{"take":1}`)
		}
		wantScores(t, p.untilOver()[:2], 2*2+3*1, 5*3)
	}
}

func TestTakeOverFacesTheBotThatViewWasGiven(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "m.bout")
	record(t, toyGame, path, "house:idle", "alice=house:idle")
	top, _ := serve(t, engine.Games{toyGame}, "view", path, "--bot", "alice="+testbot.Bot("rude"))
	p := sit(t, top+decode[string](t, []byte(upload(t, top+"_seat/?step=3&seat=0", read(t, path)).body))[1:])
	for step := 3; step < 5; step++ {
		p.untilDue(0, step)
		p.must("order", `"action":{"take":1}`)
	}
	// The program exits at step 4, as no house bot would.
	if p.untilOver(); p.status.Result.Players[1].Name != "alice" || p.status.Result.Players[1].Status != match.Crashed {
		t.Errorf("the rival was %+v", p.status.Result.Players[1])
	}
}
