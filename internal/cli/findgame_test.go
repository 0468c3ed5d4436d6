package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func failure(t *testing.T, g *engine.Game, line string) (status int, said string) {
	var out strings.Builder
	status = Run(t.Context(), engine.Games{g}, strings.Fields(line), Streams{In: strings.NewReader(""), Out: &out, Err: &out})
	return status, out.String()
}

func TestAPresetThatBreaksItsRangesIsRefusedAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	def := toy.Def()
	def.Presets["unset"] = func() toy.Rules { return toy.Rules{} }
	const want = "the preset unset of toy is broken: rule turns must be from 1 to 100000, not 0; fix it"
	for _, line := range []string{
		"play toy house:idle house:idle --replay match.bout", "compare toy house:idle house:idle --out run", "new toy mybot", "serve --data contest",
	} {
		status, said := failure(t, engine.New(def, toy.House(), nil), line)
		if left, _ := os.ReadDir("."); status != exitFailed || !strings.Contains(said, want) || len(left) > 0 {
			t.Errorf("%s: exit %d, left %v, and said %s", line, status, left, said)
		}
	}
}

func TestATeamIsToldWhereItsContestsGameComesFrom(t *testing.T) {
	t.Setenv("BOUT_CONFIG_DIR", t.TempDir())
	g := engine.New(toy.Def(), toy.House(), nil)
	if _, said := failure(t, g, "rules paint"); strings.Contains(said, "download --game") {
		t.Errorf("with no login: %s", said)
	}
	if _, err := (client.Login{Server: "http://localhost:1", Team: "ant", Token: "t"}).Save(); err != nil {
		t.Fatal(err)
	}
	if status, said := failure(t, g, "rules paint"); status != exitUsage || !strings.Contains(said, "download --game") {
		t.Errorf("with a login: exit %d, and said %s", status, said)
	}
}

func TestABotsFolderInPlaceOfTheGameGetsAHint(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("mybot", 0o755); err != nil {
		t.Fatal(err)
	}
	for name, hinted := range map[string]bool{"mybot": true, "tyo": false} {
		status, said := failure(t, engine.New(toy.Def(), toy.House(), nil), "play "+name+" house:idle")
		if status != exitUsage || strings.Contains(said, "the game's name comes first") != hinted {
			t.Errorf("%s: exit %d, and said %s", name, status, said)
		}
	}
}
