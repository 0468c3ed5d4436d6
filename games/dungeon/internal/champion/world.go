package champion

import "github.com/bout-arena/bout/games/dungeon"

// world is this round's dungeon: each tile as it was last seen, or else as the chart has it.
type world struct {
	chart
	rules       dungeon.PublicRules
	round, turn int
	// coin scales the prices in this package, which are given for a chest of 12 gold or a vase of 3.
	coin float64

	cells [tileCount]cell
	// seenAt holds the turn on which each tile was last in sight, or 0.
	seenAt [tileCount]int32
	fire   fire
	// home is our spawner, and vacant lists those that are known to be nobody's.
	home   tile
	vacant map[tile]bool
	// portals lists those not known to be gone, and lostPortals counts the others.
	portals     []tile
	lostPortals int
	// loot is the gold that is not known to have been taken.
	loot int
}

// cell is a tile's thing with its hit points, and the gold on its floor.
type cell struct {
	thing    thing
	hp, gold int32
}

// richestPile keeps sums of gold far from overflow.
const richestPile = 1 << 28

func (w *world) update(view *dungeon.View) {
	w.rules, w.turn = view.Rules, view.GameState.Turn
	w.coin = max(float64(w.rules.ChestGold)/12, float64(w.rules.VaseGold)/3, 0.1)
	seen, redrawn := w.read(view)
	if view.GameState.Round != w.round {
		w.round, w.home, w.vacant, redrawn = view.GameState.Round, nowhere, map[tile]bool{}, true
		clear(w.seenAt[:])
		w.fire.sighted = w.fire.sighted[:0]
	}
	if redrawn {
		for at, what := range &w.layout {
			if w.seenAt[at] == 0 {
				w.cells[at] = cell{thing: what, hp: int32(w.fullHP(what))}
			}
		}
		w.fire.forecast(w)
	}
	for at := range seen.All() {
		w.cells[at.Index()], w.seenAt[at.Index()] = cell{thing: bare}, int32(w.turn)
	}
	surprises := len(w.fire.sighted)
	for i := range view.GameState.Entities {
		w.note(&view.GameState.Entities[i], view.You)
	}
	if len(w.fire.sighted) > surprises {
		w.fire.forecast(w)
	}
	w.recount()
}

func (w *world) note(e *dungeon.Entity, us int) {
	at := tileAt(e.X, e.Y)
	c := &w.cells[at]
	switch what := thingOf(e.Type); {
	case e.Type == dungeon.Gold:
		c.gold = int32(min(e.Gold, richestPile))
	case e.Type == dungeon.Corruption && !w.fire.burns(at, w.turn):
		w.fire.sighted = append(w.fire.sighted, flame{at, w.turn})
	case what == spawner && e.Team == us:
		c.thing, w.home = what, at
	case what == spawner:
		c.thing, w.vacant[at] = what, e.Team < 0
	case what != bare:
		c.thing, c.hp = what, int32(e.HP)
	}
}

func (w *world) recount() {
	w.portals, w.lostPortals, w.loot = w.portals[:0], 0, 0
	for _, at := range w.open {
		c := &w.cells[at]
		switch {
		case c.thing == spawner && w.turn >= w.rules.CorruptionStartAt:
			c.thing = bare
		case c.thing == portal:
			w.portals = append(w.portals, at)
		case w.layout[at] == portal:
			w.lostPortals++
		}
		w.loot += w.goldIn(*c)
	}
}

func (w *world) fullHP(what thing) int {
	switch what {
	case chest:
		return w.rules.ChestHP
	case vase:
		return w.rules.VaseHP
	case door:
		return w.rules.DoorHP
	case portal:
		return w.rules.PortalHP
	}
	return 0
}

// goldIn is what clearing a tile and entering it yields.
func (w *world) goldIn(c cell) int {
	switch c.thing {
	case chest:
		return int(c.gold) + w.rules.ChestGold
	case vase:
		return int(c.gold) + w.rules.VaseGold
	}
	return int(c.gold)
}

// hits is the number of blows that take so many hit points, or more than a round has turns for.
func (w *world) hits(hp int) int {
	switch {
	case hp <= 0:
		return 0
	case w.rules.AdventurerDamage == 0:
		return w.rules.MaxTurns + 1
	}
	return min((hp-1)/w.rules.AdventurerDamage+1, w.rules.MaxTurns+1)
}

// struck returns a cell after one blow.
func (w *world) struck(c cell) cell {
	if c.hp = max(c.hp-int32(w.rules.AdventurerDamage), 0); c.hp == 0 && c.thing.breakable() {
		return cell{thing: bare, gold: int32(w.goldIn(c))}
	}
	return c
}

func (w *world) openPortal(at tile) bool { return w.cells[at].thing == portal && w.cells[at].hp == 0 }

// isDeadEnd reports whether a tile can be reached from one side only.
func (w *world) isDeadEnd(at tile) bool {
	walls := 0
	for _, side := range sides {
		if w.cells[at+side].thing == wall {
			walls++
		}
	}
	return walls == len(sides)-1
}
