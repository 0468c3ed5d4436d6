// Package champion is the dungeon's strongest house bot. games/dungeon/champion.md describes its strategy.
package champion

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
)

// maxParty is the most adventurers that it buys or directs, which bounds the work of a step.
const maxParty = 5

type bot struct {
	rng     *rand.Rand
	world   world
	rivals  rivals
	roads   roads
	planner planner
	fight   skirmish
	party   []*member
	moves   []dungeon.Move
}

// member is one of our adventurers.
type member struct {
	adventurer
	// tour holds the tiles of the stops that it means to make, and exit the portal after them, if any.
	tour []tile
	exit tile
	job  job
	// ordered is whether its move in this step is settled.
	ordered bool
	// stalled rises while it is kept from its job, and lurked counts its turns at an open portal.
	stalled, lurked int
}

// New returns a champion for one seat of one match.
func New(setup game.Setup[dungeon.Rules]) game.Bot[dungeon.View, dungeon.Action] {
	b := &bot{rng: rand.New(rand.NewPCG(uint64(setup.Seed), 0))}
	b.roads.world, b.fight.world = &b.world, &b.world
	b.planner.world, b.planner.roads, b.planner.rivals, b.planner.rng = &b.world, &b.roads, &b.rivals, b.rng
	return b
}

// Act goes from what is known, through the plan for the round, to this turn's moves.
func (b *bot) Act(turn *game.Turn, view *dungeon.View, into *dungeon.Action) error {
	if view.GameState.Round != b.world.round {
		b.party, b.fight.spent = nil, 0
	}
	b.world.update(view)
	b.rivals.update(&b.world, view, b.party)
	b.syncParty(view)
	b.moves = b.moves[:0]
	if len(b.party) > 0 {
		b.roads.price(b.party, &b.rivals)
		b.planner.plan(b.party)
		b.assignJobs()
		b.explain(turn)
		b.skirmishes()
		b.march()
	}
	into.Moves, into.Spawn = b.moves, b.shouldSpawn(view.GameState.TeamsGold[view.You])
	return nil
}

// syncParty brings the party up to date with the view.
func (b *bot) syncParty(view *dungeon.View) {
	party := make([]*member, 0, maxParty)
	for i := range view.GameState.Entities {
		e := &view.GameState.Entities[i]
		if e.Type != dungeon.Adventurer || e.Team != view.You || len(party) == maxParty {
			continue
		}
		m := b.memberWithID(e.ID)
		if m == nil {
			m = &member{}
		}
		m.adventurer, m.job, m.ordered = adventurerOf(e), job{}, false
		party = append(party, m)
	}
	b.party = party
}

func (b *bot) memberWithID(id int) *member {
	for _, m := range b.party {
		if m.id == id {
			return m
		}
	}
	return nil
}

func (b *bot) memberAt(at tile) *member {
	for _, m := range b.party {
		if m.at == at && m.hp > 0 {
			return m
		}
	}
	return nil
}
