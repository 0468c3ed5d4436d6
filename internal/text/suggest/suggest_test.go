package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	known := []string{"farm", "turns", "startingMoney", "galapagos", "x"}
	for name, want := range map[string]string{
		"fram": "farm", "FARM": "farm", "turn": "turns", "starting_money": "startingMoney", "money": "startingMoney",
		"galapogas": "galapagos", "chess": "", "y": "", "": "", strings.Repeat("farm", 99): "",
	} {
		if got := Nearest(name, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}
