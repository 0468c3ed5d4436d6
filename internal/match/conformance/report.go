package conformance

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// Report lists the checks that a game has passed.
type Report struct {
	Game   string   `json:"game"`
	Passed []Passed `json:"passed"`
}

// Passed is one kind of check, and the number of cases in which it was run.
type Passed struct {
	Check string `json:"check"`
	Cases int    `json:"cases"`
}

// CheckFolder runs the checks, and the traces in the game's folder, until one fails: those after it
// would mostly repeat its cause. It calls passed as each kind is done.
func (g *Subject) CheckFolder(ctx context.Context, passed func(Passed)) (*Report, error) {
	report := &Report{Game: g.Name, Passed: []Passed{}}
	checks := slices.Concat([]Check{{Name: "referee", Run: g.Check}}, g.Checks(), g.Traces(ctx, filepath.Join(g.Dir, "testdata", "traces")))
	cases := 0
	for i, c := range checks {
		err := c.Try()
		switch {
		case ctx.Err() != nil:
			return report, ctx.Err()
		case err != nil && c.Case != "":
			return report, fmt.Errorf("%s fails the check %q (%s): %w", g.Name, c.Name, c.Case, err)
		case err != nil:
			return report, fmt.Errorf("%s fails the check %q: %w", g.Name, c.Name, err)
		}
		if cases++; i+1 == len(checks) || checks[i+1].Name != c.Name {
			report.Passed = append(report.Passed, Passed{c.Name, cases})
			passed(Passed{c.Name, cases})
			cases = 0
		}
	}
	return report, nil
}
