// Package conformance checks that a game keeps its contract, whatever it is written in. Package
// gametest and the command check-game run these checks.
package conformance

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
)

// Subject is a game under test.
type Subject struct {
	*engine.Game
	// Twin, if not nil, is the same game in another process.
	Twin *engine.Game
	// MaxSteps is the length at which a match counts as endless.
	MaxSteps int
	// Values may be nil, for a game whose engine holds its output to the schemas.
	Values Values
}

// Values checks what a game shows, before it becomes JSON.
type Values interface {
	CheckPosition(position any) error
	CheckView(view any) error
	CheckEvents(events []game.Event) error
}

// Check is one thing that must hold.
type Check struct {
	// Case is the preset and number of seats, or empty.
	Case, Name string
	Run        func() error
}

// Title names the check with its case.
func (c Check) Title() string { return strings.TrimPrefix(c.Case+"/"+c.Name, "/") }

// Try runs the check. A failure of the game's code is returned with its stack.
func (c Check) Try() (err error) {
	defer func() {
		if bug, ok := asPanic(err); ok {
			// Return a plain error, so that an enclosing check does not add a second stack trace.
			err = errors.New(strings.Replace(err.Error(), bug.Error(), fmt.Sprint("the game failed: ", bug.Value), 1) + trimStack(bug.Stack))
		}
	}()
	defer engine.Recover(&err)
	return c.Run()
}

func try(run func() error) error { return Check{Run: run}.Try() }

func asPanic(err error) (*engine.PanicError, bool) { return errors.AsType[*engine.PanicError](err) }

// trimStack cuts a Go stack down to the calls from the check to the panic.
func trimStack(stack []byte) string {
	return strings.TrimRight("\n"+outerFrames.ReplaceAllString(string(stack), ""), "\n")
}

var outerFrames = regexp.MustCompile(`(?s)\A.*\npanic\([^\n]*\n[^\n]*\n|\n\S*conformance\.Check\.Try\(.*`)

// Checks lists what every game must pass. Each takes those before it for granted, so the first to
// fail names the cause best.
func (g *Subject) Checks() []Check {
	checks := []Check{{Name: "rules", Run: g.checkRules}}
	checks = append(checks, g.inEachCase("matches end", testCase.checkEnds)...)
	checks = append(checks, g.inEachCase("same seed", testCase.checkSameSeed)...)
	checks = append(checks, g.inEachCase("views and positions", testCase.checkHouseMatch)...)
	checks = append(checks, g.inEachCase("malformed actions", testCase.checkMalformedActions)...)
	if g.CanCopy {
		checks = append(checks, g.inEachCase("copies", testCase.checkCopies)...)
	}
	if g.HasEncoder {
		checks = append(checks, g.inEachCase("encoder", testCase.checkEncoder)...)
	}
	if len(g.Maps()) > 0 {
		checks = append(checks, Check{Name: "maps", Run: g.checkMaps})
	}
	return append(checks, Check{Name: "clock", Run: g.checkClock}, Check{Name: "finals", Run: g.checkFinals}, Check{Name: "extreme rules", Run: g.checkExtremeRules})
}

// CheckCopy plays a copy of a game, which may lack some of its files: every preset with the fewest and the most seats,
// and the encoder. A match that outlasts maxSteps has shown enough.
func CheckCopy(copied *engine.Game, maxSteps int) error {
	var checks []func() error
	cases := casesOf(&Subject{Game: copied, MaxSteps: maxSteps})
	for _, c := range cases {
		if c.seats == copied.MinSeats || c.seats == copied.MaxSeats {
			checks = append(checks, c.checkEnds)
		}
	}
	if copied.HasEncoder {
		checks = append(checks, cases[0].checkEncoder)
	}
	for _, check := range checks {
		if err := try(check); err != nil && !errors.Is(err, ErrEndless) {
			return err
		}
	}
	return nil
}

// MalformedPositions lists the checks that a damaged position is refused, or can be played on.
func (g *Subject) MalformedPositions() []Check {
	return g.inEachCase("malformed positions", testCase.checkMalformedPositions)
}

func (g *Subject) inEachCase(name string, run func(testCase) error) (checks []Check) {
	for _, c := range casesOf(g) {
		checks = append(checks, Check{Case: c.String(), Name: name, Run: func() error { return run(c) }})
	}
	return checks
}
