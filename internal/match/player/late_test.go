package player_test

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestALateReplyPassesIfTheGameSaysSo(t *testing.T) {
	def := toy.Def()
	def.PassWhenLate = true
	lenient := engine.New(def, toy.House(), nil)
	web := httptest.NewServer(webBot("step 1", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, new(atomic.Int32)))
	t.Cleanup(web.Close)
	// The bot that is late once replies when its rival is asked, and so when its own turn has passed.
	transcript := filepath.Join(t.TempDir(), "transcript")
	rivals := map[string]string{"once": bot("transcribe", transcript)}
	for name, tc := range map[string]struct {
		bot, rule string
		status    match.Status
		// The bots take one coin in each of the five steps that they answer in time.
		coins, late int
		error       string
	}{
		"once":             {bot("late-once", transcript), "turns=5", match.OK, 4, 1, "no reply came in time"},
		"over HTTP":        {web.URL, "turns=5", match.OK, 4, 1, "no reply came in time"},
		"for good":         {bot("stalls-later"), "turns=3", match.OK, 1, 2, "no reply came in time"},
		"with a hint":      {bot("python-dict"), "turns=1", match.OK, 0, 1, "use json.dumps"},
		"with a full pipe": {bot("stops-reading"), "padding=500000", match.OK, 1, 4, "no reply came in time"},
		"but not a crash":  {bot("crash"), "turns=5", match.Crashed, 0, 0, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, _ := recorded(t, lenient, append([]string{tc.bot, cmp.Or(rivals[name], "house:idle"), "--set", tc.rule}, shortClock...)...)
			p := result.Players[0]
			if p.Status != tc.status || p.Score != float64(tc.coins) || p.Rejected != tc.late || p.AlwaysLate != (tc.late > 0 && tc.coins == 0) ||
				tc.late > 0 && !strings.Contains(p.CommonErrors[0].Error, tc.error) {
				t.Errorf("got %+v", p)
			}
		})
	}
}
