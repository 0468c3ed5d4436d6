package farm

import "math/bits"

// Action is a seat's answer in one step. The zero Action passes. A field that is not nil counts as a
// key, even an empty list, and a key that is not for the phase voids the action.
type Action struct {
	_ struct{} `bout:"closed"`

	Item    *Item      `json:"item,omitzero" doc:"Loadout phase: the item to take."`
	Upgrade *Upgrade   `json:"upgrade,omitzero" doc:"Loadout phase: the upgrade to take."`
	Move    *Tile      `json:"move,omitzero" doc:"Move phase: where to go. Ending a move on the grocer sells the harvest."`
	Buy     []Purchase `json:"buy,omitzero" doc:"Action phase: seeds to buy, in order."`
	Plant   []Planting `json:"plant,omitzero" doc:"Action phase: seeds to plant, in order."`
	Harvest []Tile     `json:"harvest,omitzero" doc:"Action phase: tiles to harvest, in order."`
	UseItem *bool      `json:"useItem,omitzero" doc:"Action phase: true to use the item where the farmer stands."`
}

// Purchase is an entry of a buy order.
type Purchase struct {
	Crop  Kind `json:"crop" bout:"required" doc:"The kind of seed."`
	Count int  `json:"count" bout:"required,range=-2147483648..2147483647" doc:"How many seeds: all of them are bought, or none."`
}

// Planting is an entry of a plant order.
type Planting struct {
	Crop Kind `json:"crop" bout:"required" doc:"The kind of seed."`
	Tile
}

// keySet says which keys an Action has.
type keySet uint8

const (
	itemKey keySet = 1 << iota
	upgradeKey
	moveKey
	buyKey
	plantKey
	harvestKey
	useItemKey

	loadoutKeys = itemKey | upgradeKey
	actionKeys  = buyKey | plantKey | harvestKey | useItemKey
)

// keyNames are in the order of a keySet's bits.
var keyNames = [...]string{"item", "upgrade", "move", "buy", "plant", "harvest", "useItem"}

func (a *Action) keys() keySet {
	return itemKey.when(a.Item != nil) | upgradeKey.when(a.Upgrade != nil) | moveKey.when(a.Move != nil) |
		buyKey.when(a.Buy != nil) | plantKey.when(a.Plant != nil) | harvestKey.when(a.Harvest != nil) |
		useItemKey.when(a.UseItem != nil)
}

func (k keySet) when(given bool) keySet {
	if given {
		return k
	}
	return 0
}

// keyError says why an action with these keys is ignored whole, in a phase that takes those allowed.
func (k keySet) keyError(allowed keySet) (field, reason string) {
	stray := k &^ allowed
	if stray == 0 {
		return "", severalOrders
	}
	field = keyNames[bits.TrailingZeros8(uint8(stray))]
	switch allowed {
	case loadoutKeys:
		return field, notForLoadout
	case moveKey:
		return field, notForMove
	}
	return field, notForAction
}

func (k keySet) fits(allowed keySet) bool {
	several := k&(k-1) != 0
	return k&^allowed == 0 && (!several || allowed == loadoutKeys)
}
