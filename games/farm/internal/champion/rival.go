package champion

import (
	"slices"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

// A habit is a guess at how the rival chooses its move.
const (
	staying   = iota
	following // to the champion's tile
	camping   // to the richest crops
	numHabits
)

const (
	// habitMemory is the share of a habit's weight that outlasts a turn.
	habitMemory = 0.7
	// nearMiss is what a habit earns by a guess that is one tile out.
	nearMiss = 0.25
)

// rival is what the champion has learnt of the other farmer.
type rival struct {
	// guesses holds where each habit would take it on this turn.
	guesses [numHabits]farm.Tile
	guessed bool
	// weights says how often each habit has been right of late, and surprise how often none has.
	weights  [numHabits]float64
	surprise float64

	reputation
	batch batch

	// spent is what it had paid for seeds when last seen.
	spent float64
	// venture is the most that it has had in seeds and crops since it last bought, and busy the last
	// turn on which it bought or had crops.
	venture float64
	busy    int
	// wealth is what it had when it last bought, and hunted whether the champion has been after it since.
	wealth float64
	hunted bool
	// escapes counts the rounds in a row on which it has made a profit in spite of that.
	escapes int
}

func (b *bot) watchBeforeMove() {
	r := &b.rival
	b.closeBatch()
	if spent := b.them.Record.Spent; spent > r.spent {
		r.spent, r.venture, r.busy = spent, 0, b.turn
		wealth := b.wealth(b.them)
		switch {
		case wealth <= r.wealth:
			r.escapes = 0
		case r.hunted:
			r.escapes++
		}
		r.wealth, r.hunted = wealth, false
	}
	r.hunted = r.hunted || r.spent > 0 && (b.plan.task == raiding || b.plan.task == lurking)
	growing := b.inField(false)
	if growing > 0 {
		r.busy = b.turn
	}
	r.venture = max(r.venture, growing+b.seedCost(b.them))

	r.guessed = true
	r.guesses = [...]farm.Tile{staying: b.them.Tile, following: botutil.Step(b.them, b.me.Tile), camping: botutil.Step(b.them, b.richestSpot())}
}

// richestSpot is the crop from which the rival would guard the most, or else the rival's tile.
func (b *bot) richestSpot() farm.Tile {
	spot, most := b.them.Tile, 0.0
	for _, centre := range b.crops {
		var worth float64
		for _, c := range b.crops {
			if c.Distance(centre.Tile) <= b.them.ProtectionRadius {
				worth += c.worth
			}
		}
		if worth > most {
			spot, most = centre.Tile, worth
		}
	}
	return spot
}

func (b *bot) watchAfterMove() {
	r := &b.rival
	if r.guessed {
		foreseen := false
		for habit, guess := range r.guesses {
			r.weights[habit] = float64(r.weights[habit] * habitMemory)
			switch guess.Distance(b.them.Tile) {
			case 0:
				r.weights[habit]++
				foreseen = true
			case 1:
				r.weights[habit] += nearMiss
				foreseen = true
			}
		}
		if r.surprise = float64(r.surprise * habitMemory); !foreseen {
			r.surprise++
		}
	}
	if b.isBlockedByRival() {
		r.blocks++
	}
	r.meddled = r.meddled || b.rivalAtCrops(b.crops) || r.guessed && b.rivalMadeForCrops()
}

// rivalMadeForCrops reports whether the rival's last move was a full one, straight towards a crop of the champion's.
func (b *bot) rivalMadeForCrops() bool {
	from := b.rival.guesses[staying]
	return slices.ContainsFunc(b.crops, func(c crop) bool {
		return c.mine && from.Distance(c.Tile)-b.them.Distance(c.Tile) >= max(1, b.them.Speed)
	})
}

// chanceNear is the chance that the rival's next move ends within a radius of a tile.
func (r *rival) chanceNear(t farm.Tile, radius int) float64 {
	// The doubt keeps any tile from seeming shut for certain.
	const doubt = 0.25
	near, all := 0.0, r.surprise+doubt
	for habit, guess := range r.guesses {
		all += r.weights[habit]
		if guess.Distance(t) <= radius {
			near += r.weights[habit]
		}
	}
	return near / all
}

// chanceOpen is the chance that the champion will be free to work a tile after the next move.
func (b *bot) chanceOpen(t farm.Tile) float64 {
	if b.sheltered(b.them, t) {
		return 0
	}
	return 1 - b.rival.chanceNear(t, b.them.ProtectionRadius)
}
