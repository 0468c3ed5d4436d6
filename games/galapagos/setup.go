package galapagos

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// firstID follows the ids 0 and 1, which are the players'.
const firstID = 2

// New generates a mirrored map and returns the opening position. The rules satisfy their struct tags.
func New(rules Rules, seats int, rng rand.PCG) (*State, error) {
	if seats != seatCount {
		return nil, fmt.Errorf("galapagos is for %d players, not %d", seatCount, seats)
	}
	s, err := emptyState(rules, rng)
	if err != nil {
		return nil, err
	}
	s.nextID = firstID
	random := rand.New(&s.rng)
	s.sowPlants(random)
	s.placePlants()
	s.landCreatures(random)
	s.upkeep(nil)
	return s, nil
}

// sowPlants makes plants likelier and larger towards the centre of the map.
func (s *State) sowPlants(random *rand.Rand) {
	r := &s.rules
	cx, cy := r.MapWidth/2, r.MapHeight/2
	room := cx*r.MapHeight - r.StartingCreatures
	corner := length(cx, cy)
	for x := range cx {
		for y := range r.MapHeight {
			if room == 0 {
				return
			}
			closeness := 1 - length(cx-x, cy-y)/corner
			if random.Float64() >= closeness*r.PlantModifier {
				continue
			}
			room--
			// The conversions forbid fused multiply-add, which would make arm64 disagree with amd64.
			size := max(1, int(1+float64((float64(6*closeness)-1)*random.Float64())))
			rate := r.MinGrowthRate + random.IntN(r.MaxGrowthRate-r.MinGrowthRate+1)
			for _, column := range r.mirrored(x) {
				s.plants = append(s.plants, Plant{ID: s.nextID, X: column, Y: y, Size: size, GrowthRate: rate, TurnsUntilGrowth: rate})
				s.nextID++
			}
		}
	}
}

// length does not use math.Hypot, whose last bit depends on the CPU.
func length(a, b int) float64 { return math.Sqrt(float64(a*a + b*b)) }

// mirrored gives, by seat, a column on the left and its twin.
func (r *Rules) mirrored(x int) [seatCount]int { return [seatCount]int{x, r.MapWidth - 1 - x} }

func (s *State) landCreatures(random *rand.Rand) {
	r := &s.rules
	type spot struct{ x, y int }
	free := make([]spot, 0, r.MapWidth/2*r.MapHeight)
	for x := range r.MapWidth / 2 {
		for y := range r.MapHeight {
			if s.at(x, y).count == 0 {
				free = append(free, spot{x, y})
			}
		}
	}
	s.creatures = make([]Creature, 0, seatCount*r.StartingCreatures)
	for range r.StartingCreatures {
		genes := r.dealStats(random)
		i, last := random.IntN(len(free)), len(free)-1
		home := free[i]
		free[i], free = free[last], free[:last]
		for seat, column := range r.mirrored(home.x) {
			egg := genes.egg(column, home.y, seat, 0)
			c := r.hatch(&egg)
			c.CurrentHealth = c.MaxHealth
			s.add(c)
		}
	}
}

func (r *Rules) dealStats(random *rand.Rand) stats {
	genes := stats{1, 1, 1, 1, 1}
	for stat, left := 0, r.TotalStartStats-statCount; left > 0; stat = (stat + 1) % statCount {
		points := random.IntN(left+1) % (r.MaxStartStat - genes[stat] + 1)
		genes[stat] += points
		left -= points
	}
	return genes
}
