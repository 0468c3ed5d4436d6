package contest

import (
	"time"

	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Info is what anyone may know of a contest.
type Info struct {
	Title string `json:"title"`
	// Help is an http, https or mailto link, or "".
	Help string `json:"help,omitempty"`
	// Terms are the ladder's game, rules and clock.
	runner.Terms
	// Seats is the number of bots in a ladder match.
	Seats int `json:"seats"`
	// Registration is "open", "invite" or "closed".
	Registration settings.Registration `json:"registration"`
	Deadline     time.Time             `json:"deadline,omitzero"`
	// FrozenAt is when the entries for the finals froze, if they have.
	FrozenAt time.Time   `json:"frozenAt,omitzero"`
	Paused   Pause       `json:"paused"`
	Finals   FinalsPhase `json:"finals"`
	// Epoch counts from 1, and rises whenever the ratings start afresh.
	Epoch int `json:"epoch"`
	// Placement is how many matches a version plays before its rating stands.
	Placement int `json:"placement"`
	// House names the house bots, any of which can be challenged.
	House  []string `json:"house"`
	Limits Limits   `json:"limits"`
}

// Limits are those that a team can meet.
type Limits struct {
	UploadBytes       int64 `json:"uploadBytes"`
	StorageBytes      int64 `json:"storageBytes"`
	PushesPerHour     int   `json:"pushesPerHour"`
	PendingPushes     int   `json:"pendingPushes"`
	ChallengesPerHour int   `json:"challengesPerHour"`
	PendingChallenges int   `json:"pendingChallenges"`
	// Match and Build are a bot's, in the sandbox.
	Match sandbox.Limits `json:"match"`
	Build sandbox.Limits `json:"build"`
}

// Info describes the contest, from memory.
func (c *Contest) Info() Info {
	s, config := c.state.Load(), c.settings
	limits, policy := &config.Limits, config.Sandbox.Policy()
	info := Info{
		Title: config.Title, Help: config.Help, Terms: config.Terms, Seats: config.Seats, Registration: config.Registration,
		Deadline: config.Deadline.Time, FrozenAt: moment(c.frozenAt(s)), Paused: Pause{Ladder: s.Paused.Ladder, Finals: s.Paused.Finals},
		Finals: s.Finals.phase(), Epoch: s.Epoch, Placement: ladder.Placement, House: []string{},
		Limits: Limits{
			UploadBytes: int64(limits.Upload), StorageBytes: int64(limits.TeamStorage), PushesPerHour: limits.PushesHour,
			PendingPushes: limits.PendingPushes, ChallengesPerHour: limits.ChallengesHour, PendingChallenges: limits.PendingChallenges,
			Match: policy.Match, Build: policy.Build,
		},
	}
	for _, name := range c.game.HouseNames() {
		info.House = append(info.House, settings.HousePrefix+name)
	}
	return info
}
