package api

import "time"

// Awards lists every achievement of the game, in order of id.
type Awards struct {
	Awards []Award `json:"awards"`
}

// Award says who earned an achievement first and most often, in the ladder's matches and the revealed
// ones of the finals. House bots and disqualified teams are left out.
type Award struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	// Teams counts those that have earned it.
	Teams int `json:"teams"`
	// First has the teams that earned it in the earliest match, and Most those that did in the most
	// matches. Each is empty if no team has.
	First []Earner `json:"first"`
	Most  []Earner `json:"most"`
}

// Earner is a team that has earned an achievement.
type Earner struct {
	Team        string `json:"team"`
	DisplayName string `json:"displayName"`
	// Match and At say where and when it first did, and Times in how many matches.
	Match MatchID   `json:"match"`
	At    time.Time `json:"at"`
	Times int       `json:"times"`
}
