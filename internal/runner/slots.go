package runner

import (
	"context"
	"math"

	"golang.org/x/sync/semaphore"

	"github.com/bout-arena/bout/internal/sandbox"
)

// slots shares a machine among jobs, so that none takes time from another's bots. A slot stands for one core.
type slots struct {
	count int64
	free  *semaphore.Weighted
	// policy is nil if nothing is confined. Every job then counts as one core.
	policy *sandbox.Policy
}

func newSlots(count int, policy *sandbox.Policy) *slots {
	return &slots{count: int64(count), free: semaphore.NewWeighted(int64(count)), policy: policy}
}

// acquire waits for a job's slots, and returns the policy that keeps the job within them.
//
// Seats think in turn, so a match needs only the cores that one bot is allowed. A build has no step
// clock to beat: it waits for one slot, and adds those that are idle.
func (s *slots) acquire(ctx context.Context, kind Kind) (_ *sandbox.Policy, release func(), _ error) {
	held, policy := int64(1), s.policy
	if policy != nil {
		policy = new(policy.WithDefaults())
		if kind == Match {
			held = min(s.count, max(1, int64(math.Ceil(policy.Match.CPUs))))
		}
	}
	if err := s.free.Acquire(ctx, held); err != nil {
		return nil, nil, err
	}
	if policy != nil {
		for kind == Build && float64(held) < policy.Build.CPUs && s.free.TryAcquire(1) {
			held++
		}
		// A match builds too, on a machine that has not seen its bots. A job with every slot can slow no other.
		if held < s.count {
			policy.Build.CPUs = min(policy.Build.CPUs, float64(held))
		}
	}
	return policy, func() { s.free.Release(held) }, nil
}
