// Package suggest words the error for a name that is not among the known ones.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// longestName bounds the work spent on, and the echo of, a name that a user or a bot controls.
	longestName = 64
	// mostListed is how many known names an error spells out.
	mostListed = 12
)

// Nearest returns the known name that is most like name, or "" if none is close.
func Nearest(name string, known []string) string {
	if name == "" || len(name) > longestName {
		return ""
	}
	name = fold(name)
	best, least := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		folded := fold(candidate)
		distance := levenshtein.ComputeDistance(name, folded)
		if len(name) >= 3 && (strings.Contains(folded, name) || len(folded) >= 3 && strings.Contains(name, folded)) {
			distance = min(distance, 2)
		}
		if distance < least && distance < max(len(name), len(folded)) {
			best, least = candidate, distance
		}
	}
	return best
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// Hint is the end of a complaint about name, from its semicolon: the nearest known name and, if they
// are few, all of them. It is empty if there is nothing to offer.
func Hint(name string, known []string) string {
	nearest, all := Nearest(name, known), "choose from "+strings.Join(known, ", ")
	switch few := len(known) > 0 && len(known) <= mostListed; {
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
	return fmt.Errorf("unknown %s %.*q%s", kind, longestName, name, Hint(name, known))
}
