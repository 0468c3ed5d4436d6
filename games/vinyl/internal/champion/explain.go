package champion

import (
	"fmt"
	"math"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

var jobNames = [...]string{
	shelter: "shelter", gather: "gather", refuel: "refuel", quarry: "break", deliver: "deliver",
	withhold: "withhold", hunt: "hunt", raid: "raid", guard: "guard",
}

const (
	aimColour = "crimson"
	// drawnSeconds is the most of a flight that is drawn.
	drawnSeconds = 30
)

// explain draws each ship's plan, and logs a line on it.
func (b *bot) explain(turn *game.Turn) {
	for i := range b.pilots {
		p := &b.pilots[i]
		if !p.job.done {
			turn.Logf("%s", p.summary())
			b.drawPlan(turn, p)
		}
	}
}

func (p *pilot) summary() string {
	j := &p.job
	text := fmt.Sprintf("ship %d: %s", p.Number, jobNames[j.kind])
	switch {
	case j.rock != nil:
		text += fmt.Sprintf(" asteroid %d (%.0f t)", j.id, j.rock.Mass)
	case j.kind == hunt:
		text += fmt.Sprintf(" ship %d", j.id)
	}
	if !j.stop {
		text += fmt.Sprintf(" in %.0f s, for %.2f t/s", p.course.arrival, j.rate)
	}
	if p.shot.length > 0 {
		text += fmt.Sprintf("; fires at a %s %.0f away", p.shot.at, p.shot.line.Len())
	}
	if p.charge >= 1 {
		text += fmt.Sprintf("; %.0f t to the shield", p.charge)
	}
	return text
}

func (b *bot) drawPlan(turn *game.Turn, p *pilot) {
	label := whole(p.p.Add(geom.Vec{Y: float64(3.5 * p.radius)}).Wrap())
	if !p.Docked {
		turn.Draw(game.Shape{Type: "text", X: label.X, Y: label.Y, Text: jobNames[p.job.kind]})
	}
	if p.shot.length > 0 {
		drawCircle(turn, p.next.Add(p.shot.line), 1.5*p.radius, aimColour)
	}
	if p.job.stop {
		return
	}
	until := min(p.course.arrival, drawnSeconds)
	for _, l := range p.course.legs {
		if end := min(l.until, until); end > l.from {
			drawPath(turn, l.p, l.at(end).Sub(l.p))
		}
	}
	if p.job.rock != nil || p.job.kind == hunt {
		drawCircle(turn, p.job.target.at(p.course.arrival), p.job.target.radius+4, "")
	}
}

func drawCircle(turn *game.Turn, centre geom.Vec, radius float64, colour string) {
	centre = whole(centre.Wrap())
	turn.Draw(game.Shape{Type: "circle", X: centre.X, Y: centre.Y, Radius: math.Round(radius), Color: colour})
}

// drawPath draws a straight flight, cut where it leaves the world and comes back on the other side.
func drawPath(turn *game.Turn, from, path geom.Vec) {
	const maxPieces = 4
	for piece := 0; piece < maxPieces && path.Len() > 1; piece++ {
		from = from.Wrap()
		part := path.Scale(min(1, shareToEdge(from.X, path.X), shareToEdge(from.Y, path.Y)))
		a, z := whole(from), whole(from.Add(part))
		turn.Draw(game.Shape{Type: "line", X: a.X, Y: a.Y, X2: z.X, Y2: z.Y})
		// A small step over the edge makes sure that the next piece wraps.
		from, path = from.Add(part).Add(path.Unit().Scale(0.1)), path.Sub(part)
	}
}

// shareToEdge is the part of a move along one axis that stays within the world.
func shareToEdge(from, move float64) float64 {
	if move == 0 {
		return 1
	}
	return (math.Copysign(geom.Size/2, move) - from) / move
}

// whole rounds a point, which keeps a replay's drawings small.
func whole(p geom.Vec) geom.Vec { return geom.Vec{X: math.Round(p.X), Y: math.Round(p.Y)} }
