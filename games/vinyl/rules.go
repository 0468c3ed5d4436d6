package vinyl

import (
	"fmt"
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// The original bots have these compiled in, so no rule changes them.
const (
	// WorldSize is the world's width and height. Coordinates lie in [-WorldSize/2, WorldSize/2).
	WorldSize = geom.Size
	// ShipsPerSeat is the size of a fleet at the start.
	ShipsPerSeat = 4

	seatCount    = 2
	shipCount    = seatCount * ShipsPerSeat
	ticksPerStep = 5
	tickSeconds  = 1.0 / ticksPerStep
	// stationOffset is each station's distance from both axes.
	stationOffset = WorldSize / 4
)

var stationPlaces = [seatCount]geom.Vec{{X: -stationOffset, Y: -stationOffset}, {X: stationOffset, Y: stationOffset}}

// maxAsteroids bounds the number of pieces that all the matter in a match could be broken into.
const maxAsteroids = 100_000

// AsteroidField is a way to lay out the opening asteroids.
type AsteroidField string

// The asteroid fields.
const (
	// Scattered asteroids have random places and masses.
	Scattered AsteroidField = "scattered"
	// Center asteroids burst from the origin, all of one mass.
	Center AsteroidField = "center"
)

// Choices lists the asteroid fields.
func (AsteroidField) Choices() []string { return []string{string(Scattered), string(Center)} }

// Rules holds every option and constant of a match. Masses are in tons and times in seconds.
type Rules struct {
	AsteroidField        AsteroidField `json:"asteroidField" doc:"how the opening asteroids are laid out"`
	WarmUp               bool          `json:"warmUp" doc:"one second passes, with no orders, after the set-up"`
	FreeLaunch           bool          `json:"freeLaunch" doc:"a launch clears the station at once, and all of its thrust is free"`
	DockingCancelsThrust bool          `json:"dockingCancelsThrust" doc:"a ship that docks under thrust stays docked"`
	ElasticShips         bool          `json:"elasticShips" doc:"ships bounce off each other elastically, with no kick"`
	FullTurns            bool          `json:"fullTurns" doc:"a turn that the tank can pay for is carried out whole"`
	ExactBeams           bool          `json:"exactBeams" doc:"a beam gains no extra unit of length, and ignores docked ships"`

	Turns      int `json:"turns" bout:"range=1..100000" doc:"play steps in a match, of one second each"`
	MaxMessage int `json:"maxMessage" bout:"range=0..16384" doc:"characters kept of a team's message"`

	MaxSpeed       float64 `json:"maxSpeed" bout:"range=0.1..1000" doc:"the speed limit of ships and asteroids"`
	MaxThrust      float64 `json:"maxThrust" bout:"range=0..10000" doc:"the largest change of velocity that one order can ask for"`
	MaxTurn        float64 `json:"maxTurn" bout:"range=0..100" doc:"the largest change of heading that one order can ask for, in radians"`
	ThrustPerFuel  float64 `json:"thrustPerFuel" bout:"range=0.01..1000000" doc:"the change of velocity that a ton of fuel gives a bare hull"`
	CirclesPerFuel float64 `json:"circlesPerFuel" bout:"range=0.01..1000000" doc:"the whole circles that a ton of fuel turns a bare hull"`

	HullMass            float64 `json:"hullMass" bout:"range=0.1..100000" doc:"a ship's mass without fuel or cargo"`
	ShipRadius          float64 `json:"shipRadius" bout:"range=0.1..256" doc:"a ship's radius"`
	ShipCapacity        float64 `json:"shipCapacity" bout:"range=0..100000" doc:"the tons that a ship's tank and hold share"`
	DefaultFuelCapacity float64 `json:"defaultFuelCapacity" bout:"range=0..100000" doc:"the tank's share, unless the set-up chooses another"`
	StartShield         float64 `json:"startShield" bout:"range=0..1000000" doc:"a ship's shield at the start"`
	MaxShield           float64 `json:"maxShield" bout:"range=0..1000000" doc:"the most that a shield can be charged to"`

	StationRadius     float64 `json:"stationRadius" bout:"range=0.1..300" doc:"a station's radius"`
	StartDockDistance float64 `json:"startDockDistance" bout:"range=0..512" doc:"a ship's dockDistance at the start"`
	LaunchGap         float64 `json:"launchGap" bout:"range=0..256" doc:"the extra distance that a launching ship jumps"`
	ShoveGap          float64 `json:"shoveGap" bout:"range=0..256" doc:"how much further than the other thing's radius a ship is shoved"`

	MaxLaser             float64 `json:"maxLaser" bout:"range=0..10000" doc:"the longest beam"`
	LaserPerFuel         float64 `json:"laserPerFuel" bout:"range=0.01..1000000" doc:"the length of beam that a ton of fuel buys"`
	LaserMass            float64 `json:"laserMass" bout:"range=0..1000000" doc:"the impact of each unit of beam beyond the target"`
	DamageDivisor        float64 `json:"damageDivisor" bout:"range=0.01..1000000000" doc:"the impact that costs one unit of shield, or one ton of a station's vinyl"`
	ShatterImpact        float64 `json:"shatterImpact" bout:"range=0..1000000000" doc:"the least impact of a beam that breaks an asteroid"`
	LaserFragmentDivisor float64 `json:"laserFragmentDivisor" bout:"range=0.01..1000000" doc:"slows the fragments of an asteroid that a beam breaks"`

	Fragments           int     `json:"fragments" bout:"range=1..100" doc:"the pieces that an asteroid shatters into"`
	MinMass             float64 `json:"minMass" bout:"range=0.01..100000" doc:"the lightest fragment, and the lightest jettison"`
	VinylAsteroids      int     `json:"vinylAsteroids" bout:"range=0..2000" doc:"vinyl asteroids at the start"`
	UraniumAsteroids    int     `json:"uraniumAsteroids" bout:"range=0..2000" doc:"uranium asteroids at the start"`
	AsteroidMass        float64 `json:"asteroidMass" bout:"range=0.01..100000" doc:"the mass of an opening asteroid, or in a scattered field the greatest"`
	AsteroidClearance   float64 `json:"asteroidClearance" bout:"range=0..480" doc:"the least distance from a station at which a scattered asteroid starts"`
	AsteroidBaseRadius  float64 `json:"asteroidBaseRadius" bout:"range=0..256" doc:"an asteroid's radius, before its mass adds to it"`
	AsteroidRadiusScale float64 `json:"asteroidRadiusScale" bout:"range=0..100" doc:"the radius that an asteroid gains for each unit of its mass's square root"`
	JettisonGap         float64 `json:"jettisonGap" bout:"range=0..100" doc:"how far ahead a jettisoned asteroid appears, in sums of the two radii"`
	JettisonRecoil      float64 `json:"jettisonRecoil" bout:"range=0..100" doc:"the multiple of a jettisoned asteroid's momentum that the ship loses"`
}

func originalRules() Rules {
	return Rules{
		AsteroidField: Center, WarmUp: true,
		Turns: 300, MaxMessage: 512,
		MaxSpeed: 30, MaxThrust: 60, MaxTurn: 2 * math.Pi, ThrustPerFuel: 180, CirclesPerFuel: 6,
		HullMass: 40, ShipRadius: 12, ShipCapacity: 60, DefaultFuelCapacity: 30, StartShield: 15, MaxShield: 8000,
		StationRadius: 30, StartDockDistance: 30, LaunchGap: 5, ShoveGap: 3,
		MaxLaser: 512, LaserPerFuel: 50, LaserMass: 30, DamageDivisor: 1000, ShatterImpact: 1000, LaserFragmentDivisor: 3,
		Fragments: 3, MinMass: 3, VinylAsteroids: 5, UraniumAsteroids: 5, AsteroidMass: 40, AsteroidClearance: 100,
		AsteroidBaseRadius: 3, AsteroidRadiusScale: 1.6, JettisonGap: 1.15, JettisonRecoil: 2,
	}
}

func standardRules() Rules {
	r := originalRules()
	r.AsteroidField, r.WarmUp = Scattered, false
	r.FreeLaunch, r.DockingCancelsThrust, r.ElasticShips, r.FullTurns, r.ExactBeams = true, true, true, true, true
	return r
}

// check refuses the combinations of rules that cannot be played.
func (r *Rules) check() error {
	if r.AsteroidField == Scattered && r.AsteroidMass < r.MinMass {
		return fmt.Errorf("asteroidMass (%v) must be at least minMass (%v) in a scattered field", r.AsteroidMass, r.MinMass)
	}
	pieces := float64(float64(r.VinylAsteroids+r.UraniumAsteroids)*r.pieces(r.AsteroidMass)) + shipCount*r.ShipCapacity/r.MinMass
	if pieces > maxAsteroids {
		return fmt.Errorf("shattering and jettison could make %.0f asteroids, and the limit is %d; "+
			"raise minMass, or lower asteroidMass, vinylAsteroids, uraniumAsteroids or shipCapacity", pieces, maxAsteroids)
	}
	return nil
}

// pieces bounds the number of asteroids that one can become, whether by shattering or by being
// gathered and jettisoned: matter is never made, and no new asteroid is lighter than MinMass.
func (r *Rules) pieces(mass float64) float64 { return max(1, mass/r.MinMass) }

// FuelPerThrust is the fuel that a ship of this mass burns to change its velocity by one unit.
func (r *Rules) FuelPerThrust(mass float64) float64 { return mass / (r.HullMass * r.ThrustPerFuel) }

// FuelPerRadian is the fuel that a ship of this mass burns to turn by one radian.
func (r *Rules) FuelPerRadian(mass float64) float64 {
	return mass / (r.HullMass * r.CirclesPerFuel * (2 * math.Pi))
}

// AsteroidRadius is the radius of an asteroid of this mass.
func (r *Rules) AsteroidRadius(mass float64) float64 {
	return r.AsteroidBaseRadius + float64(r.AsteroidRadiusScale*math.Sqrt(mass))
}

// Wrap brings a coordinate into the world. Of the difference of two coordinates, it gives the
// shorter way from one to the other.
func Wrap(x float64) float64 { return geom.Wrap(x) }
