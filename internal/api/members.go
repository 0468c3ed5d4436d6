package api

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/match"
)

// The longest that a member's name and e-mail address can be, in characters.
const (
	MaxMemberName = 100
	MaxEmail      = 254
)

// Member is a person in a team, for that team and the organiser alone.
type Member struct {
	ID int64 `json:"id"`
	// Name is "" for the token that a whole team shares.
	Name     string    `json:"name"`
	Email    string    `json:"email,omitempty"`
	JoinedAt time.Time `json:"joinedAt"`
	// You marks the caller.
	You bool `json:"you,omitempty"`
	// Removable, in a Membership, means that the caller may remove this member.
	Removable bool `json:"removable,omitempty"`
}

// Person is who is to become a member.
type Person struct {
	Member string `json:"member,omitempty" doc:"The person's name."`
	Email  string `json:"email,omitempty"`
}

// Label names a member in a message.
func (m Member) Label() string { return cmp.Or(m.Name, "the shared token") }

// Membership is who is in a team and how others join, for that team and the organiser alone.
type Membership struct {
	Team        string `json:"team"`
	DisplayName string `json:"displayName"`
	// Members are in the order in which they joined.
	Members []Member `json:"members"`
	// JoinCode ends the team's join link, which is JoinPath on the site. It is "" if there is no link.
	JoinCode string `json:"joinCode,omitempty"`
	// Places is how many more can join by the link.
	Places int `json:"places"`
	// Locked means that only the organiser can now change the team's name and members.
	Locked bool `json:"locked,omitempty"`
}

// Self stands for the caller, where a member is named.
const Self = "@me"

// JoinPath starts a join link's path.
const JoinPath = "/join/"

// Joining asks to become a member by a team's join link.
type Joining struct {
	Code string `json:"code" doc:"The last part of the link."`
	Person
	// Address is the network address that asks, without its port. The server fills it in.
	Address string `json:"-"`
}

// Renaming gives a team a new display name.
type Renaming struct {
	DisplayName string `json:"displayName"`
}

// Removed says what has become of a team that was removed.
type Removed struct {
	// Team and DisplayName are the names that it now has in other teams' matches.
	Team        string `json:"team"`
	DisplayName string `json:"displayName"`
	// DeletedCopies names the copies of the database from before an upgrade, which held the team too.
	DeletedCopies []string `json:"deletedCopies,omitempty"`
	// UnchangedReplays lists the matches whose files could not be rewritten, and still have its short name and log.
	UnchangedReplays []MatchID `json:"unchangedReplays,omitempty"`
}

// EndedSessions counts the browsers that were logged out.
type EndedSessions struct {
	Ended int `json:"ended"`
}

// NewsSeen says that a member has been shown the announcements up to one.
type NewsSeen struct {
	At time.Time `json:"at" doc:"The time of that announcement."`
}

// DisplayNames holds teams' display names by their short names. It leaves out those that are the same.
type DisplayNames map[string]string

// Of returns the name that people read.
func (d DisplayNames) Of(short string) string { return cmp.Or(d[short], short) }

// SeatNames tells apart the seats of one team by a number.
func SeatNames(teams []string) []string {
	names := slices.Clone(teams)
	for seat, team := range teams {
		for n := 2; slices.Contains(names[:seat], names[seat]); n++ {
			names[seat] = fmt.Sprintf("%s#%d", team, n)
		}
	}
	return names
}

// Label returns the name that people read. An older server sends only one.
func (b MatchBot) Label() string { return cmp.Or(b.DisplayName, b.Team) }

// DisplayResult returns the match's result with its players under their display names.
func (m Match) DisplayResult() *match.Result {
	var teams []string
	for _, b := range m.Bots {
		teams = append(teams, b.Label())
	}
	m.Players = slices.Clone(m.Players)
	for seat, name := range SeatNames(teams)[:min(len(teams), len(m.Players))] {
		m.Players[seat].Name = name
	}
	return &m.Result
}
