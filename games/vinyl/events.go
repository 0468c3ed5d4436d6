package vinyl

import (
	"fmt"
	"math"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// eventTypes declares the events. The rulebook describes their data.
func eventTypes() []game.EventType {
	return []game.EventType{
		{Type: "launch", Data: launchData{}, Doc: "A ship of the seat leaves a station."},
		{Type: "dock", Data: dockData{}, Doc: "A ship of the seat docks, and unloads."},
		{Type: "jettison", Data: loadData{}, Doc: "A ship of the seat throws out an asteroid."},
		{Type: "pickup", Data: loadData{}, Doc: "A ship of the seat collects an asteroid."},
		{Type: "shatter", Data: shatterData{}, Doc: "A ship of the seat breaks an asteroid."},
		{Type: "bounce", Data: bounceData{}, Doc: "An asteroid bounces off a station. The seat is -1."},
		{Type: "contact", Data: contactData{}, Doc: "A ship of the seat is damaged in a collision."},
		{Type: "beam", Data: beamData{}, Doc: "A ship of the seat fires its laser."},
		{Type: "wreck", Data: wreckData{}, Doc: "A ship of the seat is destroyed."},
	}
}

type moment struct {
	Tick int     `json:"tick"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

type thingData struct {
	Kind string `json:"kind"`
	Seat int    `json:"seat"`
	ID   int    `json:"id"`
}

type asteroidData struct {
	Asteroid int      `json:"asteroid"`
	Material Material `json:"material"`
	Mass     float64  `json:"mass"`
}

type launchData struct {
	moment
	Ship    int `json:"ship"`
	Station int `json:"station"`
}

type dockData struct {
	launchData
	Tons float64 `json:"tons"`
}

type loadData struct {
	moment
	Ship int `json:"ship"`
	asteroidData
}

type shatterData struct {
	moment
	asteroidData
	Fragments []int `json:"fragments"`
}

type bounceData struct {
	moment
	Asteroid int `json:"asteroid"`
	Station  int `json:"station"`
}

type contactData struct {
	moment
	Ship   int       `json:"ship"`
	With   thingData `json:"with"`
	Damage float64   `json:"damage"`
}

type beamData struct {
	moment
	Ship   int        `json:"ship"`
	X2     float64    `json:"x2"`
	Y2     float64    `json:"y2"`
	Target *thingData `json:"target,omitempty"`
	Damage float64    `json:"damage,omitempty"`
}

type wreckData struct {
	moment
	Ship  int       `json:"ship"`
	Cause string    `json:"cause"`
	By    thingData `json:"by"`
	Cargo float64   `json:"cargo"`
}

// notableTons is the least loss of vinyl that earns a headline.
const notableTons = 10

func rounded(x float64) float64 { return math.Round(x*100) / 100 }

func (s *State) at(p geom.Vec) moment { return moment{s.tick, rounded(p.X), rounded(p.Y)} }

func (t thing) data() thingData {
	switch {
	case t.ship != nil:
		return thingData{"ship", int(t.ship.seat), int(t.ship.number)}
	case t.asteroid != nil:
		return thingData{"asteroid", game.Nobody, t.asteroid.id}
	}
	return thingData{Kind: "station", Seat: t.station}
}

func (a *asteroid) data() asteroidData {
	return asteroidData{a.id, materialOf(a.uranium), rounded(a.mass)}
}

func (s *State) emit(kind string, sh *ship, headline string, data any) {
	s.log.Emit(game.Event{Type: kind, Seat: int(sh.seat), Headline: headline, Data: data})
}

func (s *State) emitLaunch(sh *ship, from geom.Vec) {
	if !s.log.WantsEvents() {
		return
	}
	station := 0
	if from == stationPlaces[1] {
		station = 1
	}
	s.emit("launch", sh, "", launchData{s.at(sh.p), int(sh.number), station})
}

// emitDock is called before the ship unloads.
func (s *State) emitDock(sh *ship, station int) {
	if !s.log.WantsEvents() {
		return
	}
	var headline string
	switch lead := s.vinyl[station] - s.vinyl[1-station]; {
	case station != int(sh.seat):
		if sh.cargo >= notableTons {
			headline = fmt.Sprintf("delivers %.1f tons to the wrong station", sh.cargo)
		}
	case lead <= tieMargin && lead+sh.cargo > tieMargin:
		headline = fmt.Sprintf("takes the lead with a delivery of %.1f tons", sh.cargo)
	}
	s.emit("dock", sh, headline, dockData{launchData{s.at(sh.p), int(sh.number), station}, rounded(sh.cargo)})
}

// emitLoad reports a pickup or a jettison.
func (s *State) emitLoad(kind string, sh *ship, a *asteroid) {
	if s.log.WantsEvents() {
		s.emit(kind, sh, "", loadData{s.at(a.p), int(sh.number), a.data()})
	}
}

func (s *State) emitShatter(a *asteroid, seat int, fragments []asteroid) {
	if !s.log.WantsEvents() {
		return
	}
	ids := make([]int, len(fragments))
	for i := range fragments {
		ids[i] = fragments[i].id
	}
	s.log.Emit(game.Event{Type: "shatter", Seat: seat, Data: shatterData{s.at(a.p), a.data(), ids}})
}

func (s *State) emitBounce(a *asteroid, station int) {
	if s.log.WantsEvents() {
		s.log.Emit(game.Event{Type: "bounce", Seat: game.Nobody, Data: bounceData{s.at(a.p), a.id, station}})
	}
}

func (s *State) emitContact(sh *ship, with thing, damage float64) {
	if s.log.WantsEvents() {
		s.emit("contact", sh, "", contactData{s.at(sh.p), int(sh.number), with.data(), rounded(damage)})
	}
}

// emitBeam is called before the impact, which is 0 for a miss, takes effect.
func (s *State) emitBeam(sh *ship, b *beam, impact float64) {
	if !s.log.WantsEvents() {
		return
	}
	data, length := beamData{moment: s.at(sh.p), Ship: int(sh.number)}, b.length
	var headline string
	if impact > 0 {
		damage := impact / s.rules.DamageDivisor
		data.Target, data.Damage, length = new(b.target.data()), rounded(damage), b.distance
		if burnt := min(damage, s.vinyl[b.target.station]); data.Target.Kind == "station" && burnt >= notableTons {
			whose := "the other"
			if b.target.station == int(sh.seat) {
				whose = "its own"
			}
			headline = fmt.Sprintf("burns %.1f tons of vinyl in %s station", burnt, whose)
		}
	}
	end := b.from.Add(b.along.Scale(length))
	data.X2, data.Y2 = rounded(end.X), rounded(end.Y)
	s.emit("beam", sh, headline, data)
}

func (s *State) emitWreck(sh *ship, by thing, cause string) {
	if s.log.WantsEvents() {
		headline := fmt.Sprintf("loses ship %d to a %s", sh.number, cause)
		s.emit("wreck", sh, headline, wreckData{s.at(sh.p), int(sh.number), cause, by.data(), rounded(sh.cargo)})
	}
}
