package fleet

import (
	"fmt"
	"os"

	"github.com/bout-arena/bout/internal/sandbox"
)

// CheckPolicy returns why the server's own worker, if it has one, could not follow a policy.
func (f *Fleet) CheckPolicy(policy sandbox.Policy) error {
	if f.loopback == nil {
		return nil
	}
	return checkPolicy(policy, f.config.Unconfined)
}

func checkPolicy(policy sandbox.Policy, unconfined bool) error {
	for _, dir := range policy.ReadOnly {
		if _, err := os.Stat(dir); err != nil {
			return fmt.Errorf("the contest gives bots the folder %s, which this machine lacks; copy it here", dir)
		}
	}
	if unconfined {
		return nil
	}
	return sandbox.Probe().Check(policy)
}
