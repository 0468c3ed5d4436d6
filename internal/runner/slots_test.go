package runner

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/sandbox"
)

func TestJobsNeverHaveMoreCoresThanThereAreSlots(t *testing.T) {
	const waits = -1
	wide := &sandbox.Policy{Match: sandbox.Limits{CPUs: 1.5}}
	for _, tc := range []struct {
		name   string
		slots  int
		policy *sandbox.Policy
		jobs   []Kind
		// buildCPUs is what each job may build with, 0 if it is not confined. By default a build is allowed 2.
		buildCPUs []float64
	}{
		{"an unconfined job takes one slot", 2, nil, []Kind{Build, Match, Match}, []float64{0, 0, waits}},
		{"a match takes one slot, and builds within it", 2, new(sandbox.Policy), []Kind{Match, Match, Build}, []float64{1, 1, waits}},
		{"a build beside a match has what is left", 2, new(sandbox.Policy), []Kind{Match, Build, Match}, []float64{1, 1, waits}},
		{"a build adds idle slots up to its limit", 3, new(sandbox.Policy), []Kind{Build, Match, Match}, []float64{2, 1, waits}},
		{"a build that runs alone keeps its limit", 1, new(sandbox.Policy), []Kind{Build, Match}, []float64{2, waits}},
		{"a match takes the cores that a bot is allowed", 5, wide, []Kind{Match, Match, Match}, []float64{2, 2, waits}},
		{"a match that is allowed more than there is runs alone", 1, wide, []Kind{Match, Match}, []float64{2, waits}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := newSlots(tc.slots, tc.policy)
			// The second round shows that the first gave everything back.
			for range 2 {
				var got []float64
				var releases []func()
				for i, kind := range tc.jobs {
					timeout := time.Minute
					if tc.buildCPUs[i] == waits {
						timeout = 5 * time.Millisecond
					}
					ctx, cancel := context.WithTimeout(t.Context(), timeout)
					policy, release, err := s.acquire(ctx, kind)
					switch cancel(); {
					case err != nil:
						got = append(got, waits)
					case policy == nil:
						got, releases = append(got, 0), append(releases, release)
					default:
						got, releases = append(got, policy.Build.CPUs), append(releases, release)
					}
				}
				if !slices.Equal(got, tc.buildCPUs) {
					t.Fatalf("got %v, want %v", got, tc.buildCPUs)
				}
				for _, release := range releases {
					release()
				}
			}
		})
	}
}
