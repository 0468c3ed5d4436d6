package champion

import (
	"math"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

const (
	// contenderShare is the share of the champion's wealth from which a rival could yet overtake it.
	// Golden corn doubles money twice while the champion is on one long trip.
	contenderShare = 0.25
	// seriousShare is the share of its wealth that a rival must venture to be worth stopping.
	seriousShare = 0.125
	// It waits this many turns for a rival to sow the seeds that it holds, or to come back with more.
	waitForSowing = 30
	waitForBuying = 8
	// maxEscapes is how many profitable rounds show that a rival cannot be stopped, and must be outgrown.
	maxEscapes = 2
	// trifleShare is the share of its wealth that it abandons rather than stand guard over when behind.
	trifleShare = 0.05
)

// worthHunting reports whether the rival's farming matters more than the champion's own. A farmer who
// stands on a bed either takes it or sees it wither, and pays for no seeds.
func (b *bot) worthHunting() bool {
	growing, theirs := b.inField(false), b.wealth(b.them)
	if growing > 0 && (b.idle || growing+growing > b.tripProfit()) && growing > b.inField(true) {
		return true
	}
	mine := b.wealth(b.me)
	if b.rival.escapes >= maxEscapes && mine < theirs {
		return false
	}
	// In a close match, the least profit is serious.
	serious := min(theirs*seriousShare, math.Abs(mine-theirs))
	wait, venture := waitForBuying, b.rival.venture
	if held := b.seedCost(b.them); held > 0 && held >= serious {
		wait = waitForSowing
	}
	// The champion's own seeds are worth nothing unless it leaves time to grow them.
	if b.seedCost(b.me) > 0 && growing == 0 && b.rules.Turns-b.turn < waitForSowing {
		return false
	}
	return b.turn-b.rival.busy <= wait && venture > 0 && venture >= serious && theirs > mine*contenderShare
}

// tripProfit is roughly what the champion could make by farming instead.
func (b *bot) tripProfit() (most float64) {
	money := b.me.Money + b.cargo + b.seedCost(b.me)
	for kind, k := range b.growthTable.kinds {
		margin := b.growthTable.forecast(kind, b.turn, b.bedShape).values[0][kind] - k.Price
		most = max(most, margin*float64(min(b.me.Capacity, affordable(money, k.Price))))
	}
	return most
}

// cropsAtStake lists the crops that it should plan its move by.
func (b *bot) cropsAtStake(hunting bool) (crops []crop) {
	abandon := b.gardening() && !b.ahead() && b.unsheltered() < b.wealth(b.me)*trifleShare
	for _, c := range b.crops {
		if c.mine && (!abandon || b.sheltered(b.me, c.Tile)) || !c.mine && hunting {
			crops = append(crops, c)
		}
	}
	return crops
}

// waitInAmbush waits on the band, a move or two from wherever the rival may sow, but not so near as to stop it.
func (b *bot) waitInAmbush() plan {
	const shortErrand = 2
	if b.cargo > 0 && (b.room < len(b.bedShape) || b.turnsHome(b.me, b.me.Tile) <= shortErrand && b.seedCost(b.them) == 0) {
		return b.goHome(selling)
	}
	middle, aside := b.rules.Width/2, b.me.ProtectionRadius+2*maxBedWidth
	site := farm.Tile{X: botutil.Clamp(middle, b.them.X-2*b.me.Speed, b.them.X+2*b.me.Speed), Y: max(b.them.Y, b.growthTable.bestRow(b.turn))}
	switch {
	case site.Distance(b.them.Tile) >= aside:
	case b.them.X > middle:
		site.X = max(b.them.X-aside, 0)
	default:
		site.X = min(b.them.X+aside, b.rules.Width-1)
	}
	return plan{lurking, site}
}
