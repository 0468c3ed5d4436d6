package compare

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
)

// probeSize spans four seeds, so that a bot that fails only on some is still measured.
const probeSize = 8

// A probe finds out from a comparison's first matches whether its bots can play at all. One cannot if
// it forfeits each of them before it has answered a step. Arrays hold the new bot, and then the old.
type probe struct {
	size        int
	oneIsEnough bool

	seen   int
	played [2]bool
	// latest holds each bot's result in the latest match.
	latest [2]match.PlayerResult
}

// add takes the result of match number n, in any order.
func (p *probe) add(n int, e *runfolder.Entry) {
	if n >= p.size {
		return
	}
	p.seen++
	for side := range 2 {
		result := e.Players[(n+side)%2]
		p.played[side] = p.played[side] || result.Status == match.OK || result.ForfeitStep != nil && *result.ForfeitStep > 0
		p.latest[side] = result
	}
}

func (p *probe) passed() bool {
	return p.played[0] && p.played[1] || p.oneIsEnough && (p.played[0] || p.played[1])
}

func (p *probe) failed() bool { return p.seen == p.size && !p.passed() }

// err says why the probe failed, with the end of each failing bot's log.
func (p *probe) err() error {
	var parts []string
	for side, result := range p.latest {
		if !p.played[side] {
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("bot %s cannot play: it %s\n%s", result.Name, result.Explain(), result.LogTail)))
		}
	}
	return errors.New(strings.Join(append(parts, "nothing was measured; mend that, and run the same command again"), "\n\n"))
}
