package farm

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game/wire"
)

// Bounds on a loaded position: above what play reaches under any rules, and too low to overflow.
const (
	maxMoney = 1e30
	maxCount = 1e18
	maxTurns = 1e9
)

// FromView returns the position that a view shows, as a forward model.
func FromView(rules Rules, view *View, rng rand.PCG) (*State, error) {
	s, err := New(rules, numSeats, rng)
	if err != nil {
		return nil, err
	}
	farmers := [...]Farmer{view.Farmers[0].Farmer, view.Farmers[1].Farmer}
	if err := s.adopt(&Position{Turn: view.Turn, Phase: view.Phase, Farmers: farmers, Crops: view.Crops}); err != nil {
		return nil, err
	}
	return s, nil
}

// Load replaces the position with one in JSON, which play need not be able to reach. It changes
// nothing if the position is not well formed.
func (s *State) Load(position []byte) error {
	var p Position
	for seat := range p.Farmers {
		p.Farmers[seat].Record.FruitOnly = true
	}
	if err := wire.Unmarshal(position, &p); err != nil {
		return err
	}
	return s.adopt(&p)
}

func (s *State) adopt(p *Position) error {
	r := s.rules
	if err := r.checkTime(p.Turn, p.Phase); err != nil {
		return err
	}
	var farmers [numSeats]farmer
	for seat := range farmers {
		if err := r.readFarmer(&p.Farmers[seat], &farmers[seat]); err != nil {
			return fmt.Errorf("farmers[%d].%w", seat, err)
		}
	}
	crops, err := r.readCrops(p.Crops)
	if err != nil {
		return err
	}
	s.turn, s.phase, s.farmers, s.crops = p.Turn, p.Phase, farmers, crops
	return nil
}

func (r *Rules) checkTime(turn int, phase Phase) error {
	switch {
	case !slices.Contains(phases, phase):
		return unknownName("phase", phase)
	case phase == PhaseLoadout && turn != 1:
		return errors.New("turn must be 1 in the loadout phase")
	case phase == PhaseOver:
		return within("turn", turn, 1, r.Turns+1)
	}
	return within("turn", turn, 1, r.Turns)
}

func (r *Rules) readCrops(given []Crop) ([]crop, error) {
	crops := make([]crop, len(given))
	for i, c := range given {
		kind, err := readProduce(Produce{Crop: c.Crop, Value: c.Value})
		err = cmp.Or(err, r.checkTile(c.Tile), within("owner", c.Owner, 0, numSeats-1), within("turnsLeft", c.TurnsLeft, 0, maxTurns))
		if err != nil {
			return nil, fmt.Errorf("crops[%d].%w", i, err)
		}
		crops[i] = crop{Tile: c.Tile, kind: kind, owner: uint8(c.Owner), turnsLeft: int32(c.TurnsLeft), value: c.Value}
	}
	sortCrops(crops)
	for i := 1; i < len(crops); i++ {
		if t := crops[i].Tile; t == crops[i-1].Tile {
			return nil, fmt.Errorf("crops has two on the tile (%d,%d)", t.X, t.Y)
		}
	}
	return crops, nil
}

func (r *Rules) readFarmer(given *Farmer, f *farmer) (err error) {
	f.Tile, f.money, f.seeds = given.Tile, given.Money, given.Seeds.Counts()
	err = cmp.Or(r.checkTile(f.Tile), within("money", f.money, -maxMoney, maxMoney), r.readLoadout(given, f), readRecord(&given.Record, &f.record))
	if err != nil {
		return err
	}
	for kind, count := range f.seeds {
		if err := within(string(kinds[kind]), count, 0, maxCount); err != nil {
			return fmt.Errorf("seeds.%w", err)
		}
	}
	for i, p := range given.Harvested {
		kind, err := readProduce(p)
		if err != nil {
			return fmt.Errorf("harvested[%d].%w", i, err)
		}
		f.harvested = append(f.harvested, produce{kind, p.Value})
	}
	f.achieved, err = achievementSetOf("achievements", given.Achievements)
	return err
}

func (r *Rules) readLoadout(given *Farmer, f *farmer) error {
	var known bool
	if given.Item != nil {
		if f.item, known = given.Item.canonical(); !known {
			return unknownName("item", f.item)
		}
	}
	if given.Upgrade != nil {
		if f.upgrade, known = given.Upgrade.canonical(); !known {
			return unknownName("upgrade", f.upgrade)
		}
	}
	if given.ItemUse != nil {
		f.used, f.use = true, *given.ItemUse
		if err := cmp.Or(r.checkTile(f.use.Tile), within("turn", f.use.Turn, 0, maxTurns)); err != nil {
			return fmt.Errorf("itemUse.%w", err)
		}
	}
	return nil
}

func readRecord(given *Record, r *record) error {
	*r = record{
		spent: given.Spent, planted: given.Planted, fruitOnly: given.FruitOnly, stole: given.Stole,
		grapesStolen: given.GrapesStolen, destroyed: given.Destroyed,
	}
	for i, name := range given.Sold {
		kind, known := name.id()
		if !known {
			return unknownName(fmt.Sprintf("record.sold[%d]", i), name)
		}
		r.sold |= 1 << kind & staples
	}
	return cmp.Or(
		within("record.spent", r.spent, 0, maxMoney),
		within("record.grapesStolen", r.grapesStolen, 0, maxCount),
		within("record.destroyed", r.destroyed, 0, maxCount))
}

func readProduce(p Produce) (kindID, error) {
	kind, known := p.Crop.id()
	if !known {
		return 0, unknownName("crop", p.Crop)
	}
	return kind, within("value", p.Value, 0, maxMoney)
}

func (r *Rules) checkTile(t Tile) error {
	return cmp.Or(within("x", t.X, 0, r.Width-1), within("y", t.Y, 0, r.Height-1))
}

// within refuses a number out of bounds, or NaN.
func within[N int | float64](field string, n, least, most N) error {
	if least <= n && n <= most {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", field, least, most, n)
}

func unknownName(field string, name interface{ Choices() []string }) error {
	return fmt.Errorf("%s cannot be %.40q; choose from %s", field, name, strings.Join(name.Choices(), ", "))
}
