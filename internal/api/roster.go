package api

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// MaxImportBytes bounds the file of an import.
const MaxImportBytes = 4 << 20

// ImportOptions say how a roster is imported.
type ImportOptions struct {
	// DryRun changes nothing, and gives no token.
	DryRun bool
	// NewTokens replaces the tokens of the members that the contest already has.
	NewTokens bool
}

// Import is what a roster did to the contest, or would do.
type Import struct {
	// Applied is false for a dry run, and if there are problems.
	Applied bool `json:"applied"`
	// Problems has every bad row, in the file's order. With any, Teams and Members are empty.
	Problems []RowProblem     `json:"problems"`
	Teams    []ImportedTeam   `json:"teams"`
	Members  []ImportedMember `json:"members"`
	// IgnoredColumns are the headings that were not understood.
	IgnoredColumns []string `json:"ignoredColumns"`
}

// Changes reports whether any team or member is added or updated.
func (r *Import) Changes() bool {
	return slices.ContainsFunc(r.Teams, func(t ImportedTeam) bool { return t.Change != Unchanged }) ||
		slices.ContainsFunc(r.Members, func(m ImportedMember) bool { return m.Change != Unchanged })
}

// Summary counts the changes, in words.
func (r *Import) Summary() string {
	teams, members := map[Change]int{}, map[Change]int{}
	for _, t := range r.Teams {
		teams[t.Change]++
	}
	for _, m := range r.Members {
		members[m.Change]++
	}
	return fmt.Sprintf("Teams: %d added, %d updated, %d unchanged. Members: %d added, %d updated, %d unchanged.",
		teams[Added], teams[Updated], teams[Unchanged], members[Added], members[Updated], members[Unchanged])
}

// RowProblem says what is wrong with a row.
type RowProblem struct {
	// Line is where the row starts in the file, from 1.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Change is what an import does to a team or a member.
type Change string

// The changes.
const (
	Added     Change = "added"
	Updated   Change = "updated"
	Unchanged Change = "unchanged"
)

// ImportedTeam is a team in a roster. It is updated if it gains a tag or a member.
type ImportedTeam struct {
	// Team is its display name.
	Team   string   `json:"team"`
	Tags   []string `json:"tags"`
	Change Change   `json:"change" enum:"added,updated,unchanged"`
	// Unlisted counts its tokens that are for no row of the file, and may be a stranger's.
	Unlisted int `json:"unlisted,omitempty"`
}

// ImportedMember is a row of a roster.
type ImportedMember struct {
	Line int `json:"line"`
	// Team is the display name.
	Team   string `json:"team"`
	Member string `json:"member"`
	Change Change `json:"change" enum:"added,updated,unchanged"`
	// Token is set if this import made it. It is not kept, and so cannot be shown again.
	Token string `json:"token,omitempty"`
}

// TokenColumns head the file that hands out an import's tokens.
var TokenColumns = []string{"team", "member", "token"}

// Tagging adds tags to a team, and removes others.
type Tagging struct {
	Add    []string `json:"add,omitempty"`
	Remove []string `json:"remove,omitempty"`
}

// Extension is how much later than the others' a team's entry freezes.
type Extension struct {
	// Duration is such as "24h", "2d" or "1h30m". "0" takes the extension away.
	Duration string `json:"duration"`
}

// FormatDuration gives 24h for 24h0m0s.
func FormatDuration(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}

// StandingsQuery chooses the standings to export.
type StandingsQuery struct {
	// Tournament may be "" for the only one. Ladder ranks by the ladder even after the finals.
	Tournament string
	Ladder     bool
	// Tag keeps to one division.
	Tag string
}
