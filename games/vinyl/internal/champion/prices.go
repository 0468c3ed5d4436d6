package champion

// Everything is priced in tons of vinyl. The prices, here and in the other files, were tuned by
// playing the champion against itself and against variants in other styles.
const (
	// ammoPrice is that of a ton of fuel that is fired at a ship. Under the usual rules the same ton
	// could burn up to 1.37 tons out of their station.
	ammoPrice = 1.25
	// surplusPrice takes its place when we could burn surplusGap tons more than they can hope to own.
	surplusPrice = 0.63
	surplusGap   = 93.0
	// hullWorth is what an empty ship is worth, with nothing left to gather.
	hullWorth = 1.8
	// fuelWorth is for each ton of fuel that is lost with a ship.
	fuelWorth = 1.16
	// vinylProspect and uraniumProspect are the shares of what is still loose that a fleet would miss
	// if it were destroyed.
	vinylProspect   = 0.21
	uraniumProspect = 0.48
	// reserveFlights is how many times a ship can reach full speed on the fuel that it never fires.
	reserveFlights = 27.0
	// lastShare is the part of that reserve which it keeps even from its shield.
	lastShare = 0.7
)

const (
	// usualBurn is the vinyl that a ton of fuel burns from a post, under the rules that the prices of
	// fuel were set for. Under others they are scaled, up to maxFuelScale.
	usualBurn    = 1.34
	maxFuelScale = 2
)

// worth is what a fleet would lose with one of its ships.
func (w *world) worth(s *ship, fleet []ship) float64 {
	var holds float64
	for i := range fleet {
		holds += fleet[i].CargoCapacity
	}
	worth := hullWorth + float64(fuelWorth*w.fuelScale*s.Fuel) + s.Cargo
	if s.CargoCapacity > 0 {
		worth += vinylProspect * w.looseVinyl * s.CargoCapacity / holds
	}
	return worth + uraniumProspect*w.fuelScale*w.looseUranium/float64(len(fleet))
}

// ammoValue is the price, for now, of fuel that is fired at ships.
func (w *world) ammoValue() float64 {
	ourFuel, _ := holdings(w.ours)
	_, theirCargo := holdings(w.theirs)
	if w.firepower(ourFuel, w.postRange()) > w.away.vinyl+theirCargo+float64(w.looseVinyl/2)+surplusGap {
		return float64(surplusPrice * w.fuelScale)
	}
	return float64(ammoPrice * w.fuelScale)
}

// reserve is the fuel that a ship keeps for flying, at most half its tank. It needs less as the match runs out.
func (w *world) reserve(s *ship) float64 {
	const secondsPerFlight = 4
	r := &w.rules
	flights := min(reserveFlights, w.timeLeft()/secondsPerFlight)
	return float64(min(flights*r.MaxSpeed*r.FuelPerThrust(s.Mass), s.FuelCapacity/2))
}

func (w *world) lastFuel(s *ship) float64 { return float64(lastShare * w.reserve(s)) }

func (w *world) nearlyDry(s *ship) bool { return s.Fuel < w.reserve(s)/3 }

func (w *world) spareFuel(s *ship) float64 { return max(0, s.Fuel-w.reserve(s)) }

// beamDamage is what the longest beam that some fuel buys does at a range, to a shield or a station.
func (w *world) beamDamage(fuel, distance float64) float64 {
	r := &w.rules
	return max(0, min(r.MaxLaser, float64(fuel*r.LaserPerFuel))-distance) * r.LaserMass / r.DamageDivisor
}

// beamFuel is the price in fuel of the longest beam.
func (w *world) beamFuel() float64 { return w.rules.MaxLaser / w.rules.LaserPerFuel }

// firepower is the damage that some fuel does at a range, over as many beams as it buys.
func (w *world) firepower(fuel, distance float64) float64 {
	if fuel <= w.beamFuel() || w.rules.MaxLaser == 0 {
		return w.beamDamage(fuel, distance)
	}
	return w.beamDamage(fuel, distance) * fuel / w.beamFuel()
}

// worstCollision is the damage of meeting a laden ship head-on.
func (w *world) worstCollision() float64 {
	r := &w.rules
	return (r.HullMass + r.ShipCapacity) * 2 * r.MaxSpeed / r.DamageDivisor
}
