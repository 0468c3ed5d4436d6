package farm

import "github.com/bout-arena/bout/game"

// gain is what a crop's value rises by in one growth.
func (k *CropRules) gain(fertility float64) float64 {
	// The conversions forbid fused multiply-add, which would make CPUs disagree.
	return float64(k.ValuePerTurn * ((1 - k.FertilitySensitivity) + float64(fertility*k.FertilitySensitivity)))
}

// RipeValue is what a crop planted on row y on a turn is worth at the first chance to harvest it,
// GrowthTime turns later, if no item touches it. It is 0 if the crop withers first.
func (r *Rules) RipeValue(kind Kind, y, planted int) float64 {
	k, first := r.Crops.Of(kind), planted
	if r.GrowBeforeActions {
		first++
	}
	if y < r.GrassRows || r.Infertile(y, first+k.GrowthTime) {
		return 0
	}
	var value float64
	for turn := first; turn < first+k.GrowthTime; turn++ {
		value += k.gain(r.Fertility(y, turn))
	}
	return value
}

// areas holds the centres of the working items of one kind.
type areas struct {
	centres [numSeats]Tile
	count   int
}

func (s *State) areasOf(item Item) (a areas) {
	for seat := range s.farmers {
		if f := &s.farmers[seat]; s.works(f, item, s.turn) {
			a.centres[a.count] = f.use.Tile
			a.count++
		}
	}
	return a
}

func (a *areas) cover(t Tile, radius int) bool {
	for _, centre := range a.centres[:a.count] {
		if t.InSquare(centre, radius) {
			return true
		}
	}
	return false
}

func (s *State) grow() {
	if len(s.crops) == 0 {
		return
	}
	r := s.rules
	bandRow, idols, totems := r.BandRow(s.turn), s.areasOf(FertilityIdol), s.areasOf(RainTotem)
	for i := range s.crops {
		c := &s.crops[i]
		if c.turnsLeft == 0 {
			continue
		}
		fertility, growths := r.fertilityAt(c.Y, bandRow), int32(1)
		if idols.cover(c.Tile, r.IdolRadius) {
			fertility *= r.IdolMultiplier
		}
		if totems.cover(c.Tile, r.RainRadius) {
			growths = min(int32(r.RainGrowths), c.turnsLeft)
		}
		gain := r.kinds[c.kind].gain(fertility)
		for range growths {
			c.value += gain
		}
		c.turnsLeft -= growths
	}
}

// wither ruins the crops on infertile rows, just after the turn has risen.
func (s *State) wither(log *game.Log) {
	if len(s.crops) == 0 {
		return
	}
	r := s.rules
	bandRow := r.BandRow(s.turn)
	var ruined [numSeats][]cropNote
	for i := 0; i < len(s.crops) && s.crops[i].Y <= bandRow-len(r.Band); i++ {
		c := &s.crops[i]
		if !r.infertileAt(c.Y, bandRow) {
			continue
		}
		if r.LooseAchievements || !r.Infertile(c.Y, s.turn-1) {
			s.farmers[c.owner].destroyed++
		}
		if log.WantsEvents() && (c.value > 0 || c.turnsLeft > 0) {
			ruined[c.owner] = append(ruined[c.owner], c.note())
		}
		c.value, c.turnsLeft = 0, 0
	}
	if log.WantsEvents() {
		for seat, crops := range ruined {
			s.emitWithering(seat, crops, log)
		}
	}
}
