package api

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
)

// DefaultTournament is the name of a contest's one tournament, if its settings name none.
const DefaultTournament = "finals"

// FinalsTitle names a tournament in a sentence, as a plural.
func FinalsTitle(tournament string) string {
	if tournament == "" || tournament == DefaultTournament {
		return "the finals"
	}
	return `the finals of "` + tournament + `"`
}

// Tournament is one of a contest's, without its results, which are in [Finals].
type Tournament struct {
	Name string `json:"name"`
	// A team enters if it has one of the tags in Include, if there are any, and none of those in Exclude.
	Include []string `json:"include,omitempty"`
	Exclude []string `json:"exclude,omitempty"`
	// Deadline is its own, or else the contest's. FrozenAt is when its entries froze, if they have.
	Deadline time.Time   `json:"deadline,omitzero"`
	FrozenAt time.Time   `json:"frozenAt,omitzero"`
	Phase    FinalsPhase `json:"phase"`
	Paused   bool        `json:"paused"`
}

// Admission says in words which teams enter.
func (t Tournament) Admission() string {
	words := []string{"all teams"}
	if len(t.Include) > 0 {
		words = []string{"teams tagged " + english.WordSeries(t.Include, "or")}
	}
	if len(t.Exclude) > 0 {
		words = append(words, "except those tagged "+english.WordSeries(t.Exclude, "or"))
	}
	return strings.Join(words, ", ")
}

// Entry is a team's place in a tournament.
type Entry struct {
	Tournament string `json:"tournament"`
	// Version is the number of the one that plays, or 0.
	Version int `json:"version"`
	// Frozen means that no new push or activation changes it.
	Frozen bool `json:"frozen"`
}

// NamedEntries returns the team's entries, unless the contest has only the tournament of [[finals]].
func (t Team) NamedEntries() []Entry {
	if len(t.Entries) == 1 && t.Entries[0].Tournament == DefaultTournament {
		return nil
	}
	return t.Entries
}

// Describe says in words which version plays, and whether that can change.
func (e Entry) Describe() string {
	switch {
	case e.Version == 0 && e.Frozen:
		return "no version, and its entries have frozen"
	case e.Version == 0:
		return "no version yet"
	case e.Frozen:
		return fmt.Sprintf("version %d, and its entries have frozen", e.Version)
	}
	return fmt.Sprintf("version %d, until its entries freeze", e.Version)
}
