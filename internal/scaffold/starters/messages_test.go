package starters_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

const oddStart = `{"type":"start","game":"odd","seat":0,"players":["a","b"],"rules":{"steps":100,"nanAt":-1,"crashAt":-1},` +
	`"clock":{"stepMs":1,"bankMs":0,"incrementMs":0},"seed":1}`

// feed gives the bot some lines, outside a match.
func (c *contestant) feed(lines ...string) (replies, log string, err error) {
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(c.t.Context(), c.bot.Command.Argv[0], c.bot.Command.Argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = c.bot.Command.Dir, strings.NewReader(strings.Join(lines, "\n")+"\n"), &stdout, &stderr
	err = cmd.Run()
	return stdout.String(), stderr.String(), err
}

// respell writes the same JSON value with its keys shuffled, and with spaces and escapes here and there.
func respell(value any, random *rand.Rand) string {
	var text string
	var parts []string
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, respell(key, random)+":"+respell(value[key], random))
		}
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		text = "{" + strings.Join(parts, ",") + "}"
	case []any:
		for _, item := range value {
			parts = append(parts, respell(item, random))
		}
		text = "[" + strings.Join(parts, ",") + "]"
	default:
		plain, _ := json.Marshal(value)
		text = string(plain)
		if word, isString := value.(string); isString && len(word) < 100 && random.IntN(3) == 0 {
			for _, unit := range utf16.Encode([]rune(word)) {
				parts = append(parts, fmt.Sprintf(`\u%04x`, unit))
			}
			text = `"` + strings.Join(parts, "") + `"`
		}
	}
	return strings.Repeat(" ", random.IntN(2)) + text + strings.Repeat("\t", random.IntN(2))
}

// wantAnySpellingRead holds a reader's paths for any JSON to the values that its fast paths, for bout's own spelling, give.
func wantAnySpellingRead(t *testing.T, probe *contestant) {
	t.Helper()
	lines, random := []string{oddStart}, rand.New(rand.NewPCG(1, 2))
	for step := range 30 {
		view, err := codec.Append(nil, laterView{Before: json.RawMessage(awkwardJSON), oddView: oddView{parcelAt(step)}})
		check(t, err)
		var message any
		exact := json.NewDecoder(bytes.NewReader(fmt.Appendf(nil, `{"type":"step","step":%d,"view":%s,"errors":[],"timeMs":1}`, step, view)))
		exact.UseNumber()
		check(t, exact.Decode(&message))
		lines = append(lines, respell(message, random))
	}
	replies, log, err := probe.feed(lines...)
	var decisions []match.Decision
	for reply := range strings.Lines(replies) {
		decisions = append(decisions, match.Decision{Action: decode[struct{ Action json.RawMessage }](t, []byte(reply)).Action})
	}
	if err != nil || len(decisions) != len(lines) {
		t.Fatalf("%d replies to %d lines, and %v:\n%.2000s", len(decisions), len(lines), err, log)
	}
	wantParcelsBack(t, decisions[1:])
}

func wantWrongGameNamed(t *testing.T, probe *contestant, language string) {
	t.Helper()
	want := "This bot was written for odd, but was given a match of farm. Start one for farm with: bout new farm FOLDER --lang " + language
	stray := *probe
	stray.game = farmGame
	result, _ := stray.play("standard", "{}", 1, 0)
	if us := result.Players[0]; us.Status != match.FailedToStart || !strings.Contains(us.LogTail, want) {
		t.Errorf("in the wrong game, want a failure to start that says %q, got %+v", want, us)
	}
	replies, log, err := probe.feed(`{"type":"start","game":"farm","rules":{"steps":["of another type"]},"seed":1}`)
	if err == nil || replies != "" || !strings.HasSuffix(strings.TrimSpace(log), want) {
		t.Errorf("with another game's rules, want to end with %q, got %v, %q and %q", want, err, replies, log)
	}
}
