package champion

import "github.com/bout-arena/bout/game"

// purpose is why a unit does something. They are in order of interest.
type purpose uint8

const (
	hunting purpose = iota
	breeding
	culling
	travelling
	purposes
)

var colours = [purposes]string{hunting: "#e33", breeding: "#f6c", culling: "#fa0", travelling: "#fff8"}

// maxShapes keeps the drawings of a full match within what a replay holds.
const maxShapes = 48

// intent is a part of a plan that is worth showing.
type intent struct {
	purpose  purpose
	from, to spot
}

func (p *planner) intend(why purpose, from, to spot) {
	p.intents = append(p.intents, intent{why, from, to})
}

// explain draws the chosen plan, and logs a line on it.
func (c *champion) explain(turn *game.Turn, found searchStats) {
	var counts [purposes]int
	shapes := 0
	for why := range purposes {
		for _, in := range c.best.intents {
			if in.purpose != why {
				continue
			}
			if counts[why]++; shapes < maxShapes {
				turn.Draw(c.shapeOf(in))
				shapes++
			}
		}
	}
	mood := "growing"
	switch {
	case found.turnsLeft < lastTurns:
		mood = "keeping every head"
	case found.raiding:
		mood = "raiding"
	}
	turn.Logf("%d against %d, %s: %d hunting, %d breeding, %d biting kin", found.heads, found.foes, mood,
		counts[hunting], 2*counts[breeding], counts[culling])
	switch {
	case found.gain >= victory/2:
		turn.Logf("best of %d plans over %d turns: it wins, or escapes a loss", found.plans, found.horizon)
	case found.plans > 1:
		turn.Logf("best of %d plans over %d turns: %d points above the first", found.plans, found.horizon, found.gain)
	}
}

// shapeOf is a ring round an egg, or else a line to a bite or a goal.
func (c *champion) shapeOf(in intent) game.Shape {
	x, y := c.planner.place(in.from)
	x2, y2 := c.planner.place(in.to)
	if in.purpose == breeding {
		return game.Shape{Type: "circle", X: float64(x2), Y: float64(y2), Radius: 0.5, Color: colours[breeding]}
	}
	return game.Shape{Type: "line", X: float64(x), Y: float64(y), X2: float64(x2), Y2: float64(y2), Color: colours[in.purpose]}
}
