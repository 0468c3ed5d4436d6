package conformance

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine/schema"
)

func TestAPanicIsToldOnceAndBriefly(t *testing.T) {
	inner := Check{Run: func() error { return []error{}[len(t.Name())] }}
	got := Check{Run: inner.Try}.Try().Error()
	lines := strings.Split(got, "\n")
	if len(lines) != 3 || !strings.HasPrefix(lines[0], "the game failed: runtime error: index out of range") || !strings.Contains(lines[2], "conformance_test.go:") {
		t.Errorf("want the cause and its one call, got:\n%s", got)
	}
}

func TestAMapInAnActionIsGivenEntries(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		if orders, ok := randomValue(rng, &schema.Type{Kind: schema.Map, Elem: &schema.Type{Kind: schema.Int}}, 0).(map[string]any); ok && len(orders) > 0 {
			return
		}
	}
	t.Error("no invented map has an entry")
}

func TestADifferenceIsNamedByItsPath(t *testing.T) {
	const position = `{"turn":3,"crates":[{"x":1,"y":2},{"x":4,"y":15}],"name":"é"}`
	for other, want := range map[string]string{
		strings.Replace(position, "3", "4", 1):   "turn differs",
		strings.Replace(position, "15", "16", 1): "crates[1].y differs",
		strings.Replace(position, "é", "è", 1):   "name differs",
		"null":                                   "it differs",
	} {
		if err := Equal([]byte(position), []byte(other)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", other, err, want)
		}
	}
}
