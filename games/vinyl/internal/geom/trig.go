package geom

import "math"

// π/2 in two parts. The first has 33 bits, so that its product with a count of quarter turns is exact.
const (
	quarterTurnHigh = 6746518852.0 / (1 << 32)
	quarterTurnLow  = math.Pi/2 - quarterTurnHigh
)

// Polar returns (cos angle, sin angle), to within a unit in the last place of 1 for angles of up
// to a million radians.
func Polar(angle float64) Vec {
	quarters := math.Floor(float64(angle*(2/math.Pi)) + 0.5)
	high := angle - float64(quarters*quarterTurnHigh)
	low := float64(quarters * quarterTurnLow)
	x := high - low
	sin, cos := sinCos(x, high-x-low)
	switch int(quarters) & 3 {
	case 0:
		return Vec{cos, sin}
	case 1:
		return Vec{-sin, cos}
	case 2:
		return Vec{-cos, -sin}
	}
	return Vec{sin, -cos}
}

// Taylor coefficients in x², highest power first, without the leading terms that the callers add.
var (
	sinSeries = [...]float64{
		1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
		1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6,
	}
	cosSeries = [...]float64{
		1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
		1.0 / 40320, -1.0 / 720, 1.0 / 24,
	}
	atanSeries = [...]float64{
		1.0 / 21, -1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3,
	}
)

func polynomial(coefficients []float64, x float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// sinCos takes an angle within ±π/4, as x plus a tail that is too small to be held in x.
func sinCos(x, tail float64) (sin, cos float64) {
	square := float64(x * x)
	half := float64(square / 2)
	roughCos := 1 - half
	sin = x + (float64(x*square*polynomial(sinSeries[:], square)) + float64(tail*roughCos))
	rest := float64(square*square*polynomial(cosSeries[:], square)) - float64(tail*x)
	lost := 1 - roughCos - half
	return sin, roughCos + (lost + rest)
}

// Angle returns the direction of v in [-π, π], or 0 for the zero vector.
func (v Vec) Angle() float64 {
	x, y := math.Abs(v.X), math.Abs(v.Y)
	var angle float64
	switch {
	case y > x:
		angle = math.Pi/2 - arctan(x/y)
	case y > 0:
		angle = arctan(y / x)
	}
	if v.X < 0 {
		angle = math.Pi - angle
	}
	if v.Y < 0 {
		return -angle
	}
	return angle
}

// arctanQuarters holds the arctangents of 0, 1/4, 1/2, 3/4 and 1.
var arctanQuarters = [...]float64{0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, math.Pi / 4}

// arctan takes a slope in [0, 1]. It uses atan t = atan c + atan((t-c) / (1+tc)) with the nearest
// quarter for c, which leaves the series an argument within ±1/8.
func arctan(slope float64) float64 {
	i := int(float64(slope*4) + 0.5)
	c := float64(float64(i) / 4)
	x := (slope - c) / (1 + float64(slope*c))
	square := float64(x * x)
	return arctanQuarters[i] + (x + float64(x*square*polynomial(atanSeries[:], square)))
}

// WrapAngle brings an angle into [-π, π] by whole circles.
func WrapAngle(angle float64) float64 {
	if math.Abs(angle) > 2*math.Pi {
		angle = math.Mod(angle, 2*math.Pi)
	}
	switch {
	case angle > math.Pi:
		return angle - 2*math.Pi
	case angle < -math.Pi:
		return angle + 2*math.Pi
	}
	return angle
}
