package conformance

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// Golden describes house bots' matches under every preset, with a hash of all their positions.
func (g *Subject) Golden() (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "%s version %d\n", g.Name, g.Version)
	for _, c := range casesOf(g) {
		for skip := range max(1, len(g.House)-1) {
			seed, bots := int64(skip+1), c.seatedBots(skip)
			t, err := c.open(seed, bots)
			if err != nil {
				return "", err
			}
			hash := sha256.New()
			for !t.over() {
				if err := t.advance(1); err != nil {
					return "", err
				}
				hash.Write(t.publicPosition())
			}
			fmt.Fprintf(&text, "%s seed=%d %v steps=%d scores=%v %x\n", c.preset, seed, bots, t.steps, t.Result().Scores, hash.Sum(nil)[:12])
		}
	}
	return text.String(), nil
}
