package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/text/suggest"
)

const (
	requireStronger   = "stronger"
	requireNotWeaker  = "not-weaker"
	requireNoForfeits = "no-forfeits"
)

// Requirements lists what can be required of the new bot.
func Requirements() []string { return []string{requireStronger, requireNotWeaker, requireNoForfeits} }

// CheckRequirements refuses a name that is not one of [Requirements].
func CheckRequirements(names []string) error {
	for _, name := range names {
		if !slices.Contains(Requirements(), name) {
			return fmt.Errorf("--require: %w", suggest.Unknown("requirement", name, Requirements()))
		}
	}
	return nil
}

// RequirementError lists the requirements that a comparison did not meet, each with the reason.
type RequirementError []string

func (e RequirementError) Error() string { return strings.Join(e, "\n") }

// Require returns a [RequirementError] unless the comparison meets all of these requirements.
func (s *Summary) Require(names []string) error {
	var failed RequirementError
	for _, name := range Requirements() {
		if reason := s.failure(name); reason != "" && slices.Contains(names, name) {
			failed = append(failed, fmt.Sprintf("--require %s is not met: %s", name, reason))
		}
	}
	if failed == nil {
		return nil
	}
	return failed
}

// failure says why a requirement is not met, or is empty if it is.
func (s *Summary) failure(requirement string) string {
	switch {
	case requirement == requireNoForfeits && s.New.Forfeits > 0:
		return fmt.Sprintf("%s forfeited %d of its %d matches", s.New.Name, s.New.Forfeits, s.matches())
	case requirement == requireNoForfeits:
		return ""
	// Bots that are known to be the same need no matches, and finish with none.
	case s.Pairs == 0 && s.Games > 0:
		return "not one seed was played in full; raise --games"
	case requirement == requireNotWeaker && s.Verdict == rating.Weaker && s.SPRT != nil && s.SPRT.Elo1 > 0:
		return fmt.Sprintf("the verdict is weaker, which here means not stronger by %g Elo; to test for harm alone, use --sprt -10,0", s.SPRT.Elo1)
	case s.Verdict == rating.Weaker, requirement == requireStronger && s.Verdict != rating.Stronger:
		return "the verdict is " + string(s.Verdict)
	}
	return ""
}
