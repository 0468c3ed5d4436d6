package mygame

// Rules are a match's constants. The platform holds --set and --rules to the ranges in the tags.
type Rules struct {
	Width  int `json:"width" bout:"range=2..64" doc:"columns of tiles"`
	Height int `json:"height" bout:"range=2..64" doc:"rows of tiles"`
	Turns  int `json:"turns" bout:"range=1..2000" doc:"turns in a match"`
	Supply int `json:"supply" bout:"range=1..2000" doc:"turns from one crate to the next"`
	Fuse   int `json:"fuse" bout:"range=1..100" doc:"turns until a balloon bursts, counting that of its drop"`
	Splash int `json:"splash" bout:"range=0..10" doc:"how many moves away a burst reaches"`
	Soak   int `json:"soak" bout:"range=0..100" doc:"turns that a rival in a burst misses"`
}

func standard() Rules {
	return Rules{Width: 17, Height: 11, Turns: 150, Supply: 6, Fuse: 4, Splash: 2, Soak: 3}
}

func blitz() Rules {
	rules := standard()
	rules.Width, rules.Height, rules.Turns, rules.Supply = 9, 7, 50, 3
	return rules
}

func (r Rules) onFloor(t Tile) bool { return 0 <= t.X && t.X < r.Width && 0 <= t.Y && t.Y < r.Height }

// splashed lists the tiles that a burst reaches.
func (r Rules) splashed(centre Tile) []Tile {
	var tiles []Tile
	for y := centre.Y - r.Splash; y <= centre.Y+r.Splash; y++ {
		for x := centre.X - r.Splash; x <= centre.X+r.Splash; x++ {
			if tile := (Tile{x, y}); r.onFloor(tile) && tile.distance(centre) <= r.Splash {
				tiles = append(tiles, tile)
			}
		}
	}
	return tiles
}
