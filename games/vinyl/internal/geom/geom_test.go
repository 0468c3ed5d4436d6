package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

const ulp = 0x1p-52 // of numbers from 1 to 2

func TestPolarAgreesWithMath(t *testing.T) {
	rng := rand.NewPCG(1, 1)
	angles := []float64{0, 5e-324, -1e-300, 1e-9}
	for eighth := -16.0; eighth <= 16; eighth++ {
		a := eighth * math.Pi / 4
		angles = append(angles, a, math.Nextafter(a, 100), math.Nextafter(a, -100))
	}
	for range 100_000 {
		angles = append(angles, Uniform(rng, -7, 7), Uniform(rng, -1e6, 1e6))
	}
	for _, a := range angles {
		sin, cos := math.Sincos(a)
		if got := Polar(a); !(math.Abs(got.X-cos) <= ulp && math.Abs(got.Y-sin) <= ulp) {
			t.Fatalf("Polar(%v) = %v, want (%v, %v)", a, got, cos, sin)
		}
	}
}

// Ships fly along the axes often, and whether they touch can then turn on the last bit.
func TestPolarIsExactOnTheAxes(t *testing.T) {
	const piError = 1.2246467991473532e-16 // π less the nearest float64
	for angle, want := range map[float64]Vec{
		0: {1, 0}, math.Pi / 2: {piError / 2, 1}, math.Pi: {-1, piError}, -math.Pi / 2: {piError / 2, -1}, -math.Pi: {-1, -piError},
	} {
		if got := Polar(angle); got.Sub(want).Len() > 1e-25 {
			t.Errorf("Polar(%v) = %v, want %v", angle, got, want)
		}
	}
}

func TestAngleAgreesWithMath(t *testing.T) {
	rng := rand.NewPCG(2, 2)
	vectors := []Vec{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1}, {8, 1}, {8, 7}, {5e-324, 5e-324}, {1e308, -1e-308}}
	for range 200_000 {
		vectors = append(vectors, Vec{Uniform(rng, -30, 30), Uniform(rng, -30, 30)})
	}
	for _, v := range vectors {
		if got, want := v.Angle(), math.Atan2(v.Y, v.X); !(math.Abs(got-want) <= 3*ulp*math.Abs(want)) {
			t.Fatalf("%v.Angle() = %v, want %v", v, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	below := math.Nextafter(512, 0)
	for x, want := range map[float64]float64{
		0: 0, -512: -512, 512: -512, below: below, math.Nextafter(-512, -600): 512 - 0x1p-43,
		600: -424, -600: 424, 1024: 0, 1536: -512, -1536: -512, 1024e9 + 3.5: 3.5, -5000.25: 119.75,
	} {
		if got := Wrap(x); got != want {
			t.Errorf("Wrap(%v) = %v, want %v", x, got, want)
		}
		if (Vec{Y: x}).Inside() && x != want {
			t.Errorf("%v counts as inside", x)
		}
	}
	if got, want := (Vec{500, -500}).To(Vec{-500, 500}), (Vec{24, -24}); got != want {
		t.Errorf("the way across the corner is %v, want %v", got, want)
	}
}

func TestWrapAngle(t *testing.T) {
	for angle, want := range map[float64]float64{
		math.Pi: math.Pi, -math.Pi: -math.Pi, 4: 4 - 2*math.Pi, -4: 2*math.Pi - 4, 20*math.Pi + 1: 1, -20*math.Pi - 4: 2*math.Pi - 4,
	} {
		if got := WrapAngle(angle); math.Abs(got-want) > 1e-12 {
			t.Errorf("WrapAngle(%v) = %v, want %v", angle, got, want)
		}
	}
}

func TestCapKeepsTheDirectionAndNeverOvershoots(t *testing.T) {
	rng := rand.NewPCG(3, 3)
	for range 100_000 {
		v := Polar(RandomAngle(rng)).Scale(Uniform(rng, 30, 1000))
		if got := v.Cap(30); got.Len2() > 900 || got.Sub(v.Unit().Scale(30)).Len() > 1e-12 || got.Cap(30) != got {
			t.Fatalf("%v.Cap(30) = %v", v, got)
		}
	}
}

func TestUnit(t *testing.T) {
	for v, want := range map[Vec]Vec{{}: {1, 0}, {0, -5e-324}: {0, -1}, {3e-200, 4e-200}: {0.6, 0.8}, {-3, 4}: {-0.6, 0.8}} {
		if got := v.Unit(); !(got.Sub(want).Len() <= ulp) {
			t.Errorf("%v.Unit() = %v, want %v", v, got, want)
		}
	}
}
