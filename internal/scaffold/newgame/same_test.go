package newgame_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/scaffold/newgame/template/games/mygame"
	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

// The templates share a rulebook, and the kits' generator is Go's PCG. So the module's game says what
// each kit must answer, down to the house bots' moves and the encoder's numbers.
func TestEveryTemplateIsTheSameGame(t *testing.T) {
	t.Parallel()
	for _, k := range []kit{pythonKit, nodeKit, compiledKit} {
		t.Run(k.name, func(t *testing.T) {
			r := k.start(t, k.write(t))
			r.ask("hello", message{"protocol": 1})
			for seats := 2; seats <= 4; seats++ {
				playBeside(t, r, seats, 1<<53-uint64(seats))
			}
		})
	}
}

// The module's own tests build and play its starters in every language. So a folder's work if they are the same.
func TestEveryTemplateHasTheSameStarters(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "mygame")
	// Each kit is held to the one copy of the schemas when it starts.
	bouttest.MustRun(t, stockGame, "new-game", "mygame", dir, "--lang", "python")
	folder, err := config.OpenGame(dir, referee.Options{})
	check(t, err)
	defer folder.Close()
	for _, language := range starters.Languages() {
		var written [2]map[string]string
		for i, g := range []*engine.Game{folder, engine.New(mygame.Def(), mygame.House(), nil)} {
			starter, err := starters.New(g, language)
			check(t, err)
			out := t.TempDir()
			check(t, starter.Write(out))
			written[i] = map[string]string{}
			for _, file := range starter.Files() {
				// Their commands name the game by its path.
				if file != "README.md" {
					written[i][file] = readFile(t, filepath.Join(out, file))
				}
			}
		}
		wantSame(t, language, written[0], written[1])
	}
}

// The ids of a match's things. A seat's house bot has the seat's number.
const (
	stateID = 10 + iota
	copyID
	encoderID
)

func playBeside(t *testing.T, r *conversation, seats int, seed uint64) {
	def, house := mygame.Def(), mygame.House()
	rules, players := def.Presets["blitz"](), make([]string, seats)
	state, err := def.New(rules, seats, *rand.NewPCG(seed, 0))
	check(t, err)
	status := r.ask("new", message{"id": stateID, "rules": rules, "seats": seats, "seed": seed})

	var bots []game.Bot[mygame.View, mygame.Action]
	for seat := range seats {
		kind := house[[]int{2, 1, 2, 0}[seat]]
		bots = append(bots, kind.New(game.Setup[mygame.Rules]{Seat: seat, Rules: rules, Seed: int64(seat + seats)}))
		r.ask("bot", message{"id": seat, "name": kind.Name, "seat": seat, "players": players, "rules": rules, "seed": seat + seats})
	}
	encoder := def.NewEncoder(game.Setup[mygame.Rules]{Rules: rules})
	spaces := r.ask("encoder", message{"id": encoderID, "seat": 0, "players": players, "rules": rules, "seed": 1})
	wantSame(t, "the spaces", reencode[game.Spaces](t, spaces), encoder.Spaces())

	for step := 0; len(state.ToAct()) > 0; step++ {
		at := fmt.Sprintf("%d seats, step %d: ", seats, step)
		wantSame(t, at+"toAct", status["toAct"], state.ToAct())
		actions := make([]mygame.Action, seats)
		for seat, bot := range bots {
			var view mygame.View
			state.View(seat, &view)
			wantSame(t, at+"a view", status["views"].([]any)[seat], view)
			got := r.ask("act", message{"id": seat, "view": view})["action"]
			check(t, bot.Act(new(game.Turn), &view, &actions[seat]))
			wantSame(t, at+"a house bot's action", reencode[mygame.Action](t, got), actions[seat])
		}
		if step%5 == 0 {
			compareEncoders(t, r, encoder, reencode[mygame.View](t, status["views"].([]any)[0]), actions[0])
			actions[1] = mygame.Action{Move: mygame.South, Drop: true} // House bots give no illegal orders.
			// A copy goes on as its original would, and so does a position that is loaded into it.
			r.ask("copy", message{"id": copyID, "from": stateID})
			r.ask("step", message{"id": stateID, "actions": actions})
			r.ask("copy", message{"id": stateID, "from": copyID})
			r.ask("load", message{"id": stateID, "position": state.Position()})
			if refusal := r.try("load", message{"id": stateID, "position": message{"floor": [][]int{}, "painters": []int{}, "carrying": []int{}}}); refusal["refused"] == nil {
				t.Fatalf("an empty floor got %v", refusal)
			}
		}
		log := &game.Log{Watched: true, Rejections: []game.Rejection{}, Events: []game.Event{}}
		state.Step(actions, log)
		status = r.ask("step", message{"id": stateID, "actions": actions, "watch": true})
		wantSame(t, at+"the position", status["position"], state.Position())
		wantSame(t, at+"the events", status["events"], log.Events)
		wantSame(t, at+"the result", reencode[game.Result](t, status), state.Result())
		type rejection struct {
			Seat          int
			Field, Reason string
		}
		wantSame(t, at+"the rejections", reencode[[]rejection](t, status["rejections"]), reencode[[]rejection](t, log.Rejections))
	}
	wantSame(t, "the end", []any{status["toAct"], status["why"]}, []any{[]int{}, state.(game.Explainer).Explain()})
	r.ask("drop", message{"ids": []int{stateID, copyID, encoderID, 99}})
}

func compareEncoders(t *testing.T, r *conversation, encoder game.Encoder[mygame.View, mygame.Action], view mygame.View, action mygame.Action) {
	got := reencode[struct {
		Observation []float64
		Mask        []bool
	}](t, r.ask("observe", message{"id": encoderID, "view": view}))
	// The rulebook gives the sizes, and the first choice of each head is always allowed.
	observation, mask := make([]float32, 5+6*7*7), []bool{0: true, 5: true, 6: false}
	encoder.Observe(&view, observation, mask)
	wantSame(t, "the mask and the size", []any{got.Mask, len(got.Observation)}, []any{mask, len(observation)})
	for i, want := range observation {
		if math.Abs(got.Observation[i]-float64(want)) > 1e-6 {
			t.Fatalf("observation[%d] is %v, want %v", i, got.Observation[i], want)
		}
	}
	choices := make([]int, 2)
	encoder.Imitate(&view, &action, choices)
	wantSame(t, "the choices", r.ask("imitate", message{"id": encoderID, "action": action})["choices"], choices)
	chosen := r.ask("choose", message{"id": encoderID, "choices": choices})["action"]
	wantSame(t, "the chosen action", reencode[mygame.Action](t, chosen), action)
}
