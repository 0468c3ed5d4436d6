package champion

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

const (
	numKinds = 8
	// maxGrowthTurns is the slowest crop that it will sow. It bounds the cost of valuing one.
	maxGrowthTurns = 100
	// maxBedWidth is the largest radius that it sows in one action, whatever its reach.
	maxBedWidth = 2
	// rowsSearched is how far from the band's best row it looks for a better one.
	rowsSearched = 2
)

// seedCounts is in the order of farm.Kinds, as is every kind that is an int.
type seedCounts [numKinds]int

// growthTable knows what grows where and when. It depends on the rules alone.
type growthTable struct {
	rules *farm.Rules
	kinds [numKinds]farm.CropRules
	// bestDepth is how far the most fertile row lies above the band's lowest.
	bestDepth int
	cheapest  float64
	// forecasts is filled as it is needed, by turn and kind.
	forecasts [][numKinds]*forecast
}

// forecast describes the best bed in which to sow one kind on one turn.
type forecast struct {
	row int
	// values holds each kind's ripe value on each tile of the bed, the best tile first.
	values [][numKinds]float64
}

func newGrowthTable(r *farm.Rules) growthTable {
	a := growthTable{rules: r, bestDepth: slices.Index(r.Band, slices.Max(r.Band)), forecasts: make([][numKinds]*forecast, r.Turns+1)}
	a.cheapest = r.Crops.Potato.Price
	for i, kind := range farm.Kinds() {
		a.kinds[i] = r.Crops.Of(kind)
		a.cheapest = min(a.cheapest, a.kinds[i].Price)
	}
	return a
}

// value is what a seed sown on a row on a turn ripens to.
func (a *growthTable) value(kind, row, turn int) float64 {
	if row >= a.rules.Height || a.kinds[kind].GrowthTime > maxGrowthTurns {
		return 0
	}
	return a.rules.RipeValue(farm.Kinds()[kind], row, turn)
}

// bestRow is the soil nearest to the band's most fertile row.
func (a *growthTable) bestRow(turn int) int {
	return botutil.Clamp(a.rules.BandRow(turn)-a.bestDepth, a.rules.GrassRows, a.rules.Height-1)
}

// lastTurn is the last on which a crop on the row can be harvested before it withers.
func (a *growthTable) lastTurn(row int) int {
	r := a.rules
	last := (row + len(r.Band) - r.BandStart) * r.BandPeriod
	if r.GrowBeforeActions {
		last--
	}
	return min(last, r.Turns)
}

// forecast needs a turn of the match, and the same shape on every call.
func (a *growthTable) forecast(kind, turn int, shape []farm.Tile) *forecast {
	if f := a.forecasts[turn][kind]; f != nil {
		return f
	}
	aim := a.bestRow(turn + a.kinds[kind].GrowthTime/2)
	f, most := &forecast{row: aim}, 0.0
	for row := max(aim-rowsSearched, a.rules.GrassRows); row <= min(aim+rowsSearched, a.rules.Height-1); row++ {
		var profit float64
		for _, offset := range shape {
			profit += max(0, a.value(kind, row+offset.Y, turn)-a.kinds[kind].Price)
		}
		if profit > most {
			f.row, most = row, profit
		}
	}
	f.values = make([][numKinds]float64, len(shape))
	for i, offset := range shape {
		for other := range numKinds {
			f.values[i][other] = a.value(other, f.row+offset.Y, turn)
		}
	}
	slices.SortStableFunc(f.values, func(p, q [numKinds]float64) int { return cmp.Compare(q[kind], p[kind]) })
	a.forecasts[turn][kind] = f
	return f
}

// diamond lists the offsets within a radius, no wider than the field.
func diamond(radius, width int) (offsets []farm.Tile) {
	across := min(radius, (width-1)/2)
	for y := -radius; y <= radius; y++ {
		for x := -across; x <= across; x++ {
			if t := (farm.Tile{X: x, Y: y}); t.Distance(farm.Tile{}) <= radius {
				offsets = append(offsets, t)
			}
		}
	}
	return offsets
}
