package dungeon

import (
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
	"github.com/bout-arena/bout/games/internal/feature"
)

// The rulebook's "Learning" describes the encoding.
const (
	// partyRows is how many adventurers can be moved. A fifth would cost 81 gold.
	partyRows = 4

	worldSize, selfSize, sideSize = 6 + maxTeams, 4, 9

	routeSize      = 1 + len(directions)
	adventurerSize = selfSize + len(directions)*sideSize + numGoals*routeSize
	moveChoices    = 1 + len(directions)
)

type encoder struct {
	rules  PublicRules
	seat   int
	memory memory
	// ids[:rows] are the adventurers that have a row, in rising order.
	ids   [partyRows]int
	rows  int
	moves [partyRows]Move
}

func newEncoder(setup game.Setup[Rules]) game.Encoder[View, Action] {
	return &encoder{rules: setup.Rules.PublicRules, seat: setup.Seat}
}

func (*encoder) Spaces() game.Spaces {
	return game.Spaces{
		Observation: []game.Part{{Name: "world", Shape: []int{worldSize}}, {Name: "party", Shape: []int{partyRows, adventurerSize}}},
		Action:      []game.Heads{{Name: "move", Count: partyRows, Choices: moveChoices, Of: "party"}, {Name: "spawn", Count: 1, Choices: 2}},
	}
}

func (e *encoder) Observe(view *View, observation []float32, mask []bool) {
	r, state := &e.rules, &view.GameState
	party := e.memory.update(view, make([]int, 0, partyRows))
	slices.SortFunc(party, func(a, b int) int { return state.Entities[a].ID - state.Entities[b].ID })
	cost, count := r.SpawnCost(len(party)), len(party)
	e.rows = min(count, partyRows)

	*(*[worldSize - maxTeams]float32)(observation) = [...]float32{
		feature.Ratio(state.Turn, 3*r.CorruptionStartAt), feature.Ratio(state.Turn, r.MaxTurns), feature.Ratio(r.NbRounds-state.Round, r.NbRounds),
		feature.Ratio(slices.Index(view.Teams, e.seat), len(view.Teams)), feature.Ratio(count, partyRows), feature.Squash(float64(cost), 9),
	}
	for i := range state.TeamsGold {
		observation[worldSize-maxTeams+i] = feature.Squash(state.TeamsGold[(e.seat+i)%len(state.TeamsGold)], 30)
	}
	for row, index := range party[:e.rows] {
		e.ids[row] = state.Entities[index].ID
		e.observeAdventurer(&state.Entities[index], observation[worldSize+row*adventurerSize:][:adventurerSize], mask[row*moveChoices+1:])
	}
	mask[partyRows*moveChoices+1] = count < partyRows && state.Turn < r.CorruptionStartAt && cost <= state.TeamsGold[e.seat]
}

func (e *encoder) observeAdventurer(a *Entity, out []float32, mask []bool) {
	r, m, at := &e.rules, &e.memory, grid.At(a.X, a.Y)
	*(*[selfSize]float32)(out) = [...]float32{
		1, feature.Ratio(a.HP, r.AdventurerHP), feature.Squash(a.Gold, 30), feature.Flag(m.at(at).things&hasFire != 0),
	}
	out = out[selfSize:]
	for way := range directions {
		t := m.at(at.Neighbour(way))
		has := func(things thingSet) float32 { return feature.Flag(t.things&things != 0) }
		mask[way] = t.things&(hasWall|hasSpawner) == 0 && (t.things&hasHeal == 0 || a.Gold >= r.HealCost)
		*(*[sideSize]float32)(out) = [...]float32{
			feature.Flag(mask[way]), has(hasChest | hasVase), has(hasDoor), has(hasPortal), has(hasFoe), has(hasFriend),
			has(hasSpikes), has(hasFire), feature.Squash(int(t.hp), 4),
		}
		out = out[sideSize:]
	}
	for goal, route := range m.routes(at) {
		if route.steps > 0 {
			out[goal*routeSize], out[goal*routeSize+1+route.way] = 1-feature.Squash(route.steps-1, 8), 1
		}
	}
}

func (e *encoder) Act(_ *View, choices []int, into *Action) {
	moves := e.moves[:0]
	for row, id := range e.ids[:e.rows] {
		if choices[row] > 0 {
			moves = append(moves, Move{AdventurerID: id, Direction: directions[choices[row]-1]})
			into.Moves = moves
		}
	}
	into.Spawn = choices[partyRows] == 1
}

func (e *encoder) Imitate(_ *View, action *Action, choices []int) {
	for row, id := range e.ids[:e.rows] {
		for _, move := range action.Moves {
			if move.AdventurerID == id {
				choices[row] = 1 + slices.Index(directions[:], move.Direction)
			}
		}
	}
	if action.Spawn {
		choices[partyRows] = 1
	}
}
