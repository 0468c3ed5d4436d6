package champion

import "github.com/bout-arena/bout/games/farm/internal/botutil"

const (
	// The plan ends on a multiple of stage turns, between one and two stages away. An end that moved
	// with every turn would let it put a trip off for ever.
	stage = 90
	// maxBeds and maxWaveWidth bound the trips that it tries.
	maxBeds      = 12
	maxWaveWidth = 4
	// planLife is how many turns it waits at the grocer on one plan.
	planLife = 8
)

// trip is a round from the grocer: buy, sow beds in waves, harvest each bed on the turn that it ripens,
// and carry it all home.
type trip struct {
	// leave is the turn on which it buys, or 0 for no trip.
	leave, home int
	seeds       seedCounts
	// wave is how many beds grow at once.
	wave         int
	cost, profit float64
	// maxSeedPrice is the price of its dearest seed, and untried the cost of those of kinds not yet proven.
	maxSeedPrice, untried float64
	// A hedged trip's seeds are sown as hedge says.
	hedged bool
	hedge  hedge
	// A remote trip's one bed is to be out of the rival's reach.
	remote bool
}

func (t *trip) add(kind int, price, value float64) {
	t.seeds[kind]++
	t.cost, t.profit, t.maxSeedPrice = t.cost+price, t.profit+(value-price), max(t.maxSeedPrice, price)
}

// grocerVisit is a way to be at the grocer on some turn.
type grocerVisit struct {
	money, proven float64
	// first is the trip that this way starts with.
	first trip
}

// bestVisits holds the ways worth keeping for one turn. More money is never worse, but a dearer kind
// proven may be worth more still.
type bestVisits struct{ richest, furthest grocerVisit }

func (p *bestVisits) offer(way *grocerVisit) {
	if way.money > p.richest.money {
		p.richest = *way
	}
	if way.proven > p.furthest.proven || way.proven == p.furthest.proven && way.money > p.furthest.money {
		p.furthest = *way
	}
}

// season is the working memory of planSeason.
type season struct {
	*bot
	risk risk
	// ways runs from the present turn to end.
	ways []bestVisits
	end  int
	// The trips under study leave on this turn, from this visit, within this budget.
	leave  int
	from   grocerVisit
	budget budget
}

// tripDue reports whether to buy for b.trip now, planning afresh if the plan is spent or old.
func (b *bot) tripDue() bool {
	if b.turn >= b.replanAt {
		risk := b.risk()
		if b.trip = b.planSeason(risk); b.trip.leave == 0 && risk.harmless {
			risk.bold = true
			b.trip = b.planSeason(risk)
		}
		if first := b.lookout(); first.leave > 0 {
			b.trip = first
		}
		if b.replanAt = b.turn + planLife; b.trip.leave > 0 {
			b.replanAt = min(b.replanAt, b.trip.leave)
		}
		b.idle = b.trip.leave == 0
	}
	return b.trip.leave == b.turn
}

// planSeason finds the best series of trips by dynamic programming over the turns, and returns the
// first. Such a series waits for the band, saves up for a dearer crop, and fits its last trip to the
// last turn.
func (b *bot) planSeason(risk risk) trip {
	s := season{bot: b, risk: risk, end: min(b.rules.Turns, (b.turn/stage+2)*stage)}
	s.ways = make([]bestVisits, s.end-b.turn+1)
	now := grocerVisit{money: b.me.Money, proven: risk.proven}
	s.ways[0] = bestVisits{now, now}
	for i := range s.ways {
		ways := &s.ways[i]
		if i > 0 {
			waited := s.ways[i-1]
			waited.offer(&ways.richest)
			waited.offer(&ways.furthest)
			*ways = waited
		}
		s.tryLeaving(b.turn+i, &ways.richest)
		if ways.furthest.proven > ways.richest.proven {
			s.tryLeaving(b.turn+i, &ways.furthest)
		}
	}
	return s.ways[len(s.ways)-1].richest.first
}

func (s *season) tryLeaving(turn int, from *grocerVisit) {
	s.leave, s.from, s.budget = turn, *from, s.risk.budget(from.money, from.proven)
	maxSeedPrice := s.budget.maxSeedPrice(&trip{})
	for pace, kind := range &s.growthTable.kinds {
		for wave := 1; wave <= min(kind.GrowthTime, maxWaveWidth) && kind.Price <= maxSeedPrice; wave++ {
			if beds := s.tryTrips(pace, wave); beds <= wave {
				break
			}
		}
		if s.budget.hedge && 2*kind.Price <= from.money {
			s.tryHedges(pace)
		}
		if s.risk.harmless && kind.Price <= from.money {
			s.tryRemoteBed(pace)
		}
	}
}

// firstSowing is the first turn on which a trip can be at the best bed for a kind.
func (s *season) firstSowing(kind int) int {
	turn := s.leave + 1
	for turn <= s.end && s.leave+botutil.TurnsToWalk(s.me, s.growthTable.forecast(kind, turn, s.bedShape).row) > turn {
		turn++
	}
	return turn
}

// offer records the visit that a trip comes home to.
func (s *season) offer(t *trip) {
	way := grocerVisit{money: s.from.money + t.profit, proven: max(s.from.proven, t.maxSeedPrice), first: s.from.first}
	if way.first.leave == 0 {
		way.first = *t
	}
	s.ways[t.home-s.turn].offer(&way)
}

// tryTrips offers the trips of one bed, two beds and so on, and returns the most that it could fill.
// No seed takes longer to grow than the kind that sets the pace.
func (s *season) tryTrips(pace, wave int) (beds int) {
	growth, start := s.growthTable.kinds[pace].GrowthTime, s.firstSowing(pace)
	t := trip{leave: s.leave, wave: wave}
	// exposable is what the wave in hand may yet leave unguarded.
	var exposable float64
	for ; beds < maxBeds && exposable >= 0; beds++ {
		sown := start + beds/wave*(growth+wave) + beds%wave
		if sown+growth >= s.end {
			break
		}
		if beds%wave == 0 {
			exposable = unlimited
		}
		spent, before := t.cost, t.profit
		row := s.fillBed(&t, sown, pace, &exposable)
		if t.home = sown + growth + botutil.TurnsToWalk(s.me, row); t.profit == before || t.home > s.end {
			break
		}
		if beds%wave == 0 {
			exposable = s.risk.exposure(s.from.money, t.cost-spent, t.profit-before)
		}
		s.offer(&t)
	}
	return beds
}

// fillBed adds a bed to a trip, with the most profitable seed that the budget allows on each tile. It
// takes their cost and value from exposable, and stops short if that goes below 0.
func (s *season) fillBed(t *trip, turn, pace int, exposable *float64) (row int) {
	bed := s.growthTable.forecast(pace, turn, s.bedShape)
	lead := s.bestSeed(t, &bed.values[0], pace)
	if lead < 0 || s.growthTable.kinds[lead].GrowthTime < t.wave { // the first bed would ripen before the last was sown
		return bed.row
	}
	bed = s.growthTable.forecast(lead, turn, s.bedShape)
	room := s.room
	for _, count := range &t.seeds {
		room -= count
	}
	for i := range min(len(bed.values), room) {
		kind := s.bestSeed(t, &bed.values[i], pace)
		if kind < 0 {
			break
		}
		price, value := s.growthTable.kinds[kind].Price, bed.values[i][kind]
		if *exposable -= price + value; *exposable < 0 {
			break
		}
		if t.add(kind, price, value); price > s.budget.proven {
			t.untried += price
		}
	}
	return bed.row
}

// bestSeed is the kind to add to a trip for a tile with these values, or -1 if none pays.
func (s *season) bestSeed(t *trip, values *[numKinds]float64, pace int) int {
	best, most := -1, 0.0
	kinds, maxSeedPrice := &s.growthTable.kinds, s.budget.maxSeedPrice(t)
	for kind, value := range values {
		k := &kinds[kind]
		profit := value - k.Price
		if profit > most && k.Price <= maxSeedPrice && k.GrowthTime <= kinds[pace].GrowthTime &&
			(k.Price > s.budget.proven || profit >= k.Price*s.budget.premium) {
			best, most = kind, profit
		}
	}
	return best
}
