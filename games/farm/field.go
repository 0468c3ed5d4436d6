package farm

import "github.com/bout-arena/bout/games/internal/reuse"

// Tile is a place on the field.
type Tile struct {
	X int `json:"x" bout:"required,range=-2147483648..2147483647" doc:"The column, from 0 at the left."`
	Y int `json:"y" bout:"required,range=-2147483648..2147483647" doc:"The row, from 0 at the top."`
}

// Distance is the Manhattan distance, which measures moves and a farmer's radii.
func (t Tile) Distance(to Tile) int { return abs(t.X-to.X) + abs(t.Y-to.Y) }

// InSquare reports whether t is in the area of an item of this radius used at centre.
func (t Tile) InSquare(centre Tile, radius int) bool {
	return abs(t.X-centre.X) <= radius && abs(t.Y-centre.Y) <= radius
}

// rank orders the tiles of any field by row, then column.
func (t Tile) rank() int64 { return int64(t.Y)<<16 + int64(t.X) }

func abs(n int) int { return max(n, -n) }

// OnBoard reports whether the field has such a tile.
func (r *Rules) OnBoard(t Tile) bool { return 0 <= t.X && t.X < r.Width && 0 <= t.Y && t.Y < r.Height }

// IsGrocer reports whether a farmer on the tile can sell and buy.
func (r *Rules) IsGrocer(t Tile) bool { return t.Y == 0 && abs(t.X-r.Width/2) <= r.GrocerWidth/2 }

// BandRow is the band's lowest row on a turn. It may be off the board.
func (r *Rules) BandRow(turn int) int { return r.BandStart + (turn-1)/r.BandPeriod }

// Fertility is that of row y on a turn, idols left out.
func (r *Rules) Fertility(y, turn int) float64 { return r.fertilityAt(y, r.BandRow(turn)) }

// Infertile reports whether the band has left row y behind by a turn.
func (r *Rules) Infertile(y, turn int) bool { return r.infertileAt(y, r.BandRow(turn)) }

func (r *Rules) fertilityAt(y, bandRow int) float64 {
	if d := bandRow - y; y >= r.GrassRows && 0 <= d && d < len(r.Band) {
		return r.Band[d]
	}
	return 0
}

func (r *Rules) infertileAt(y, bandRow int) bool { return y >= r.GrassRows && bandRow-y >= len(r.Band) }

// tileSet has a bit for each tile. It is empty between orders.
type tileSet struct {
	bits  []uint64
	width int
}

// fit makes an empty set serve a field, in the memory that it has if that is enough.
func (s *tileSet) fit(r *Rules) {
	s.bits, s.width = reuse.Resized(s.bits, (r.Width*r.Height+63)/64), r.Width
}

func (s *tileSet) bit(t Tile) (word *uint64, mask uint64) {
	i := uint(t.Y*s.width + t.X)
	return &s.bits[i/64], 1 << (i % 64)
}

func (s *tileSet) has(t Tile) bool {
	word, mask := s.bit(t)
	return *word&mask != 0
}

func (s *tileSet) add(t Tile) {
	word, mask := s.bit(t)
	*word |= mask
}

func (s *tileSet) remove(t Tile) {
	word, mask := s.bit(t)
	*word &^= mask
}
