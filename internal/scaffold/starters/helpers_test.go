package starters_test

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestMain(m *testing.M) {
	// A bot's $BOUT is the test binary.
	if len(os.Args) > 1 && os.Args[1] == "sim" {
		bout.Main(append(games.All(), simulatedOddGame())...)
	}
	testbot.Main(m, nil)
}

var (
	farmGame      = engine.New(farm.Def(), farmhouse.Bots(), nil)
	galapagosGame = engine.New(galapagos.Def(), galapagoshouse.Bots(), nil)
	dungeonGame   = engine.New(dungeon.Def(), dungeonhouse.Bots(), nil)
	vinylGame     = engine.New(vinyl.Def(), vinylhouse.Bots(), nil)
	shipped       = engine.Games{farmGame, galapagosGame, dungeonGame, vinylGame}
)

var toolchains = map[string][]string{
	"python": {"python3"}, "javascript": {"node"}, "go": {"go"}, "java": {"javac", "java"}, "cpp": {"g++"},
	"rust": {"cargo"}, "typescript": {"node", "tsc"}, "csharp": {"dotnet"},
}

// generousClock is a clock that a loaded machine cannot run out.
var generousClock = game.Clock{Startup: time.Minute, Step: time.Minute}

// newStarter runs `bout new`, and returns the folder.
func newStarter(t testing.TB, g *engine.Game, language string) string {
	t.Helper()
	testbot.Need(t, toolchains[language]...)
	dir := filepath.Join(t.TempDir(), "my bot (é)")
	bouttest.MustRun(t, g, "new", g.Name, dir, "--lang", language)
	return dir
}

// contestant plays one built bot against house:idle, in one process for as long as that lives.
type contestant struct {
	t    testing.TB
	game *engine.Game
	bot  *bot.Bot
	pool *bot.Pool
	// params is nil for those in its bout.toml.
	params game.Params
}

func enter(t testing.TB, g *engine.Game, dir string) *contestant {
	t.Helper()
	source, err := bot.Resolve(g, dir)
	check(t, err)
	built, err := source.Build(t.Context(), io.Discard)
	check(t, err)
	pool := bot.NewPool(1)
	t.Cleanup(func() { pool.Close(false) })
	return &contestant{t, g, built, pool, nil}
}

// play returns the result, and what the bot did in each step.
func (c *contestant) play(preset, changes string, seed int64, seat int) (*match.Result, []match.Decision) {
	c.t.Helper()
	rules, err := c.game.RestoreRules(preset, []byte(changes))
	check(c.t, err)
	var decisions []match.Decision
	config := match.Config{
		Rules: rules, Seed: seed, Clock: generousClock,
		Names:   slices.Insert([]string{"idle"}, seat, "starter"),
		Players: slices.Insert([]match.Player{player.House("idle")}, seat, c.bot.PlayerWith(c.pool, c.params)),
		Watchers: []match.Watcher{func(frame *match.Frame) error {
			for _, d := range frame.Seats {
				if d.Seat == seat && frame.Type == "step" {
					d.Action, d.Draw, d.Errors = slices.Clone(d.Action), slices.Clone(d.Draw), slices.Clone(d.Errors)
					d.Metrics = maps.Clone(d.Metrics)
					decisions = append(decisions, d)
				}
			}
			return nil
		}},
	}
	result, err := match.Run(c.t.Context(), config)
	check(c.t, err)
	return result, decisions
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t testing.TB, dir, name, text string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
}

func wantWin(t *testing.T, result *match.Result, seat int) {
	t.Helper()
	if us := result.Players[seat]; us.Status != match.OK || us.Rejected > 0 || result.Players[1-seat].Rank != 2 {
		t.Errorf("preset %s, seed %d: want a win with no order ignored, got %+v", result.Preset, result.Seed, result.Players)
	}
}
