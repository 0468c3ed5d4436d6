package paired

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
)

// A probe spans several seeds, so that a bot that fails only on some is still measured.
const minProbeMatches, minProbeSeeds = 8, 2

// A probe finds out from a series' first matches whether its bots can play at all. One cannot if
// it forfeits there, and never gets past its first step.
type probe struct {
	size        int
	oneIsEnough bool
	// names are those of the bots in the first matches.
	names []string

	seen   int
	played map[string]bool
	// forfeits holds each bot's latest.
	forfeits map[string]match.PlayerResult
}

// add takes the result of match number n, in any order.
func (p *probe) add(n int, e *runfolder.Entry) {
	if n >= p.size {
		return
	}
	p.seen++
	for seat, result := range e.Players {
		steps := e.Steps
		if result.Status != match.OK {
			steps, p.forfeits[result.Name] = *cmp.Or(result.ForfeitStep, new(0)), result
		}
		// Where seats take turns, the first step of seat n is step n. Where they do not, each bot's match in seat 0 tells.
		if steps > seat {
			p.played[result.Name] = true
		}
	}
	if p.seen == p.size {
		// A bot whose opponents always forfeited first is not to blame.
		for _, name := range p.names {
			if _, forfeited := p.forfeits[name]; !forfeited {
				p.played[name] = true
			}
		}
	}
}

func (p *probe) passed() bool {
	return len(p.played) >= len(p.names) || p.oneIsEnough && len(p.played) > 0
}

func (p *probe) failed() bool { return p.seen == p.size && !p.passed() }

// err says why the probe failed, with the end of each failing bot's log.
func (p *probe) err() error {
	var parts []string
	for _, name := range p.names {
		if result := p.forfeits[name]; !p.played[name] {
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("bot %s cannot play: it %s\n%s", name, result.Explain(), result.LogTail)))
		}
	}
	return errors.New(strings.Join(append(parts, "nothing was measured; fix that, and run the same command again"), "\n\n"))
}
