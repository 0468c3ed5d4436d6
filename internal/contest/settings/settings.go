// Package settings reads contest.toml, and writes the commented one that a new contest starts with.
package settings

import (
	"encoding/json"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/tournament"
)

// FileName is the settings' name within a data folder.
const FileName = "contest.toml"

// Format is the version of the file's format.
const Format = 1

// Settings are a contest.toml, checked and with its defaults filled in.
type Settings struct {
	Format int    `json:"format"`
	Title  string `json:"title" bout:"len=0..200"`
	// Help is a link to where competitors ask questions.
	Help string `json:"help" bout:"len=0..2000"`
	Game string `json:"game"`
	Play
	// Opens is when the game is given out, or zero for at once.
	Opens Time `json:"opens"`
	// Deadline is when entries freeze, or zero.
	Deadline     Time         `json:"deadline"`
	Registration Registration `json:"registration"`
	InviteCode   string       `json:"invite_code" bout:"len=0..200"`
	Ladder       Ladder       `json:"ladder"`
	Limits       Limits       `json:"limits"`
	Sandbox      Sandbox      `json:"sandbox"`
	// Finals are the stages of each tournament that has none of its own.
	Finals []Stage `json:"finals" bout:"len=0..16"`
	// Tournaments has at least one.
	Tournaments []Tournament `json:"tournament" bout:"len=0..32"`

	// Files holds the settings and the maps beside them as they were loaded, by their names in a data folder.
	Files map[string][]byte `json:"-"`
}

// Play says how matches are played. What a stage leaves out is as on the ladder.
type Play struct {
	Preset string          `json:"preset"`
	Rules  json.RawMessage `json:"rules"`
	Map    string          `json:"map"`
	// Maps is a pool, in place of Map. Its names may be patterns.
	Maps  []string `json:"maps" bout:"len=0..100"`
	Seats int      `json:"seats" bout:"range=2..1000"`
	Clock Clock    `json:"clock"`

	// Terms follow from the rest.
	Terms runner.Terms `json:"-"`
	// Pool has the maps of Map or Maps. Terms has the rules of the first.
	Pool config.Pool `json:"-"`
	// SecretMaps means that Pool is a stage's own, and not the ladder's.
	SecretMaps bool `json:"-"`
	// MinSeats is the fewest that a short heat or a play-off can seat under those terms.
	MinSeats int `json:"-"`
	// mapFiles holds the path of each map that is a file, by its name in a backup.
	mapFiles map[string]string
	// inherited are the changes to the rules that come before Rules.
	inherited json.RawMessage
}

// Clock holds the time limits that the organiser has set.
type Clock struct {
	Startup   *Duration `json:"startup"`
	Step      *Duration `json:"step"`
	Bank      *Duration `json:"bank"`
	Increment *Duration `json:"increment"`
}

// Registration says who may register a team.
type Registration string

// The choices of Registration.
const (
	Open   Registration = "open"
	Invite Registration = "invite"
	Closed Registration = "closed"
)

// Choices lists them for the decoder.
func (Registration) Choices() []string { return []string{string(Open), string(Invite), string(Closed)} }

// Ladder adjusts the ladder.
type Ladder struct {
	// House names the house bots that stand in it.
	House []string `json:"house"`
	// Matches is how many a version plays before it only serves as an opponent.
	Matches int `json:"matches" bout:"range=2..1000000"`
}

// Limits bound what teams may ask of the server.
type Limits struct {
	Upload            Size `json:"upload"`
	TeamStorage       Size `json:"team_storage"`
	Replays           Size `json:"replays"`
	FreeDisk          Size `json:"free_disk"`
	Teams             int  `json:"teams" bout:"range=1..100000"`
	TeamSize          int  `json:"team_size" bout:"range=0..100"`
	RegistrationsHour int  `json:"registrations_per_hour" bout:"range=1..1000000"`
	PushesHour        int  `json:"pushes_per_hour" bout:"range=1..1000000"`
	PendingPushes     int  `json:"pending_pushes" bout:"range=1..1000"`
	ChallengesHour    int  `json:"challenges_per_hour" bout:"range=0..1000000"`
	PendingChallenges int  `json:"pending_challenges" bout:"range=1..1000"`
}

// Stage is one part of a tournament.
type Stage struct {
	Name   string            `json:"name" bout:"len=0..64"`
	Format tournament.Format `json:"format"`
	// Entrants is how many of the best take part; 0 means all.
	Entrants int `json:"entrants" bout:"range=0..100000"`
	Games    int `json:"games" bout:"range=1..10000"`
	Rounds   int `json:"rounds" bout:"range=1..1000"`
	// Advance is how many go on from a heat.
	Advance int `json:"advance" bout:"range=1..1000"`
	// Against names a gauntlet's house bots.
	Against []string `json:"against"`
	Play
}

func defaults() *Settings {
	return &Settings{
		Format: Format, Registration: Open,
		Ladder: Ladder{Matches: 400},
		Limits: Limits{
			Upload: 50 * mebibyte, TeamStorage: gibibyte, Replays: 10 * gibibyte, FreeDisk: 64 * mebibyte,
			Teams: 5000, TeamSize: 4, RegistrationsHour: 2000, PushesHour: 120, PendingPushes: 10, ChallengesHour: 120, PendingChallenges: 20,
		},
		Sandbox: defaultSandbox(),
	}
}
