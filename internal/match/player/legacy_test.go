package player_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func legacy(habit string) string { return habit + "=legacy:" + testbot.Bot("legacy", habit) }

func TestLegacyBots(t *testing.T) {
	for _, tcp := range []bool{false, true} {
		g := engine.New(toy.Def(), toy.House(), toy.Legacy(tcp))
		either := func(overStdio, overTCP string) string { return map[bool]string{false: overStdio, true: overTCP}[tcp] }
		t.Run(fmt.Sprint("tcp=", tcp, "/sound"), func(t *testing.T) {
			t.Parallel()
			result, frames := recorded(t, g, legacy("good"), legacy("words"), "--set", "padding=300000")
			good, words := result.Players[0], result.Players[1]
			if end := frames[len(frames)-1].Seats; good.Score != 10 || words.Status != match.OK || words.Rejected != 5 ||
				end[0].Log != "told end 1\n" || end[1].Log != "told end 2\n" {
				t.Errorf("got %+v, and at the end %+v", result, end)
			}
		})
		for _, tc := range []struct {
			habit  string
			flags  []string
			status match.Status
			reason string
		}{
			{"absent", []string{"--startup-time", "300ms"}, match.FailedToStart, either("was not ready within 300ms (awaiting hello", "did not connect to its port within 300ms")},
			{"crash-at-start", nil, match.FailedToStart, either("status 4 before it was ready", "status 4 before it connected")},
			{"rude", nil, match.FailedToStart, `broke the protocol: its greeting was "go away"`},
			{"drops", nil, match.Crashed, either("closed its standard output", "closed its connection")},
			{"hang", shortClock, match.Timeout, "no reply within 1s"},
			{"endless-line", nil, match.OverLimit, "a line of more than 1 MiB"},
		} {
			t.Run(fmt.Sprint("tcp=", tcp, "/", tc.habit), func(t *testing.T) {
				t.Parallel()
				result, _ := recorded(t, g, append([]string{legacy(tc.habit), "house:idle"}, tc.flags...)...)
				if p := result.Players[0]; p.Status != tc.status || !strings.Contains(p.Explain(), tc.reason) || strings.Contains(p.Reason, "go away") {
					t.Errorf("got %+v", p)
				}
			})
		}
	}
}

func TestALegacyBotUnderAnotherPresetDrawsAWarning(t *testing.T) {
	t.Parallel()
	for preset, warned := range map[string]bool{"standard": true, "original": false} {
		output := bouttest.Run(t, toyGame, "play", "toy", legacy("good"), "house:idle", "--preset", preset)
		if output.Status != 0 || strings.Contains(output.Stderr, "add --preset original") != warned {
			t.Errorf("%s: %v", preset, output)
		}
	}
}
