package conformance

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
)

// ErrSkipped is wrapped by the error of a check that this machine cannot run.
var ErrSkipped = errors.New("skipped")

// Report lists the checks that a game has passed.
type Report struct {
	Game   string   `json:"game"`
	Passed []Passed `json:"passed"`
	// Skipped names each check that could not be run, and says why.
	Skipped []string `json:"skipped,omitempty"`
}

// Passed is one kind of check, and the number of cases in which it was run.
type Passed struct {
	Check string `json:"check"`
	Cases int    `json:"cases"`
}

// CheckFolder runs the traces in the game's folder, the checks and then those given, until one fails:
// those after it would mostly repeat its cause. It calls passed as each kind is done.
func (g *Subject) CheckFolder(ctx context.Context, more []Check, passed func(Passed)) (*Report, error) {
	report := &Report{Game: g.Name, Passed: []Passed{}}
	// Traces are the quickest, and are what an author who is changing the rules waits for.
	checks := slices.Concat([]Check{{Name: "referee", Run: g.Check}}, g.Traces(ctx, filepath.Join(g.Dir, "testdata", "traces")), g.Checks(), more)
	cases := 0
	for i, c := range checks {
		title := fmt.Sprintf("the check %q", c.Name)
		if c.Case != "" {
			title += " (" + c.Case + ")"
		}
		switch err := c.Try(); {
		case ctx.Err() != nil:
			return report, ctx.Err()
		case errors.Is(err, ErrSkipped):
			report.Skipped = append(report.Skipped, fmt.Sprintf("%s was %v", title, err))
		case err != nil:
			return report, fmt.Errorf("%s fails %s: %w", g.Name, title, err)
		default:
			cases++
		}
		if cases > 0 && (i+1 == len(checks) || checks[i+1].Name != c.Name) {
			report.Passed = append(report.Passed, Passed{c.Name, cases})
			passed(Passed{c.Name, cases})
			cases = 0
		}
	}
	return report, nil
}
