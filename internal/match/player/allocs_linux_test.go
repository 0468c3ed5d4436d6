//go:build !race

// The race detector makes pools forget, and so allocate.

package player_test

import (
	"testing"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestAStepAllocatesNothingOfItsOwn(t *testing.T) {
	process := func() match.Player { return player.Process(sandbox.Command{Argv: testbot.Argv("bot", "good")}, nil) }
	rules, err := toyGame.RestoreRules("standard", []byte(`{"turns":1000}`))
	if err != nil {
		t.Fatal(err)
	}
	for name, tc := range map[string]struct {
		players  []match.Player
		recorded bool
	}{
		"house bots":    {[]match.Player{player.House("idle"), player.House("random")}, false},
		"prompt bots":   {[]match.Player{&patiently{Player: process()}, player.House("idle")}, false},
		"slower bots":   {[]match.Player{plainly{process()}, plainly{process()}}, false},
		"with a replay": {[]match.Player{process(), process()}, true},
	} {
		t.Run(name, func(t *testing.T) {
			config := match.Config{Rules: rules, Clock: match.NoClock, Names: []string{"a", "b"}, Players: tc.players}
			if tc.recorded {
				recorder, err := replay.NewRecorder()
				if err != nil {
					t.Fatal(err)
				}
				defer recorder.Close()
				config.Watchers = []match.Watcher{recorder.Watch}
			}
			m, err := match.Start(t.Context(), config)
			if err != nil {
				t.Fatal(err)
			}
			defer m.Close()
			got := testing.AllocsPerRun(100, func() {
				if err := m.Step(t.Context()); err != nil {
					t.Fatal(err)
				}
			})
			want := 0.0
			if tc.recorded {
				// The toy allocates its position and its standings, and a position that is not a pointer is copied.
				want = 1 + testing.AllocsPerRun(10, func() { _, _ = m.State().Position(), m.State().Result() })
			}
			if got > want || m.Over() {
				t.Errorf("%v allocations in a step, want %v", got, want)
			}
		})
	}
}
