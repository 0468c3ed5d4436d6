package cli

import (
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
)

func TestOnlyFinalsUnderWayAreSaidToBePaused(t *testing.T) {
	for phase, want := range map[api.FinalsPhase]bool{
		api.FinalsNotStarted: false, api.FinalsSettling: true, api.FinalsPlaying: true, api.FinalsPlayed: false, api.FinalsRevealed: false,
	} {
		var out strings.Builder
		a := &app{Streams: Streams{Out: &out}}
		a.printFinals(&api.Finals{Phase: phase, Paused: true, Reason: "Traceback:\n  line 1"})
		if got := strings.Contains(out.String(), "They are paused. Traceback:\n  line 1\n"); got != want {
			t.Errorf("finals that are %s print %q", phase, out.String())
		}
	}
}
