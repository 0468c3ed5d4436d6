package champion

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

const (
	// thrustLag is how much later, in seconds, a thrust acts on average for coming in five impulses.
	thrustLag = 0.4
	impulses  = 5
	// never stands for a time that does not come. Unlike infinity, it can be multiplied by zero.
	never = 1e6
)

// leg is a straight part of a flight: a motion, and the seconds from now for which it holds.
type leg struct {
	// p is the place at the time from.
	p, v        geom.Vec
	from, until float64
}

func (l leg) at(seconds float64) geom.Vec { return l.p.Add(l.v.Scale(seconds - l.from)) }

// touches returns when the leg comes within reach of a body, or never. The world wraps, so they can
// meet in many places: this finds the meeting nearest the time around.
func (l leg) touches(b body, reach, around float64) float64 {
	drift := b.v.Sub(l.v)
	gap := offset(l.at(around), b.at(around)).Sub(drift.Scale(around - l.from))
	outside, closing := gap.Len2()-float64(reach*reach), -gap.Dot(drift)
	if outside <= 0 {
		return l.from
	}
	discriminant := float64(closing*closing) - float64(outside*drift.Len2())
	if closing <= 0 || discriminant < 0 {
		return never
	}
	if when := l.from + outside/(closing+math.Sqrt(discriminant)); when <= l.until {
		return when
	}
	return never
}

// chase is the leg at full speed that comes within reach of a body soonest, from a given place and time.
func (w *world) chase(start geom.Vec, from float64, to body, reach float64) leg {
	speed, nearest := w.rules.MaxSpeed, offset(start, to.at(from))
	gap, seconds := nearest, catchUp(nearest, to.v, speed, reach)
	// Something that is running away may be met sooner head-on, round the other side of the world.
	otherWay := geom.Size - max(math.Abs(nearest.X), math.Abs(nearest.Y))
	if float64(2*speed*seconds)+reach > otherWay {
		for _, x := range [...]float64{-geom.Size, 0, geom.Size} {
			for _, y := range [...]float64{-geom.Size, 0, geom.Size} {
				image := nearest.Add(geom.Vec{X: x, Y: y})
				if s := catchUp(image, to.v, speed, reach); s < seconds {
					gap, seconds = image, s
				}
			}
		}
	}
	return leg{start, gap.Add(to.v.Scale(seconds)).Unit().Scale(speed), from, from + seconds}
}

// catchUp solves |gap + v*t| = reach + speed*t for t.
func catchUp(gap, v geom.Vec, speed, reach float64) float64 {
	outside := gap.Len2() - float64(reach*reach)
	if outside <= 0 {
		return 0
	}
	closing, advantage := float64(reach*speed)-gap.Dot(v), max(0, float64(speed*speed)-v.Len2())
	rate := closing + math.Sqrt(float64(closing*closing)+float64(advantage*outside))
	if rate <= 0 {
		return never
	}
	return min(outside/rate, never)
}

// eta estimates the seconds that a ship needs to come within reach of a body.
func (w *world) eta(s *ship, to body, reach float64) float64 {
	if s.Docked {
		return w.chase(s.p, w.lag, to, reach+w.launchJump()).until
	}
	steered := w.chase(s.at(w.lag), w.lag, to, reach).until
	return min(steered, leg{s.p, s.v, 0, steered}.touches(to, reach, steered))
}

// lagOf is the seconds for which a ship in effect keeps its old velocity, when it turns by an angle
// and then changes its velocity by so much. Weak engines take several steps over each.
func (w *world) lagOf(turn, change float64) float64 {
	const slowest = 30 // steps; an engine that needs more is as good as none
	lag := thrustLag
	if turn != 0 {
		lag += min(math.Ceil(math.Abs(turn)/w.rules.MaxTurn), slowest)
	}
	if change > w.rules.MaxThrust {
		lag += float64(min(change/w.rules.MaxThrust-1, slowest) / 2)
	}
	return lag
}

func (w *world) launchJump() float64 { return w.dockRange() + w.rules.LaunchGap }

// burn flies one step under thrust, governor included, and returns the fuel that it takes.
func (w *world) burn(s *ship, thrust float64) (p, v geom.Vec, fuel float64) {
	r := &w.rules
	p, v = s.p, s.v
	if s.Docked && thrust != 0 {
		p = p.Add(s.ahead.Scale(math.Copysign(w.launchJump(), thrust)))
	}
	effort := math.Abs(thrust)
	for range impulses {
		wanted := v.Add(s.ahead.Scale(thrust / impulses))
		if v = wanted.Cap(r.MaxSpeed); v != wanted {
			effort += wanted.Len() - r.MaxSpeed
		}
		p = p.Add(v.Scale(1.0 / impulses))
	}
	if s.Docked && r.FreeLaunch {
		return p, v, 0
	}
	return p, v, float64(effort * r.FuelPerThrust(s.Mass))
}

// thrustBudget is the change of velocity that a ship can pay for.
func (w *world) thrustBudget(s *ship) float64 {
	if s.Docked && w.rules.FreeLaunch {
		return max(w.rules.MaxThrust, s.Fuel/w.rules.FuelPerThrust(s.Mass))
	}
	return s.Fuel / w.rules.FuelPerThrust(s.Mass)
}

// turnTo is the turn that points a ship along a direction.
func (s *ship) turnTo(direction geom.Vec) float64 {
	return geom.Vec{X: s.ahead.Dot(direction), Y: s.ahead.Cross(direction)}.Angle()
}

// alignWith is the shorter of the turns that point a ship along a direction and against it. Thrust
// works backwards too.
func (s *ship) alignWith(direction geom.Vec) float64 {
	if s.ahead.Dot(direction) < 0 {
		return s.turnTo(direction.Scale(-1))
	}
	return s.turnTo(direction)
}
