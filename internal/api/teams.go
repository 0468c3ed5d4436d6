package api

import "time"

// Identity says whose token a request holds.
type Identity struct {
	Role        Role   `json:"role" enum:"stranger,team,admin,worker"`
	Team        string `json:"team,omitempty"`
	DisplayName string `json:"displayName,omitempty"`
	// Member is "" for the token that a whole team shares.
	Member string `json:"member,omitempty"`
}

// Role is a kind of caller.
type Role string

// The roles.
const (
	RoleAnonymous Role = "stranger"
	RoleTeam      Role = "team"
	RoleAdmin     Role = "admin"
	RoleWorker    Role = "worker"
)

// Signup asks for a new team.
type Signup struct {
	Team       string `json:"team"`
	InviteCode string `json:"inviteCode,omitempty"`
	// Person is its first member. Without one, the team has a token that all of it shares.
	Person
	// Address is the network address that asks, without its port. The server fills it in.
	Address string `json:"-"`
}

// Credentials are a team's, or one member's. The token is not kept, and so cannot be shown again.
type Credentials struct {
	Team        string `json:"team"`
	DisplayName string `json:"displayName"`
	Member      string `json:"member,omitempty"`
	Token       string `json:"token"`
}

// Team describes a team.
type Team struct {
	// Name is the short name, for commands and addresses. DisplayName is the one that people read.
	Name        string `json:"team"`
	DisplayName string `json:"displayName"`
	// Tags are its divisions.
	Tags         []string  `json:"tags,omitempty"`
	House        bool      `json:"house,omitempty"`
	RegisteredAt time.Time `json:"registeredAt"`
	Disqualified bool      `json:"disqualified,omitempty"`
	// Reason is why it is disqualified, for the team and the organiser.
	Reason string `json:"reason,omitempty"`
	// Active is the number of the version that plays on the ladder, or 0.
	Active int `json:"active"`
	// Entry is the number of the version for the finals, or 0. It follows Active until the entries freeze.
	Entry int `json:"entry"`
	// Entries, in a profile and a status, has the version for each tournament that the team is in.
	Entries []Entry `json:"entries,omitempty"`
	// ExtensionMs, for the team and the organiser, is how much later than the others' its entry freezes.
	// ExtendedUntil is when that is, once there is a deadline or a freeze.
	ExtensionMs   int64     `json:"extensionMs,omitempty"`
	ExtendedUntil time.Time `json:"extendedUntil,omitzero"`
	// Standing is nil if the team is not on the leaderboard.
	Standing *Standing `json:"standing,omitempty"`
}

// Extension gives ExtensionMs as people write it.
func (t Team) Extension() string {
	return FormatDuration(time.Duration(t.ExtensionMs) * time.Millisecond)
}

// Profile is a team's page, without its matches.
type Profile struct {
	Team
	// Versions are the last 100, newest first, without their logs. Others see only those that are ready.
	Versions []Version `json:"versions"`
	// History has about 200 points at most, oldest first, and ends with the rating of now.
	History []RatingPoint `json:"history"`
	// Achievements lists all that the game has, earned or not.
	Achievements []Achievement `json:"achievements"`
	// HeadToHead has the 25 teams that the version in Standing has met most.
	HeadToHead []HeadToHead `json:"headToHead"`
}

// HeadToHead is how often a version placed ahead of, level with and behind a team, with any of its
// versions, in this epoch's rated matches.
type HeadToHead struct {
	Opponent    string `json:"opponent"`
	DisplayName string `json:"displayName"`
	Wins        int    `json:"wins"`
	Draws       int    `json:"draws"`
	Losses      int    `json:"losses"`
}

// Status is what a team wants to know of itself.
type Status struct {
	Team
	// Versions are the last 100, newest first. The newest has its log.
	Versions []Version `json:"versions"`
	// FrozenAt is when the team's entry for the finals froze, if it has.
	FrozenAt time.Time `json:"frozenAt,omitzero"`
	// StoredBytes is the size of the team's files as they were pushed. UnpackedBytes is what counts against its storage.
	StoredBytes   int64 `json:"storedBytes"`
	UnpackedBytes int64 `json:"unpackedBytes"`
	// Notice, if any, says why nothing is being played.
	Notice string `json:"notice,omitempty"`
}

// Achievement is one of the game's, which a team earns on the ladder or in a revealed finals match.
type Achievement struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Description says how it is earned.
	Description string `json:"description,omitempty"`
	Earned      bool   `json:"earned"`
	// Match and At say where and when it was first earned.
	Match MatchID   `json:"match,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

// TeamSummary is a team in the organiser's list.
type TeamSummary struct {
	Team
	// Members leaves out the token that a whole team shares.
	Members []Member `json:"members,omitempty"`
	// Versions counts its pushes, and LastStatus and LastPushAt are those of the newest.
	Versions      int           `json:"versions"`
	LastStatus    VersionStatus `json:"lastStatus,omitempty"`
	LastPushAt    time.Time     `json:"lastPushAt,omitzero"`
	StoredBytes   int64         `json:"storedBytes"`
	UnpackedBytes int64         `json:"unpackedBytes"`
}

// TeamPage is the organiser's list of teams, or a part of it.
type TeamPage struct {
	Teams []TeamSummary `json:"teams"`
	Next  string        `json:"next,omitempty"`
}
