package farm

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
)

// State is a match in progress. The zero State is good only for CopyFrom.
type State struct {
	rules   *ruleSet
	rng     rand.PCG
	turn    int
	phase   Phase
	farmers [numSeats]farmer
	// crops is sorted by row, then column. A list keeps steps and copies cheap on any size of field.
	crops []crop

	// The rest is working memory, which means nothing between calls.
	draft    draft
	named    tileSet // the tiles of the draft, while it is being made
	position *Position
}

// draft holds the good entries of a plant or harvest order that is yet to be carried out.
type draft struct {
	sown []crop
	// seedsUsed counts those that are wasted on grass too.
	seedsUsed [numKinds]int
	picks     []pick
}

// pick is a good entry of a harvest order.
type pick struct {
	entry int
	crop  *crop
}

// ruleSet is Rules with tables for the hot path. Copies of a State share it, and nothing changes it.
type ruleSet struct {
	Rules
	kinds    [numKinds]CropRules
	disabled achievementSet
}

type crop struct {
	Tile
	value     float64
	turnsLeft int32
	kind      kindID
	owner     uint8
}

type produce struct {
	kind  kindID
	value float64
}

type farmer struct {
	Tile
	money     float64
	item      Item    // empty for none
	upgrade   Upgrade // empty for none
	used      bool
	use       ItemUse
	seeds     [numKinds]int
	harvested []produce
	record
}

// New returns the opening position. The rules must be within the ranges that their tags give.
func New(rules Rules, seats int, rng rand.PCG) (*State, error) {
	if seats != numSeats {
		return nil, fmt.Errorf("farm is for %d players, not %d", numSeats, seats)
	}
	if rules.GrassRows >= rules.Height {
		return nil, fmt.Errorf("grassRows (%d) must be less than height (%d), or there is no soil", rules.GrassRows, rules.Height)
	}
	set := &ruleSet{Rules: rules}
	set.Band = slices.Clone(rules.Band)
	for id, kind := range rules.Crops.byID() {
		set.kinds[id] = *kind
	}
	var err error
	if set.disabled, err = achievementSetOf("disabledAchievements", rules.DisabledAchievements); err != nil {
		return nil, err
	}
	s := &State{rules: set, rng: rng, turn: 1, phase: PhaseLoadout}
	s.named.fit(&rules)
	for seat := range s.farmers {
		s.farmers[seat] = farmer{Tile: Tile{X: seat * (rules.Width - 1)}, money: rules.StartingMoney, record: record{fruitOnly: true}}
	}
	return s, nil
}

// CopyFrom makes s an independent copy of src, random generator included, reusing the memory of s.
func (s *State) CopyFrom(src *State) {
	if s.rules != src.rules {
		s.rules = src.rules
		s.named.fit(&s.rules.Rules)
	}
	s.rng, s.turn, s.phase = src.rng, src.turn, src.phase
	s.crops = append(s.crops[:0], src.crops...)
	for seat := range s.farmers {
		f := &s.farmers[seat]
		memory := f.harvested[:0]
		*f = src.farmers[seat]
		memory = append(memory, f.harvested...)
		f.harvested = memory
	}
}

var bothSeats = []int{0, 1}

// ToAct lists both seats until the match is over.
func (s *State) ToAct() []int {
	if s.phase == PhaseOver {
		return bothSeats[:0]
	}
	return bothSeats
}

// Result ranks the farmers by money.
func (s *State) Result() game.Result {
	scores := []float64{s.farmers[0].money, s.farmers[1].money}
	earned := make([][]string, numSeats)
	for seat := range earned {
		earned[seat] = toStrings(s.farmers[seat].achieved.appendTo(nil))
	}
	return game.Result{
		Scores:       scores,
		Ranks:        game.Ranks(numSeats, func(a, b int) bool { return scores[a] > scores[b] }),
		Achievements: earned,
	}
}

// cropAt returns nil for an empty tile.
func (s *State) cropAt(t Tile) *crop {
	crops, wanted, i := s.crops, t.rank(), 0
	for n := len(crops); n > 1; n -= n / 2 {
		// The sign serves as a mask, since a branch here is mispredicted half the time.
		i += n / 2 &^ int((wanted-crops[i+n/2].rank())>>63)
	}
	if len(crops) > 0 && crops[i].Tile == t {
		return &crops[i]
	}
	return nil
}

func sortCrops(crops []crop) {
	slices.SortFunc(crops, func(a, b crop) int { return int(a.rank() - b.rank()) })
}
