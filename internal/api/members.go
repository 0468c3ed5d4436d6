package api

import "time"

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
}

// Person is who is to become a member.
type Person struct {
	Member string `json:"member,omitempty" doc:"The person's name."`
	Email  string `json:"email,omitempty"`
}
