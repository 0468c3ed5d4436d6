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

// Hint says what to write in place of name: the nearest known name and, if they are few, all of them.
func Hint(name string, known []string) string {
	var hints []string
	if nearest := Nearest(name, known); nearest != "" {
		hints = append(hints, fmt.Sprintf("did you mean %q?", nearest))
	}
	if len(known) > 0 && len(known) <= mostListed {
		hints = append(hints, "(choose from "+strings.Join(known, ", ")+")")
	}
	return strings.Join(hints, " ")
}

// Unknown returns the error for an unknown name of some kind, such as "preset".
func Unknown(kind, name string, known []string) error {
	hint := Hint(name, known)
	if hint != "" {
		hint = "; " + hint
	}
	return fmt.Errorf("unknown %s %.*q%s", kind, longestName, name, hint)
}
