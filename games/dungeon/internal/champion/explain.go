package champion

import "github.com/bout-arena/bout/game"

// The drawing shows so many straight stretches of each route, and so many later stops.
const drawnStretches, drawnStops = 5, 2

const (
	dangerColour = "#ff5a4d"
	portalColour = "#b48cff"
)

// explain logs each member's job, and draws its route, its next stops and the enemies that are out of sight.
func (b *bot) explain(turn *game.Turn) {
	if !turn.Watched {
		return
	}
	for _, m := range b.party {
		if m.job.route == nil {
			turn.Logf("#%d: wait", m.id)
			continue
		}
		x, y := m.job.route.goal.xy()
		turn.Logf("#%d: %s at %d,%d; %d stops planned", m.id, m.job.task, x, y, len(m.tour))
		drawJob(turn, m)
	}
	for _, e := range b.rivals.enemies {
		if e.seenAt < b.world.turn && e.hp > 0 {
			x, y := e.at.xy()
			turn.Draw(game.Shape{Type: "text", X: float64(x), Y: float64(y), Text: "?", Color: dangerColour})
		}
	}
}

func drawJob(turn *game.Turn, m *member) {
	colour, r := "", m.job.route
	switch m.job.task {
	case hunting:
		colour = dangerColour
	case banking, pooling, blocking:
		colour = portalColour
	}
	for at, n := m.at, 0; at != r.goal && r.next[at] != nowhere && n < drawnStretches; n++ {
		x, y := at.xy()
		for side := r.next[at] - at; r.next[at]-at == side; {
			at = r.next[at]
		}
		x2, y2 := at.xy()
		turn.Draw(game.Shape{Type: "line", X: float64(x), Y: float64(y), X2: float64(x2), Y2: float64(y2), Color: colour})
	}
	turn.Draw(circle(r.goal, 0.5, colour))
	for i := 1; i < len(m.tour) && i <= drawnStops; i++ {
		turn.Draw(circle(m.tour[i], 0.25, ""))
	}
}

func circle(at tile, radius float64, colour string) game.Shape {
	x, y := at.xy()
	return game.Shape{Type: "circle", X: float64(x), Y: float64(y), Radius: radius, Color: colour}
}
