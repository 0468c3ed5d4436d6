// Package geom is plane and torus geometry that gives the same bits on every CPU. It uses only
// operations that IEEE 754 rounds exactly, and rounds every product with float64(...), so that the
// compiler cannot fuse it with an addition, here or in a caller.
package geom

import "math"

// Size is the world's width and height. Coordinates lie in [-Size/2, Size/2).
const Size = 1024

// Vec is a point, an offset or a velocity.
type Vec struct{ X, Y float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v * k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Div returns v / k.
func (v Vec) Div(k float64) Vec { return Vec{float64(v.X / k), float64(v.Y / k)} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross is positive if w points to the left of v.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len2 returns the square of the length.
func (v Vec) Len2() float64 { return float64(v.X*v.X) + float64(v.Y*v.Y) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Len2()) }

// Rotate turns v by the angle of the unit vector u.
func (v Vec) Rotate(u Vec) Vec { return v.Scale(u.X).Add(Vec{-v.Y, v.X}.Scale(u.Y)) }

// Unit returns the direction of v, which for the zero vector is +x.
func (v Vec) Unit() Vec {
	if v == (Vec{}) {
		return Vec{X: 1}
	}
	if v.Len2() < 0x1p-1000 { // The squares have underflowed.
		v = v.Scale(0x1p600)
	}
	return v.Div(v.Len())
}

// Cap shortens v to limit if it is longer. The result is never longer, even by a rounding error.
func (v Vec) Cap(limit float64) Vec {
	if v.Len2() > limit*limit {
		return v.shorten(limit)
	}
	return v
}

func (v Vec) shorten(limit float64) Vec {
	v = v.Div(v.Len()).Scale(limit)
	for v.Len2() > limit*limit {
		v = v.Scale(1 - 0x1p-52)
	}
	return v
}

// Wrap brings a point into the world.
func (v Vec) Wrap() Vec { return Vec{Wrap(v.X), Wrap(v.Y)} }

// Inside is true only of points that Wrap leaves alone, and of nearly all of those. Unlike Wrap, it
// is small enough to be inlined.
func (v Vec) Inside() bool { return v.X*v.X < Size*Size/4 && v.Y*v.Y < Size*Size/4 }

// Wrap brings a coordinate into the world. It loses no precision.
func Wrap(x float64) float64 {
	if x*x >= Size*Size {
		x -= float64(math.Trunc(x/Size) * Size)
	}
	return wrapNear(x)
}

func wrapNear(x float64) float64 {
	switch {
	case x >= Size/2:
		return x - Size
	case x < -Size/2:
		return x + Size
	}
	return x
}

// To returns the shortest offset from v to w, which are points within the world.
func (v Vec) To(w Vec) Vec { return Vec{wrapNear(w.X - v.X), wrapNear(w.Y - v.Y)} }

// Clamp limits x to [-limit, limit].
func Clamp(x, limit float64) float64 {
	switch {
	case x > limit:
		return limit
	case x < -limit:
		return -limit
	}
	return x
}
