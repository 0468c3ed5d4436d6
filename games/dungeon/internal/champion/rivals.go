package champion

import (
	"slices"

	"github.com/bout-arena/bout/games/dungeon"
)

const (
	// memoryTurns is how long an enemy is taken to be where it was last seen.
	memoryTurns = 8
	// maxEnemies bounds the work of a step where adventurers are cheap.
	maxEnemies = 12
	// meekAfter is how many good chances to strike a team must pass up to be taken for one that never does.
	meekAfter = 2
)

// rivals is what is known of the other teams.
type rivals struct {
	round int
	teams [4]team
	// enemies holds the adventurers that were seen lately.
	enemies []*enemy
	// alive estimates how many they have on the map, and escapes counts those that have banked gold.
	alive, escapes int
	// lastEscape is the turn of the latest escape, and lastAlive the latest with a rival on the map.
	lastEscape, lastAlive int
	// weight is what a rival's loss is worth to us: all of it in a duel, and less in a crowd.
	weight float64
}

type team struct {
	gold, alive int
	// struck is whether it has ever hit us, and spared counts the times that it could have.
	struck bool
	spared int
}

type enemy struct {
	adventurer
	// seenAt is the turn of the last sighting.
	seenAt int
	// still counts the turns for which it has stood on its tile.
	still int
	// chased counts the turns of a hunt that has not hurt it, and it is left alone until leftUntil.
	chased, leftUntil int
}

// isPassive reports whether an enemy's team seems never to fight. One blow ends that for the match.
func (r *rivals) isPassive(e *enemy) bool { return r.teams[e.team].isPassive() }

func (t *team) isPassive() bool { return !t.struck && t.spared >= meekAfter }

// dangerous reports whether a team that may fight is on the map.
func (r *rivals) dangerous() bool {
	return slices.ContainsFunc(r.teams[:], func(t team) bool { return t.alive > 0 && !t.isPassive() })
}

// update takes in a view. party is as our last moves left it.
func (r *rivals) update(w *world, view *dungeon.View, party []*member) {
	r.judge(w, view, party)
	r.audit(w, view)
	for i := range view.GameState.Entities {
		if e := &view.GameState.Entities[i]; e.Type == dungeon.Adventurer && e.Team != view.You {
			r.sight(adventurerOf(e), w.turn)
		}
	}
	r.enemies = slices.DeleteFunc(r.enemies, func(e *enemy) bool { return e.hp <= 0 || w.turn-e.seenAt > memoryTurns })
	var inSight [len(r.teams)]int
	for _, e := range r.enemies {
		if e.seenAt == w.turn {
			inSight[e.team]++
		} else if int(w.seenAt[e.at]) == w.turn {
			r.follow(w, e)
		}
	}
	r.alive = 0
	for id := range r.teams {
		r.teams[id].alive = max(r.teams[id].alive, inSight[id])
		r.alive += r.teams[id].alive
	}
	if r.alive > 0 {
		r.lastAlive = w.turn
	}
}

// follow moves an enemy that has slipped out of sight to the neighbouring tile that hides it, or has it
// forgotten if there is none.
func (r *rivals) follow(w *world, e *enemy) {
	for _, side := range sides {
		if next := e.at + side; w.cells[next].thing.walkable() && int(w.seenAt[next]) != w.turn {
			e.at, e.still = next, 0
			return
		}
	}
	e.hp = 0
}

func (r *rivals) sight(a adventurer, turn int) {
	i := slices.IndexFunc(r.enemies, func(e *enemy) bool { return e.id == a.id })
	if i < 0 {
		if len(r.enemies) < maxEnemies {
			r.enemies = append(r.enemies, &enemy{adventurer: a, seenAt: turn})
		}
		return
	}
	e := r.enemies[i]
	if e.still++; e.at != a.at {
		e.still = 0
	}
	e.adventurer, e.seenAt = a, turn
}

// audit counts heads by the teams' gold, which is public: a fall is a spawn, and a rise an escape.
func (r *rivals) audit(w *world, view *dungeon.View) {
	fresh := r.round != w.round
	if fresh {
		r.enemies, r.escapes, r.lastEscape = nil, 0, 0
		r.weight = 2 / float64(len(view.Teams))
	}
	for id, gold := range view.GameState.TeamsGold {
		t := &r.teams[id]
		if id == view.You {
			continue
		}
		if r.round == 0 {
			t.gold = w.rules.StartingGold
		}
		if fresh {
			t.alive = 1
		}
		if gold < t.gold {
			t.alive++
		} else if gold > t.gold && !fresh {
			t.alive = max(t.alive-1, 0)
			r.escapes, r.lastEscape = r.escapes+1, w.turn
		}
		t.gold = gold
	}
	r.round = w.round
}

// judge learns which teams fight, from what became of those that we left next to an enemy.
func (r *rivals) judge(w *world, view *dungeon.View, party []*member) {
	for _, m := range party {
		for _, e := range r.enemies {
			if m.hp <= 0 || e.hp <= 0 || e.seenAt != w.turn-1 || e.at.apart(m.at) != 1 {
				continue
			}
			unhurt := m.hp
			if w.fire.burns(m.at, w.turn-1) {
				unhurt -= w.rules.CorruptionDamage
			}
			switch t := &r.teams[e.team]; {
			case find(view, m.id).hp < unhurt:
				t.struck = true
			// Running from a lost fight proves nothing.
			case find(view, e.id).at == e.at || w.hits(e.hp) >= w.hits(m.hp):
				t.spared++
			}
		}
	}
}

// find returns the zero adventurer if the view does not show the one with this id.
func find(view *dungeon.View, id int) adventurer {
	for i := range view.GameState.Entities {
		if e := &view.GameState.Entities[i]; e.ID == id {
			return adventurerOf(e)
		}
	}
	return adventurer{}
}

// at returns the enemy that is in sight on a tile, or nil.
func (r *rivals) at(at tile, turn int) *enemy {
	for _, e := range r.enemies {
		if e.at == at && e.seenAt == turn && e.hp > 0 {
			return e
		}
	}
	return nil
}
