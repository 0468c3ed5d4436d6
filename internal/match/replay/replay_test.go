package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var games = engine.Games{engine.New(toy.Def(), toy.House(), toy.Legacy(false))}

// talker plays as a script does, and may say more or forfeit.
type talker struct {
	match.Script
	say func(*talker, *match.Turn)
}

func (t *talker) Act(turn *match.Turn) error {
	t.say(t, turn)
	return t.Script.Act(turn)
}

func record(t testing.TB, turns int, players ...match.Player) []byte {
	t.Helper()
	rules, err := games[0].RestoreRules("standard", fmt.Appendf(nil, `{"turns":%d}`, turns))
	if err != nil {
		t.Fatal(err)
	}
	recorder, err := NewRecorder()
	if err != nil {
		t.Fatal(err)
	}
	defer recorder.Close()
	result, err := match.Run(t.Context(), match.Config{
		Rules: rules, Seed: 7, Clock: rules.Clock(), Names: []string{"ann", "bob", "cy"}[:len(players)], Players: players,
		Watchers: []match.Watcher{recorder.Watch},
	})
	var packed bytes.Buffer
	if err == nil {
		err = recorder.Pack(&packed, result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func houseMatch(t testing.TB) []byte {
	return record(t, 5, player.House("greedy"), player.House("random"))
}

// with opens a replay, and returns the first error of opening it or using it.
func with(packed []byte, use func(*Reader) error) error {
	r, err := NewReader("match.bout", bytes.NewReader(packed))
	if err != nil {
		return err
	}
	defer r.Close()
	return use(r)
}

func verify(t testing.TB, packed []byte) error {
	return with(packed, func(r *Reader) error { return r.Verify(t.Context(), games) })
}

func unpacked(t testing.TB, packed []byte) string {
	t.Helper()
	var text strings.Builder
	if err := with(packed, func(r *Reader) error { return r.ExportJSONL(&text) }); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

var testPacker, _ = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))

func repacked(text string) []byte { return testPacker.EncodeAll([]byte(text), nil) }

func TestEveryCutAndEveryFlippedBitIsNoticed(t *testing.T) {
	packed := houseMatch(t)
	text := unpacked(t, packed)
	for n := 1; n < len(packed); n++ {
		if err := with(packed[:n], (*Reader).Check); !errors.Is(err, ErrCut) {
			t.Fatalf("cut to %d of %d bytes: %v", n, len(packed), err)
		}
		flipped := slices.Clone(packed)
		flipped[n] ^= 1 << (n % 8)
		// A few bits of a zstd frame carry nothing.
		if verify(t, flipped) == nil && unpacked(t, flipped) != text {
			t.Fatalf("a flipped bit in byte %d went unnoticed", n)
		}
	}
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	text := unpacked(t, houseMatch(t))
	lines := slices.Collect(strings.Lines(text))
	edited := func(from, to string) []byte { return repacked(strings.Replace(text, from, to, 1)) }
	for name, tc := range map[string]struct {
		file []byte
		want error
	}{
		"empty":            {nil, ErrNotReplay},
		"not packed":       {[]byte(text), ErrNotReplay},
		"other content":    {repacked("{}\n"), ErrNotReplay},
		"newer":            {repacked(`{"format":"bout-replay","formatVersion":2,"players":"another shape"}` + "\n"), ErrNewer},
		"no end":           {repacked(strings.Join(lines[:len(lines)-1], "")), ErrCut},
		"half a line":      {repacked(text[:len(text)-9]), ErrCut},
		"a step missing":   {repacked(strings.Join(slices.Delete(slices.Clone(lines), 3, 4), "")), ErrDamaged},
		"after the end":    {repacked(text + lines[2]), ErrDamaged},
		"trailing rubbish": {append(houseMatch(t), "rubbish"...), ErrDamaged},
		"no such seat":     {edited(`"seat":1`, `"seat":2`), ErrDamaged},
		"no set-up":        {edited(`"setup"`, `"other"`), ErrDamaged},
		"a huge header":    {repacked(strings.Repeat(" ", maxHeader+1)), ErrOversized},
		"a huge line":      {repacked(lines[0] + strings.Repeat(" ", maxLine+1)), ErrOversized},
	} {
		if err := with(tc.file, (*Reader).Check); !errors.Is(err, tc.want) || !strings.HasPrefix(err.Error(), "match.bout ") {
			t.Errorf("%s: got %v, want %v", name, err, tc.want)
		}
	}
}

func TestVerifyFindsTampering(t *testing.T) {
	text := unpacked(t, houseMatch(t))
	if err := verify(t, repacked(strings.ReplaceAll(text, `,"`, `, "`))); err != nil {
		t.Errorf("white space alone: %v", err)
	}
	for _, tc := range []struct{ from, to, want string }{
		{`"take":3`, `"take":2`, "at step 0: state.coins[0] was recorded as 3, and is 2"},
		{`"scores":[6,`, `"scores":[7,`, "at step 1: the scores"},
		{`"score":15`, `"score":16`, "result.players[0].score was recorded as 16, and is 15"},
		{`"rank":1`, `"rank":2`, "result.players[0].rank"},
		{`"status":"ok"`, `"status":"timeout"`, "result.players[0].status"},
		{`"checksum":"`, `"checksum":"0`, "result.checksum"},
		{`"turns":5`, `"turns":4`, "at step 4: one has ended"},
		{`"setup":{"game":"toy","gameVersion":1,"preset":"standard","seed":7`, `"setup":{"game":"toy","gameVersion":9,"preset":"standard","seed":8`, "version 9 of toy"},
	} {
		err := verify(t, repacked(strings.Replace(text, tc.from, tc.to, 1)))
		if _, ok := errors.AsType[*Difference](err); !ok || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want %q", tc.to, err, tc.want)
		}
	}
}

func TestLogsAndDrawingsKeepTheirStartAndEnd(t *testing.T) {
	for _, tc := range []struct{ turns, size int }{{400, 10_000}, {3, 1_200_000}, {90, 10_000}} {
		var whole strings.Builder
		chatty := &talker{say: func(_ *talker, turn *match.Turn) {
			text := fmt.Sprintf("<%d %s %[1]d>", turn.Step, strings.Repeat("é", tc.size/2))
			whole.WriteString(text)
			turn.Log, turn.RawDrawing = []byte(text), fmt.Appendf(nil, "[%q]", text)
		}}
		var log strings.Builder
		var drawn []int
		drawBytes := 0
		err := with(record(t, tc.turns, player.House("idle"), chatty), func(r *Reader) error {
			return r.Each(func(f *match.Frame) error {
				d := f.Seats[1]
				if log.WriteString(d.Log); d.Draw != nil {
					drawn, drawBytes = append(drawn, f.Step), drawBytes+len(d.Draw)
				}
				if strings.Contains(d.Log, ">") && !strings.Contains(d.Log, fmt.Sprintf(" %d>", f.Step)) || !utf8.ValidString(d.Log) {
					t.Errorf("step %d has another's log, or half a character", f.Step)
				}
				return nil
			})
		})
		if err != nil {
			t.Fatal(err)
		}
		got, all := log.String(), whole.String()
		if len(all) < 1<<20 {
			if got != all || len(drawn) != tc.turns {
				t.Errorf("%+v: something within the limits was cut", tc)
			}
			continue
		}
		start, end, marked := strings.Cut(strings.Replace(got, drawMarker, "", 1), logMarker)
		if !marked || len(got) > 1<<20 || min(len(start), len(end)) < 500<<10 || !strings.HasPrefix(all, start) || !strings.HasSuffix(all, end) {
			t.Errorf("%+v: kept %d and %d bytes of log; marked: %v", tc, len(start), len(end), marked)
		}
		if drawBytes > 1<<20 || !strings.Contains(got, drawMarker) || tc.size < 1<<19 && (drawn[0] != 0 || drawn[len(drawn)-1] != tc.turns-1) {
			t.Errorf("%+v: kept %d bytes of drawings, at steps %v", tc, drawBytes, drawn)
		}
	}
}

func secretive(secret string, failAt int) match.Player {
	return &talker{say: func(t *talker, turn *match.Turn) {
		t.Next = fmt.Appendf(nil, `{"take":2,"note":%q}`, secret)
		turn.Log, turn.RawDrawing = []byte(secret), fmt.Appendf(nil, "[%q]", secret)
		switch turn.Step {
		case 1:
			t.Next = fmt.Appendf(nil, `{"take":%q}`, secret)
		case failAt:
			t.Fault = &match.Fault{Status: match.Timeout, Reason: "was late", Quotes: match.Quotes{Detail: secret, LastLine: secret}, LogTail: secret}
		}
	}}
}

func TestARedactedReplayKeepsNoSecretAndVerifies(t *testing.T) {
	redact := func(packed []byte, seats ...int) []byte {
		var out bytes.Buffer
		if err := with(packed, func(r *Reader) error { return r.Redact(games, seats, &out) }); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	full := record(t, 5, secretive("ALPHA", 4), secretive("BRAVO", 3), secretive("CHARLIE", -1))
	forAnn := redact(full, 0)
	text := unpacked(t, forAnn)
	if err := verify(t, forAnn); err != nil || strings.Contains(text, "BRAVO") || strings.Contains(text, "CHARLIE") ||
		strings.Count(text, "ALPHA") != strings.Count(unpacked(t, full), "ALPHA") || !strings.Contains(text, `"redacted":true,"redactedFor":[0]`) {
		t.Errorf("%v\n%s", err, text)
	}
	feed := func(packed []byte, seat int) error {
		return with(packed, func(r *Reader) error { return r.Feed(t.Context(), games, seat, io.Discard) })
	}
	if feed(forAnn, 0) != nil || feed(forAnn, 1) == nil || feed(redact(forAnn, 1), 1) == nil {
		t.Error("only a seat that was kept whole can be fed")
	}
}

// The first release stored a bot's words inside the reason, in the header and in the frame.
func TestQuotesInTheReasonsOfAnOldReplayStayPrivate(t *testing.T) {
	fails := &talker{say: func(t *talker, _ *match.Turn) { t.Fault = &match.Fault{Status: match.Crashed, Reason: "REASON"} }}
	text := unpacked(t, record(t, 5, fails, player.House("greedy")))
	for stored, public := range map[string]string{
		"exited with status 3 without replying; its last line was `SECRET`":  "exited with status 3 without replying",
		"was late; its last line was `SECRET; its last line was `SECRET``":   "was late",
		"broke the protocol: it said SECRET; its last line was `SECRET`":     "broke the protocol",
		"gave no complete HTTP response (malformed HTTP status code SECRET)": "gave no complete HTTP response",
	} {
		old := repacked(strings.ReplaceAll(text, "REASON", stored))
		for seat, wantSecrets := range []int{2 * strings.Count(stored, "SECRET"), 0} {
			var out bytes.Buffer
			if err := with(old, func(r *Reader) error { return r.Redact(games, []int{seat}, &out) }); err != nil {
				t.Fatal(err)
			}
			got := unpacked(t, out.Bytes())
			if strings.Count(got, "SECRET") != wantSecrets || strings.Count(got, `"reason":"`+public+`"`) != 2 || verify(t, out.Bytes()) != nil {
				t.Errorf("%q, redacted for seat %d:\n%s", stored, seat, got)
			}
		}
	}
}

func TestLegacyExportIsGivenTheWholeMatch(t *testing.T) {
	var log strings.Builder
	err := with(record(t, 5, secretive("x", 3), player.House("greedy")), func(r *Reader) error { return r.ExportLegacy(t.Context(), games, &log) })
	if want := "[2 3]\n[2 6]\n[4 9]\n[ann bob] [2 1] [\"timeout\" \"\"]\n"; err != nil || log.String() != want {
		t.Errorf("got %q, %v", log.String(), err)
	}
}

func FuzzReplay(f *testing.F) {
	f.Add(unpacked(f, record(f, 5, secretive("x", 3), player.House("random"))))
	f.Fuzz(func(t *testing.T, text string) {
		packed := repacked(text)
		for _, use := range []func(*Reader) error{
			func(r *Reader) error { return r.Verify(t.Context(), games) },
			func(r *Reader) error { return r.Feed(t.Context(), games, 0, io.Discard) },
			func(r *Reader) error { return r.Redact(games, nil, io.Discard) },
			func(r *Reader) error { return r.ExportLegacy(t.Context(), games, io.Discard) },
		} {
			if bug, ok := errors.AsType[*engine.PanicError](with(packed, use)); ok && bug.Value != "the toy broke" {
				t.Fatalf("%v\n%s", bug, bug.Stack)
			}
		}
		if with(packed, (*Reader).Check) == nil {
			for line := range strings.Lines(text) {
				if !json.Valid([]byte(line)) {
					t.Fatalf("%q passed for a line of a replay", line)
				}
			}
		}
	})
}

func TestReadersLeaveNothingToEachOther(t *testing.T) {
	packed := houseMatch(t)
	open := func(packed []byte) *Reader {
		r, err := NewReader("match.bout", bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	for range 3 {
		cut := open(packed[:len(packed)-10])
		if err := cut.Check(); !errors.Is(err, ErrCut) {
			t.Fatal(err)
		}
		cut.Close()
		cut.Close()
		first, second := open(packed), open(packed)
		if err := errors.Join(first.Check(), second.Check()); err != nil {
			t.Fatal(err)
		}
		first.Close()
		second.Close()
	}
}
