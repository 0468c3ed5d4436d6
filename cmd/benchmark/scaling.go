package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
)

// axis is one way in which a game's rules make a match larger.
type axis struct {
	game, what string
	// small and large are changes to the standard rules, as JSON.
	small, large string
	bot          scripter
}

const turns = "turns"

// peaceful keeps galapagos's population as it starts, so that only one thing changes at a time.
const peaceful = `"healthPerTurn":0,"healthPerMove":0,"damageMul":0,"healthPerBreed":1000000`

func axes() []axis {
	var (
		greedyFarmer = scriptsOf(farm.Def(), houseBot(farmhouse.Bots(), "greedy"))
		busyFarmer   = scriptsOf(farm.Def(), newBusyFarmer)
		tribe        = scriptsOf(galapagos.Def(), houseBot(galapagoshouse.Bots(), "random"))
		greedyParty  = scriptsOf(dungeon.Def(), houseBot(dungeonhouse.Bots(), "greedy"))
		randomParty  = scriptsOf(dungeon.Def(), newRecruiter)
		fleet        = scriptsOf(vinyl.Def(), houseBot(vinylhouse.Bots(), "greedy"))
	)
	const (
		plantation = `{"width":60,"turns":60,"plantRadius":1000,"harvestRadius":1000,"bandPeriod":1000,"startingMoney":1000000,"carryingCapacity":%d}`
		island     = `{` + peaceful + `,"turnLimit":%d,"mapWidth":%d,"mapHeight":%d,"startingCreatures":%d}`
		// In half a minute the ships gather few of these, which are too light to break up.
		belt = `{"turns":30,"asteroidMass":8,"vinylAsteroids":%d,"uraniumAsteroids":%[1]d}`
	)
	return []axis{
		{"farm", turns, `{}`, `{"turns":1800,"bandPeriod":30}`, greedyFarmer},
		{"farm", "board", `{}`, `{"width":95,"height":158}`, greedyFarmer},
		{"farm", "crops", fmt.Sprintf(plantation, 30), fmt.Sprintf(plantation, 300), busyFarmer},
		{"galapagos", turns, fmt.Sprintf(island, 499, 30, 20, 7), fmt.Sprintf(island, 4999, 30, 20, 7), tribe},
		{"galapagos", "board", fmt.Sprintf(island, 499, 30, 20, 7), fmt.Sprintf(island, 499, 95, 63, 7), tribe},
		{"galapagos", "creatures", fmt.Sprintf(island, 99, 30, 20, 30), fmt.Sprintf(island, 99, 95, 63, 300), tribe},
		{"dungeon", turns, `{}`, `{"nbRounds":20}`, greedyParty},
		{"dungeon", "board", hall(20, 2, 128), hall(63, 2, 128), randomParty},
		{"dungeon", "adventurers", hall(40, 3, 10), hall(40, 30, 10), randomParty},
		{"vinyl", turns, `{}`, `{"turns":3000}`, fleet},
		{"vinyl", "asteroids", fmt.Sprintf(belt, 20), fmt.Sprintf(belt, 200), fleet},
	}
}

// measureScaling times an engine's whole match, at one size and at ten times that.
func measureScaling(b *bench) error {
	for _, a := range axes() {
		if err := a.measure(b); err != nil {
			return fmt.Errorf("%s's %s: %w", a.game, a.what, err)
		}
	}
	return nil
}

func (a axis) rules(changes string) (*engine.Rules, error) {
	g, err := games().Find(a.game)
	if err != nil {
		return nil, err
	}
	return g.RestoreRules("standard", []byte(changes))
}

// measure sets ten small matches against one large. One small match, played again and again, would
// fit the processor's caches and be learnt by its branch predictor.
func (a axis) measure(b *bench) error {
	count := b.size(10)
	small, err := a.matches(a.small, count)
	if err != nil {
		return err
	}
	large, err := a.matches(a.large, 1)
	if err != nil {
		return err
	}
	perStep, err := timeTasks(b, small, large)
	if err != nil {
		return err
	}
	// Lengths vary with the play, so each time is for the length that the match should have had.
	steps, longer := float64(small.units)/float64(count), 1.0
	if a.what == turns {
		if longer = 10; float64(large.units) < 7*steps {
			return fmt.Errorf("the long match ended after %d steps, and a short one has %.0f", large.units, steps)
		}
	}
	b.report(row{
		figure: a.game + ": a match with ten times the " + a.what, unit: "µs", target: atMostTimes(12),
		value: perStep[1] * steps * longer, baseline: perStep[0] * steps, against: "the smaller",
	})
	return nil
}

// matches returns the engine's part in the matches of seeds 1 to count, by the step.
func (a axis) matches(changes string, count int) (all task, err error) {
	rules, err := a.rules(changes)
	each := make([]task, count)
	for i := 0; i < count && err == nil; i++ {
		each[i], err = a.bot(rules, int64(i+1))
		all.units += each[i].units
	}
	all.work = func() (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = each[i].work()
		}
		return err
	}
	return all, err
}

// scripter plays a match of two bots, and returns the engine's part in it.
type scripter func(rules *engine.Rules, seed int64) (task, error)

func scriptsOf[R, V, A any](def game.Def[R, V, A], bot newBot[R, V, A]) scripter {
	return func(rules *engine.Rules, seed int64) (task, error) {
		var typed R
		text, err := rules.JSON()
		if err = errors.Join(err, wire.Unmarshal(text, &typed)); err != nil {
			return task{}, err
		}
		s, err := newScript(def, typed, 2, seed, bot)
		if err != nil {
			return task{}, err
		}
		return task{s.steps(), s.play}, nil
	}
}

// newBusyFarmer stays at the grocer, and buys, plants and harvests all the corn that it can carry, on
// its half of the field and in no order.
func newBusyFarmer(setup game.Setup[farm.Rules]) game.Bot[farm.View, farm.Action] {
	r := &setup.Rules
	var tiles []farm.Tile
	var seeds []farm.Planting
	const firstRow = 10
	half := r.Width / 2
	for _, i := range rand.New(rand.NewPCG(uint64(setup.Seed), 0)).Perm(half * (r.Height - firstRow))[:r.CarryingCapacity] {
		tile := farm.Tile{X: setup.Seat*half + i%half, Y: firstRow + i/half}
		tiles, seeds = append(tiles, tile), append(seeds, farm.Planting{Crop: farm.Corn, Tile: tile})
	}
	return game.BotFunc[farm.View, farm.Action](func(_ *game.Turn, view *farm.View, into *farm.Action) error {
		switch me := &view.Farmers[setup.Seat]; {
		case view.Phase == farm.PhaseMove:
			into.Move = &farm.Tile{X: me.X + max(-me.Speed, min(me.Speed, half-me.X))}
		case view.Phase != farm.PhaseAction || !r.IsGrocer(me.Tile):
		case me.Seeds.Corn > 0:
			into.Plant = seeds
		case len(view.Crops) == 0:
			into.Buy = []farm.Purchase{{Crop: farm.Corn, Count: len(seeds)}}
		case view.Crops[0].TurnsLeft == 0:
			into.Harvest = tiles
		}
		return nil
	})
}

// newRecruiter walks at random, and buys adventurers as soon as it can.
func newRecruiter(setup game.Setup[dungeon.Rules]) game.Bot[dungeon.View, dungeon.Action] {
	walker := houseBot(dungeonhouse.Bots(), "random")(setup)
	return game.BotFunc[dungeon.View, dungeon.Action](func(turn *game.Turn, view *dungeon.View, into *dungeon.Action) error {
		err := walker.Act(turn, view, into)
		into.Spawn = view.GameState.TeamsGold[view.You] > 0
		return err
	})
}

// hall returns dungeon's rules for a square room with pillars, in which nothing does harm and each team
// can afford so many adventurers.
func hall(side, adventurers, vision int) string {
	rows := make([][]byte, side)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte("."), side)
		for x := range side {
			if min(x, y) == 0 || max(x, y) == side-1 || x%4 == 0 && y%4 == 0 {
				rows[y][x] = '#'
			}
		}
	}
	rows[6][6], rows[side-6][side-6], rows[1][side-2] = '1', '2', 'P'
	return fmt.Sprintf(`{"map":["%s"],"nbRounds":1,"maxTurns":400,"visionLength":%d,"corruptionStartAt":10000,`+
		`"blockDamage":0,"adventurerDamage":0,"adventurerBaseCost":1,"startingGold":%d}`, bytes.Join(rows, []byte(`","`)), vision, adventurers-1)
}
