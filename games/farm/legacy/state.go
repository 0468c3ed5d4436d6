package legacy

import (
	"io"
	"slices"

	"github.com/bout-arena/bout/games/farm"
)

// none is the original's name for no crop, item or upgrade.
const none = "NONE"

// flushSize lets a state of the usual field go out in one write, and bounds memory on a huge one.
const flushSize = 1 << 20

// originalNames maps our names of crops, items and upgrades to the original's.
var originalNames = func() map[string]string {
	names := map[string]string{}
	for _, name := range slices.Concat(farm.Kind("").Choices(), farm.Item("").Choices(), farm.Upgrade("").Choices()) {
		names[name] = upperSnake(name)
	}
	return names
}()

func originalName[Name ~string](name *Name) string {
	if name == nil {
		return none
	}
	return originalNames[string(*name)]
}

// stateWriter writes views as the original's states. It must be given every view of a match in
// turn, because a tile remembers who last planted it.
type stateWriter struct {
	rules *farm.Rules
	names []string
	out   text

	// farmers holds each farmer as it is in the state being written.
	farmers [2]text
	// lastCrops are those of the previous state, which was of lastTurn.
	lastCrops []farm.Crop
	lastTurn  int
	// planters holds, by row and column, the farmer who last planted a tile. A row is nil until then.
	planters [][]text
	// plainRows holds, by type, a row of tiles with nothing on them.
	plainRows [numTerrains]text
	bandTypes []terrain
}

func newStateWriter(rules *farm.Rules, names []string) *stateWriter {
	w := &stateWriter{rules: rules, names: names, planters: make([][]text, rules.Height), bandTypes: bandTerrains(rules.Band)}
	for ground := range numTerrains {
		w.plainRows[ground].tile(&tile{terrain: ground})
		w.plainRows[ground] = slices.Repeat(w.plainRows[ground], rules.Width)
	}
	return w
}

// write sends the state that a view stands for, and then ending.
func (w *stateWriter) write(to io.Writer, v *farm.View, feedback []string, ending string) error {
	r, out := w.rules, &w.out
	for seat := range w.farmers {
		w.farmers[seat] = w.farmers[seat][:0]
		w.farmers[seat].farmer(r, w.names[seat], &v.Farmers[seat], v.Turn)
	}
	w.recordPlanters(v)

	*out = (*out)[:0]
	out.int(`{"turn":`, v.Turn)
	*out = append(append(*out, `,"p1":`...), w.farmers[0]...)
	*out = append(append(*out, `,"p2":`...), w.farmers[1]...)
	out.int(`,"tileMap":{"mapHeight":`, r.Height)
	out.int(`,"mapWidth":`, r.Width)
	out.raw(`,"tiles":[`)
	if err := w.writeRows(to, v); err != nil {
		return err
	}
	out.raw(`],"greenGrocerTiles":[`)
	for x, listed := 0, 0; x < r.Width; x++ {
		if r.IsGrocer(farm.Tile{X: x}) {
			out.raw(comma(listed))
			out.int(`{"x":`, x)
			out.raw(`,"y":0}`)
			listed++
		}
	}
	out.int(`]},"playerNum":`, v.Seat+1)
	out.strings(`,"feedback":`, feedback)
	out.raw("}")
	out.raw(ending)
	return w.flush(to)
}

func (w *stateWriter) flush(to io.Writer) error {
	_, err := to.Write(w.out)
	w.out = w.out[:0]
	return err
}

// recordPlanters freezes the owner of each crop that is new since the previous state.
func (w *stateWriter) recordPlanters(v *farm.View) {
	if v.Turn == w.lastTurn {
		return
	}
	var frozen [2]text
	last := w.lastCrops
	for _, c := range v.Crops {
		for len(last) > 0 && (last[0].Y < c.Y || last[0].Y == c.Y && last[0].X < c.X) {
			last = last[1:]
		}
		// Seat 1 can replant a tile in the step in which seat 0 harvests it.
		if len(last) > 0 && last[0].Tile == c.Tile && last[0].Crop == c.Crop && last[0].Owner == c.Owner &&
			c.TurnsLeft <= max(last[0].TurnsLeft-1, 0) {
			continue
		}
		if frozen[c.Owner] == nil {
			frozen[c.Owner] = slices.Clone(w.farmers[c.Owner])
		}
		if w.planters[c.Y] == nil {
			w.planters[c.Y] = make([]text, w.rules.Width)
		}
		w.planters[c.Y][c.X] = frozen[c.Owner]
	}
	w.lastCrops, w.lastTurn = append(w.lastCrops[:0], v.Crops...), v.Turn
}

func (t *text) farmer(r *farm.Rules, name string, f *farm.FarmerView, turn int) {
	t.string(`{"name":`, name)
	t.int(`,"position":{"x":`, f.X)
	t.int(`,"y":`, f.Y)
	t.name(`},"item":`, originalName(f.Item))
	t.name(`,"upgrade":`, originalName(f.Upgrade))
	t.double(`,"money":`, f.Money)
	// Contest bots plant their seeds in the order of these keys, so it decides their matches.
	t.int(`,"seedInventory":{"PEANUT":`, f.Seeds.Peanut)
	t.int(`,"QUADROTRITICALE":`, f.Seeds.Quadrotriticale)
	t.int(`,"JOGAN_FRUIT":`, f.Seeds.JoganFruit)
	t.int(`,"GOLDEN_CORN":`, f.Seeds.GoldenCorn)
	t.int(`,"NONE":0,"POTATO":`, f.Seeds.Potato)
	t.int(`,"GRAPE":`, f.Seeds.Grape)
	t.int(`,"CORN":`, f.Seeds.Corn)
	t.int(`,"DUCHAM_FRUIT":`, f.Seeds.DuchamFruit)
	t.raw(`},"harvestedInventory":[`)
	for i := range f.Harvested {
		t.crop(comma(i), originalName(&f.Harvested[i].Crop), 0, f.Harvested[i].Value)
	}
	t.int(`],"discount":0.0,"amountSpent":0,"protectionRadius":`, f.ProtectionRadius)
	t.int(`,"harvestRadius":`, f.HarvestRadius)
	t.int(`,"plantRadius":`, f.PlantRadius)
	t.int(`,"carryingCapacity":`, f.Capacity)
	speed, luck := r.MaxMovement, 0.0 // the speed leaves the thermos out
	if is(f.Upgrade, farm.LongerLegs) {
		speed = r.LongerLegsMovement
	}
	if is(f.Upgrade, farm.RabbitsFoot) {
		luck = r.RabbitsFootChance
	}
	t.int(`,"maxMovement":`, speed)
	t.double(`,"doubleDropChance":`, luck)
	t.bool(`,"usedItem":`, f.ItemUse != nil)
	t.bool(`,"hasDeliveryDrone":`, f.Drone)
	t.bool(`,"hasCoffeeThermos":`, works(r, f, farm.CoffeeThermos, turn))
	t.raw(`,"itemTimeExpired":false}`)
}

func (t *text) crop(literal, name string, turnsLeft int, value float64) {
	t.raw(literal)
	t.name(`{"type":`, name)
	t.int(`,"growthTimer":`, turnsLeft)
	t.double(`,"value":`, value)
	t.raw("}")
}

func is[Name comparable](optional *Name, name Name) bool { return optional != nil && *optional == name }

func works(r *farm.Rules, f *farm.FarmerView, item farm.Item, turn int) bool {
	return f.ItemUse != nil && is(f.Item, item) && r.ItemWorks(item, f.ItemUse.Turn, turn)
}
