package contest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestABotThatNeverAnswersFailsItsTrialThoughLateRepliesPass(t *testing.T) {
	testbot.Need(t, "python3")
	f := start(t, "")
	f.stop()
	def := toy.Def()
	def.PassWhenLate = true
	f.games = engine.Games{engine.New(def, toy.House(), nil)}
	const config = "[rules]\nturns = 2\n[clock]\nstartup = '1m'\nstep = '50ms'\nbank = '0s'\n"
	f.ok(os.WriteFile(filepath.Join(f.dir, "contest.toml"), []byte(config), 0o600))
	f.open()
	mute := zipOf("bot.py", "import sys\nprint('{\"ready\":true}', flush=True)\nsys.stdin.read()\n")
	v := f.push(f.register("ann"), mute)
	if v.Status != api.VersionFailed || !strings.Contains(v.Log, "answered no step of its trial match in time") {
		t.Errorf("got %+v", v)
	}
}
