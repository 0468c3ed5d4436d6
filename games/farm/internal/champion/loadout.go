package champion

import "github.com/bout-arena/bout/games/farm"

// equip takes the scarecrow if it can. An upgrade earns more in peace, but a rival who camps on every
// crop makes all farming a loss, and the scarecrow is the only answer to that.
func equip(r *farm.Rules, into *farm.Action) {
	// A camper in the middle of the square must not be able to guard its corners.
	scarecrowHelps := 2*r.ScarecrowRadius > r.ProtectionRadius
	// It must be able to cross the field while a crop grows, or it cannot raid.
	const growingTurns = 3
	tooSlow := r.MaxMovement*growingTurns < r.Width && r.LongerLegsMovement > r.MaxMovement

	if r.ItemAndUpgrade || scarecrowHelps && !tooSlow {
		into.Item = new(farm.Scarecrow)
	}
	switch {
	case into.Item != nil && !r.ItemAndUpgrade:
	case r.LongerLegsMovement > r.MaxMovement:
		into.Upgrade = new(farm.LongerLegs)
	case r.BackpackCapacity > r.CarryingCapacity:
		into.Upgrade = new(farm.Backpack)
	default:
		into.Upgrade = new(farm.LoyaltyCard)
	}
}
