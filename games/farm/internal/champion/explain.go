package champion

import (
	"fmt"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/botutil"
)

const (
	raidColour   = "#e5484d"
	gardenColour = "#f5d90a"
)

var reasons = map[task]string{
	shopping:  "nothing of mine is growing",
	selling:   "the cargo must get home",
	sowing:    "the best soil for the seeds in hand",
	tending:   "to guard and harvest my crops",
	raiding:   "to take the rival's crops, or see them wither",
	lurking:   "the rival is about to sow",
	feinting:  "to draw the rival off my crops",
	enclosing: "to raise the scarecrow where a garden will pay",
	hedging:   "two beds, of which a camper can spoil only one",
	watching:  "to raise the scarecrow over both beds if the rival comes",
}

func (p plan) log(turn *game.Turn) {
	turn.Logf("%s at (%d,%d): %s", p.task, p.site.X, p.site.Y, reasons[p.task])
}

// draw shows the way to the plan's site, and what is to be done there.
func (b *bot) draw(turn *game.Turn) {
	p := b.plan
	if !turn.Watched || p.task == "" {
		return
	}
	x, y, colour := float64(p.site.X), float64(p.site.Y), ""
	switch p.task {
	case raiding, lurking:
		colour = raidColour
	case enclosing, feinting, hedging, watching:
		colour = gardenColour
	}
	if b.me.Tile != p.site {
		turn.Draw(game.Shape{Type: "line", X: float64(b.me.X), Y: float64(b.me.Y), X2: x, Y2: y, Color: colour})
	}
	switch p.task {
	case sowing:
		for _, offset := range b.bedShape {
			if t := botutil.Shift(p.site, offset); b.rules.OnBoard(t) {
				turn.Draw(game.Shape{Type: "cell", X: float64(t.X), Y: float64(t.Y)})
			}
		}
	case raiding, tending:
		turn.Draw(game.Shape{Type: "circle", X: x, Y: y, Radius: float64(b.me.ProtectionRadius), Color: colour})
	}
	const labelBelow = 3
	turn.Draw(game.Shape{Type: "text", X: x, Y: float64(min(p.site.Y+labelBelow, b.rules.Height-1)), Text: string(p.task), Color: colour})
}

func (t *trip) log(turn *game.Turn) {
	if !turn.Watched {
		return
	}
	var seeds []string
	for kind, count := range t.seeds {
		if count > 0 {
			seeds = append(seeds, fmt.Sprintf("%d %s", count, farm.Kinds()[kind]))
		}
	}
	turn.Logf("%s, in waves of %d, should make $%.2f by turn %d", strings.Join(seeds, " and "), t.wave, t.profit, t.home)
}
