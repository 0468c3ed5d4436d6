package sdk_test

import (
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
	"github.com/bout-arena/bout/sdk"
)

var (
	bots  = map[string]func([]string){"example": func([]string) { Example() }, "probe": probe}
	games = engine.Games{
		withGreedy(farm.Def(), farmhouse.Bots()), withGreedy(galapagos.Def(), galapagoshouse.Bots()),
		withGreedy(dungeon.Def(), dungeonhouse.Bots()), withGreedy(vinyl.Def(), vinylhouse.Bots()),
	}
)

func TestMain(m *testing.M) { testbot.Main(m, bots) }

// withGreedy also makes a program, under the game's name, of its house:greedy.
func withGreedy[R, V, A any](def game.Def[R, V, A], house game.House[R, V, A]) *engine.Game {
	for _, bot := range house {
		if bot.Name == "greedy" {
			bots[def.Name] = func([]string) { sdk.RunBot(def, bot.New) }
		}
	}
	return engine.New(def, house, nil)
}

func TestAHouseBotPlaysTheSameThroughTheSDK(t *testing.T) {
	for _, g := range games {
		inline := bouttest.Play(t, g, "house:random", "house:greedy", "--seed", "5")
		piped := bouttest.Play(t, g, "house:random", testbot.Bot(g.Name), "--seed", "5", "--no-clock")
		if piped.Fingerprint != inline.Fingerprint {
			t.Errorf("%s: got %+v, want %+v", g.Name, piped, inline)
		}
	}
}

func TestTheExampleBeatsIdle(t *testing.T) {
	result := bouttest.Play(t, games[1], testbot.Bot("example"), "house:idle", "--seed", "1", "--no-clock")
	if result.Players[0].Rejected > 0 || result.Players[1].Rank != 2 {
		t.Errorf("got %+v", result.Players)
	}
}

func probe([]string) {
	sdk.RunBot(vinyl.Def(), func(setup game.Setup[vinyl.Rules]) game.Bot[vinyl.View, vinyl.Action] {
		return game.BotFunc[vinyl.View, vinyl.Action](func(turn *game.Turn, view *vinyl.View, into *vinyl.Action) error {
			fmt.Println("printed")
			turn.Logf("seed %d, %d turns, bank %v, %v left, %q", setup.Seed, setup.Rules.Turns, setup.Clock.Bank, turn.Time, turn.Errors)
			switch view.Turn {
			case 1:
				turn.Draw(game.Shape{Type: "cell", X: math.NaN()})
				turn.Draw(game.Shape{Type: "cell", X: 1, Y: 2})
			case 2:
				into.Orders = []vinyl.Order{{Thrust: math.Inf(1)}}
			case 3:
				return errors.New("stuck")
			case 4:
				panic("broken")
			}
			return nil
		})
	})
}

func TestExchanges(t *testing.T) {
	const ready = `{"ready":true,"reusable":true}` + "\n"
	start := func(name string, version int) string {
		return fmt.Sprintf(`{"type":"start","game":%q,"gameVersion":%d,"seed":7,"rules":{"turns":9,"new":1},"clock":{"bankMs":2000}}`+"\n", name, version)
	}
	step := func(turn int) string {
		return fmt.Sprintf(`{"type":"step","step":5,"view":{"turn":%d},"errors":["no"],"timeMs":30}`+"\n", turn)
	}
	begin := start("vinyl", vinyl.Def().Version)
	for _, tc := range []struct {
		name, input, replies, log string
		fails                     bool
	}{
		{"a pass, with its log", begin + step(0), ready + `{"step":5,"action":null}` + "\n", "printed\nseed 7, 9 turns, bank 2s, 30ms left, [\"no\"]\n", false},
		{"a second match", begin + `{"type":"end"}` + "\r\n\n" + begin, ready + ready, "", false},
		{"a drawing loses only its NaN", begin + step(1), ready + `{"step":5,"action":null,"draw":[{"type":"cell","x":1,"y":2}]}` + "\n", "", false},
		{"an infinity is left for bout to report", begin + step(2), ready + `{"step":5,"action":NaN}` + "\n", "", false},
		{"an error", begin + step(3), ready, "step 5: stuck", true},
		{"a panic keeps the log", begin + step(4), ready, "[\"no\"]\npanic: broken", true},
		{"another game", start("farm", 1), "", "this bot plays vinyl, not farm", true},
		{"another version", start("vinyl", 999), ready, "the match has version 999", false},
		{"a step with no start", step(0), "", "before the start", true},
		{"not JSON", "hello\n", "", "cannot read", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			argv := testbot.Argv("probe")
			cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
			var replies, log strings.Builder
			cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(tc.input), &replies, &log
			if err := cmd.Run(); (err != nil) != tc.fails || replies.String() != tc.replies || !strings.Contains(log.String(), tc.log) {
				t.Errorf("got %v, replies %q and log %q", err, replies.String(), log.String())
			}
		})
	}
}
