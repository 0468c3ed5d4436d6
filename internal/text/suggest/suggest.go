// Package suggest builds "did you mean" errors for unknown names.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxNameLength limits how much of an untrusted name is compared and quoted.
	maxNameLength = 64
	// maxListed is how many known names an error spells out: enough for the keys of any table of settings.
	maxListed = 20
)

// Nearest returns the known name that is most like name, or "" if none is close.
func Nearest(name string, known []string) string {
	if name == "" || len(name) > maxNameLength {
		return ""
	}
	name = fold(name)
	best, bestDistance := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		folded := fold(candidate)
		distance := levenshtein.ComputeDistance(name, folded)
		if len(name) >= 3 && (strings.Contains(folded, name) || len(folded) >= 3 && strings.Contains(name, folded)) {
			distance = min(distance, 2)
		}
		if distance < bestDistance && distance < max(len(name), len(folded)) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// Hint returns a suffix for an error about name, starting with "; ": the nearest known name and, if they
// are few, all of them. It is empty if there is nothing to offer.
func Hint(name string, known []string) string {
	nearest, all := Nearest(name, known), "choose from "+strings.Join(known, ", ")
	switch few := len(known) > 0 && len(known) <= maxListed; {
	case nearest != "" && few:
		return fmt.Sprintf("; did you mean %q? (%s)", nearest, all)
	case nearest != "":
		return fmt.Sprintf("; did you mean %q?", nearest)
	case few:
		return "; " + all
	}
	return ""
}

// Unknown returns the error for an unknown name of some kind, such as "preset".
func Unknown(kind, name string, known []string) error {
	return fmt.Errorf("unknown %s %.*q%s", kind, maxNameLength, name, Hint(name, known))
}
