package ceremony

import (
	"cmp"
	"fmt"
)

// A Cue names a scene, and keeps doing so when other matches are picked. Cues rise through a script. The zero
// Cue is the opening.
type Cue struct {
	// Each counts from 1. Pairing is 0 for the round's own scene, and Step is 0 for the pairing's introduction.
	Stage, Round, Pairing, Step int
}

// after is past any pairing's or match's number. It stands in a cue for their count, which may be a secret.
const after = 1_000_000_000

// MarshalText spells the cue as four numbers.
func (c Cue) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%d.%d.%d.%d", c.Stage, c.Round, c.Pairing, c.Step), nil
}

// UnmarshalText is the inverse of MarshalText.
func (c *Cue) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), "%d.%d.%d.%d", &c.Stage, &c.Round, &c.Pairing, &c.Step); err != nil {
		return fmt.Errorf("%.40q names no scene of a ceremony", text)
	}
	return nil
}

func (c Cue) compare(other Cue) int {
	return cmp.Or(cmp.Compare(c.Stage, other.Stage), cmp.Compare(c.Round, other.Round),
		cmp.Compare(c.Pairing, other.Pairing), cmp.Compare(c.Step, other.Step))
}
