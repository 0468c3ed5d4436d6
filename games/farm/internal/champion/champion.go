// Package champion is farm's strongest house bot. games/farm/champion.md explains its strategy.
//
// Every product that feeds a sum is wrapped in float64(), which forbids fused multiply-add and so
// keeps its play the same on every CPU.
package champion

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

type bot struct {
	rules       *farm.Rules
	rng         *rand.Rand
	growthTable growthTable

	position
	rival rival
	plan  plan
	// trip is the one in hand, or the next. It is planned again on the turn replanAt.
	trip     trip
	replanAt int
	// idle is true if no trip would pay when it last looked.
	idle bool
	// lastWork is the last turn on which it sowed or harvested.
	lastWork int
	// gardenSite is where it means to raise its scarecrow, once that is decided.
	gardenSite *farm.Tile
	// hedge is that of the last trip that it bought for, or nil if that was not hedged.
	hedge *hedge
}

// task is what a turn is spent on.
type task string

const (
	shopping  task = "shopping"
	selling   task = "selling"
	sowing    task = "sowing"
	tending   task = "tending"
	raiding   task = "raiding"
	lurking   task = "lurking"
	feinting  task = "feinting"
	enclosing task = "enclosing"
	hedging   task = "hedging"
	watching  task = "watching"
)

// plan is made in the move step, and carried out in the action step.
type plan struct {
	task task
	site farm.Tile
}

// New returns a champion for one seat of one match.
func New(s game.Setup[farm.Rules]) game.Bot[farm.View, farm.Action] {
	return &bot{
		rules:       &s.Rules,
		rng:         rand.New(rand.NewPCG(uint64(s.Seed), uint64(s.Seat))),
		growthTable: newGrowthTable(&s.Rules),
	}
}

func (b *bot) Act(turn *game.Turn, v *farm.View, into *farm.Action) error {
	switch v.Phase {
	case farm.PhaseLoadout:
		equip(b.rules, into)
	case farm.PhaseMove:
		b.survey(v)
		b.watchBeforeMove()
		last := b.plan.task
		if b.plan = b.choose(); b.mustSellNow() {
			b.plan = b.goHome(selling)
		}
		into.Move = new(botutil.Step(b.me, b.plan.site))
		if b.plan.task != last {
			b.plan.log(turn)
		}
	case farm.PhaseAction:
		b.survey(v)
		b.watchAfterMove()
		b.watchRemoteTrip()
		b.work(turn, into)
		b.noteOrder(into)
	}
	b.draw(turn)
	return nil
}

// choose puts the strategy's concerns in their order.
func (b *bot) choose() plan {
	hunting := b.worthHunting()
	crops := b.cropsAtStake(hunting)
	post := b.bestPost(crops)
	switch {
	case b.room <= 0 && b.cargo > 0 && len(crops) > 0 && post.denied == 0:
		return b.goHome(selling)
	case post.raid:
		return plan{raiding, post.Tile}
	case b.hedging():
		return b.tendHedge(post)
	case b.gardening() && post.denied == 0:
		return b.garden(post)
	case post.taken > 0 && !b.mayFeint(crops, post):
		return plan{tending, post.Tile}
	case hunting && !post.found:
		return b.waitInAmbush()
	}
	if b.bedsGrowing(crops) < max(1, b.trip.wave) && !hunting && !b.rivalAtCrops(crops) {
		if bed := b.bestBed(); bed.value > 0 {
			return plan{sowing, bed.centre}
		}
	}
	switch {
	case !post.found:
		return b.goHome(shopping)
	case b.mayFeint(crops, post):
		return b.feint(post.Tile)
	}
	return plan{tending, post.Tile}
}

func (b *bot) goHome(why task) plan { return plan{why, botutil.NearestGrocer(b.rules, b.me.Tile)} }

// mustSellNow reports whether following the plan for another move would leave the cargo unsold.
func (b *bot) mustSellNow() bool {
	next := botutil.Step(b.me, b.plan.site)
	return b.cargo > 0 && !b.rules.IsGrocer(next) && b.turn+b.turnsHome(b.me, next) > b.rules.Turns
}

// work chooses the action, now that both moves are known.
func (b *bot) work(turn *game.Turn, into *farm.Action) {
	arrived := b.me.Tile == b.plan.site
	if b.plan.task == sowing && arrived {
		if into.Plant = b.plantOrder(); into.Plant != nil {
			return
		}
	}
	if b.plan.task == hedging && arrived {
		if into.Plant = b.hedgeOrder(); into.Plant != nil {
			return
		}
	}
	if into.Harvest = b.harvestOrder(); into.Harvest != nil {
		return
	}
	switch {
	case b.hedgeAttacked():
		into.UseItem = new(true)
		b.rival.blocks = max(b.rival.blocks, waryAfter)
		turn.Logf("raising the scarecrow, as the rival is coming for my crops")
	case b.holdsScarecrow() && arrived && (b.plan.task == enclosing || b.besieged()):
		into.UseItem = new(true)
		turn.Logf("raising the scarecrow, as the rival camps on my crops")
	case b.plan.task != shopping || !b.rules.IsGrocer(b.me.Tile) || b.worthHunting():
	case b.gardening():
		into.Buy, b.hedge = b.buyOrder(b.gardenSeeds()), nil
	case b.tripDue():
		into.Buy = b.buyOrder(b.trip.seeds)
		if b.hedge = nil; b.trip.hedged {
			b.hedge = new(b.trip.hedge)
			b.rival.proven = max(b.rival.proven, b.trip.maxSeedPrice) // A hedge takes the place of a probe.
		}
		b.trip.log(turn)
	}
}

// buyOrder asks for as much of the seeds as it can pay for and carry, or returns nil.
func (b *bot) buyOrder(seeds seedCounts) (order []farm.Purchase) {
	money, room := b.me.Money, b.room
	for kind, count := range seeds {
		price := b.growthTable.kinds[kind].Price
		if count = min(count, room, affordable(money, price)); count > 0 {
			order = append(order, farm.Purchase{Crop: farm.Kinds()[kind], Count: count})
			money -= float64(price * float64(count))
			room -= count
		}
	}
	return order
}

// affordable is how many seeds the money buys, up to more than anyone can carry.
func affordable(money, price float64) int {
	count := int(max(0, min(money/price, 1<<20)))
	if price*float64(count) > money { // the division rounded up
		count--
	}
	return max(count, 0)
}
