// Package botutil holds the movement and inventory helpers that the house bots and the champion share.
package botutil

import (
	"slices"

	"github.com/bout-arena/bout/games/farm"
)

// Step is as far towards a tile as a farmer can get in one move, in a straight line.
func Step(f *farm.FarmerView, to farm.Tile) farm.Tile {
	distance := f.Distance(to)
	if distance <= f.Speed {
		return to
	}
	across := (to.X - f.X) * f.Speed / distance
	down := f.Speed - max(across, -across)
	if to.Y < f.Y {
		down = -down
	}
	return farm.Tile{X: f.X + across, Y: f.Y + down}
}

// TurnsToWalk is at least 1, since even a sale takes a move.
func TurnsToWalk(f *farm.FarmerView, distance int) int {
	speed := max(f.Speed, 1)
	return max(1, (distance+speed-1)/speed)
}

// NearestGrocer is the grocer's tile that is closest to from.
func NearestGrocer(r *farm.Rules, from farm.Tile) farm.Tile {
	middle, half := r.Width/2, r.GrocerWidth/2
	return farm.Tile{X: Clamp(from.X, middle-half, middle+half)}
}

// Room is how much more a farmer can carry.
func Room(r *farm.Rules, f *farm.FarmerView) int {
	room := f.Capacity - len(f.Harvested)
	if !r.WeightlessSeeds {
		for _, count := range f.Seeds.Counts() {
			room -= count
		}
	}
	return room
}

// CropAt returns nil for an empty tile.
func CropAt(v *farm.View, t farm.Tile) *farm.Crop {
	i, found := slices.BinarySearchFunc(v.Crops, t, func(c farm.Crop, t farm.Tile) int {
		if c.Y != t.Y {
			return c.Y - t.Y
		}
		return c.X - t.X
	})
	if !found {
		return nil
	}
	return &v.Crops[i]
}

// Shift adds an offset to a tile.
func Shift(t, by farm.Tile) farm.Tile { return farm.Tile{X: t.X + by.X, Y: t.Y + by.Y} }

// Clamp limits n to the range from low to high. If low is above high, it returns low.
func Clamp(n, low, high int) int { return max(low, min(n, high)) }
