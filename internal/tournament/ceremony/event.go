// Package ceremony turns a tournament's results into a show: a script of scenes, and what each puts on a
// screen. Like package tournament it has no I/O, so a contest and a local folder give the same show.
//
// A scene's [View] is made from the results that the script has told up to it, and from no others. So
// whoever makes [Show.Told] public may give anyone the view, and they learn no more than the hall.
package ceremony

import (
	"github.com/dustin/go-humanize/english"

	"github.com/bout-arena/bout/internal/tournament"
)

// An Event is all that there is to tell.
type Event struct {
	Title string
	// Stages are in order of play. The script ends before the first round that lacks a result.
	Stages []Stage
	// Teams holds, by name, those that have more than a name.
	Teams map[string]Team
	// Disqualified teams have no place in a table.
	Disqualified []string
	// Ranking is best first, and nil until the last stage is over.
	Ranking []Placing
	Awards  []Award
}

// A Stage is one tournament, with its results so far. It has no entrants until they are known.
type Stage struct {
	Name    string
	Config  tournament.Config
	Matches []Match
}

// A Match is a result, with what an audience is shown of it.
type Match struct {
	tournament.Result
	// Scores holds each seat's.
	Scores []float64
	Map    string
	// Forfeit marks a match that a bot did not play to its end.
	Forfeit bool
	// Replay is the address of the match in the viewer, or "" if it cannot be watched.
	Replay string
	// Hidden marks a result that is not public yet.
	Hidden bool
}

// A Team is how an entrant is introduced.
type Team struct {
	DisplayName string
	Members     []string
}

// A Placing is a team's rank in the whole event.
type Placing struct {
	Rank int
	Name string
}

// An Award goes to some teams, for one or more reasons.
type Award struct {
	Title, Description string
	Honours            []Honour
}

// An Honour is one reason for an award, such as "First to earn it".
type Honour struct {
	Reason string
	Teams  []string
}

// MostOften is the honour of those that earned an achievement in the most matches.
func MostOften(teams []string, matches int) Honour {
	return Honour{"Most often: in " + english.Plural(matches, "match", "matches"), teams}
}
