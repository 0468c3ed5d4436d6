package galapagos

import (
	"fmt"

	"github.com/bout-arena/bout/game"
)

// eventTypes declares the events. The rulebook describes their data.
func eventTypes() []game.EventType {
	return []game.EventType{
		{Type: "walk", Data: walkData{}, Doc: "A creature of the seat makes one or more moves in a row."},
		{Type: "trample", Data: trampleData{}, Doc: "The walk before this event ended on a plant, which is gone."},
		{Type: "graze", Data: grazeData{}, Doc: "A creature of the seat eats from a plant."},
		{Type: "bite", Data: biteData{}, Doc: "A creature of the seat bites another."},
		{Type: "breed", Data: breedData{}, Doc: "Two creatures of the seat lay an egg."},
		{Type: "hatch", Data: place{}, Doc: "An egg of the seat hatches."},
		{Type: "death", Data: deathData{}, Doc: "A creature of the seat dies."},
		{Type: "talk", Data: talkData{}, Doc: "The seat says something."},
	}
}

type (
	walkData struct {
		ID   int   `json:"id"`
		Path []int `json:"path"`
	}
	place struct {
		ID int `json:"id"`
		X  int `json:"x"`
		Y  int `json:"y"`
	}
	trampleData struct {
		place
		Plant int `json:"plant"`
	}
	grazeData struct {
		place
		Plant int `json:"plant"`
		Gain  int `json:"gain"`
	}
	biteData struct {
		place
		Victim int `json:"victim"`
		Damage int `json:"damage"`
		Gain   int `json:"gain"`
	}
	breedData struct {
		place
		Mate int `json:"mate"`
	}
	deathData struct {
		place
		Cause cause `json:"cause"`
	}
	talkData struct {
		Message string `json:"message"`
	}
)

type cause string

const (
	ofBite       cause = "bite"
	ofExhaustion cause = "exhaustion"
	ofHunger     cause = "hunger"
)

const (
	// maxTalkLength is the number of a message's characters that its event keeps; "…" marks a cut.
	maxTalkLength = 200
	// talksPerTurn is the number of a turn's messages that become events.
	talksPerTurn = 10
)

// milestone is a set of the headlines that a seat gets only once.
type milestone uint8

const (
	firstKill milestone = 1 << iota
	firstHatch
	firstPerfectStat
	lastCreature
	extinction
)

// eventRecorder turns one step into events. It is nil when nobody watches.
type eventRecorder struct {
	state *State
	log   *game.Log
	// walk is the data of the latest event, if that is a walk.
	walk  *walkData
	talks int
}

func (s *State) newEventRecorder(log *game.Log) *eventRecorder {
	if !log.WantsEvents() {
		return nil
	}
	return &eventRecorder{state: s, log: log}
}

func (t *eventRecorder) emit(kind string, seat int, headline string, data any) {
	t.walk = nil
	t.log.Emit(game.Event{Type: kind, Seat: seat, Headline: headline, Data: data})
}

// reaches reports whether this is the first time that the seat passes the milestone.
func (t *eventRecorder) reaches(seat int, m milestone) bool {
	seen := t.state.announced[seat]&m != 0
	t.state.announced[seat] |= m
	return !seen
}

func (t *eventRecorder) move(c *Creature, x, y int, trampled *Plant) {
	if t.walk == nil || t.walk.ID != c.ID {
		walk := &walkData{c.ID, append(make([]int, 0, 8), c.X, c.Y)}
		t.emit("walk", c.Owner, "", walk)
		t.walk = walk
	}
	t.walk.Path = append(t.walk.Path, x, y)
	if trampled != nil {
		t.emit("trample", c.Owner, "", trampleData{place{c.ID, x, y}, trampled.ID})
	}
}

func (t *eventRecorder) graze(c *Creature, p *Plant, gain int) {
	t.emit("graze", c.Owner, "", grazeData{place{c.ID, p.X, p.Y}, p.ID, gain})
}

func (t *eventRecorder) bite(c, victim *Creature, damage, gain int) {
	headline := ""
	if victim.dead() && victim.Owner != c.Owner && t.reaches(c.Owner, firstKill) {
		headline = "makes a first kill"
	}
	t.emit("bite", c.Owner, headline, biteData{place{c.ID, victim.X, victim.Y}, victim.ID, damage, gain})
}

func (t *eventRecorder) breed(c, mate *Creature) {
	t.emit("breed", c.Owner, "", breedData{place{c.ID, c.X, c.Y}, mate.ID})
}

func (t *eventRecorder) hatch(c *Creature) {
	headline := ""
	if t.reaches(c.Owner, firstHatch) {
		headline = "hatches a first baby"
	}
	for stat, value := range c.stats() {
		if value == t.state.rules.MaxStat && t.reaches(c.Owner, firstPerfectStat) {
			headline = fmt.Sprintf("evolves %s %d", statNames[stat], value)
		}
	}
	t.emit("hatch", c.Owner, headline, place{c.ID, c.X, c.Y})
}

func (t *eventRecorder) death(c *Creature, cause cause) {
	headline := ""
	switch left := t.state.population[c.Owner]; {
	case left == 1 && t.reaches(c.Owner, lastCreature):
		headline = "is down to one creature"
	case left == 0 && t.reaches(c.Owner, extinction):
		headline = "loses the last creature"
	}
	t.emit("death", c.Owner, headline, deathData{place{c.ID, c.X, c.Y}, cause})
}

func (t *eventRecorder) talk(message string) {
	if t.talks++; t.talks > talksPerTurn {
		return
	}
	characters := 0
	for offset := range message {
		if characters++; characters > maxTalkLength {
			message = message[:offset] + "…"
			break
		}
	}
	t.emit("talk", t.state.seat(), "", talkData{message})
}
