package api

import (
	"slices"
	"strconv"
	"time"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/program"
)

// MatchID names a match. In JSON it is a string, as a match's id is in a run's folder.
type MatchID int64

func (id MatchID) String() string { return strconv.FormatInt(int64(id), 10) }

// MarshalText implements encoding.TextMarshaler.
func (id MatchID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *MatchID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseMatchID(string(text))
	return err
}

// ParseMatchID reads an id. What cannot be one is ErrNotFound.
func ParseMatchID(text string) (MatchID, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id < 1 {
		return 0, Errorf(ErrNotFound, "there is no match %.40q; a match's id is a number, as %s lists them", text, program.Command("matches"))
	}
	return MatchID(id), nil
}

// MatchKind says why a match is played.
type MatchKind string

// The kinds of match. Only the ladder's are rated, and a trial is for its team and the organiser alone.
const (
	LadderMatch    MatchKind = "ladder"
	ChallengeMatch MatchKind = "challenge"
	FinalMatch     MatchKind = "final"
	TrialMatch     MatchKind = "trial"
)

// Check refuses what is neither a kind nor "".
func (k MatchKind) Check() error {
	if k != "" && !slices.Contains(MatchKinds, k) {
		return Errorf(ErrInvalid, "unknown kind of match %.40q; choose ladder, challenge, final or trial", k)
	}
	return nil
}

// MatchState says whether a match has a result that counts.
type MatchState string

// The states of a match.
const (
	// Queued includes being played.
	Queued MatchState = "queued"
	Done   MatchState = "done"
	// Failed means that the server could not play it, which is nobody's loss.
	Failed MatchState = "failed"
	// Void means that it does not count, whether or not it was played.
	Void MatchState = "void"
)

// MatchKinds and MatchStates list them all, the kinds in the order in which they get free slots.
var (
	MatchKinds  = []MatchKind{TrialMatch, FinalMatch, ChallengeMatch, LadderMatch}
	MatchStates = []MatchState{Queued, Done, Failed, Void}
)

// Match is a result as bout play gives it, redacted for its reader, with its place in the contest.
// One that has not been played has only its game and its players' names in Result.
type Match struct {
	ID MatchID `json:"id"`
	match.Result
	Kind  MatchKind  `json:"kind"`
	State MatchState `json:"state"`
	// Bots are by seat.
	Bots  []MatchBot `json:"bots"`
	Epoch int        `json:"epoch"`
	// Tournament, Stage and Round are set in the finals. The last two count from 1.
	Tournament string `json:"tournament,omitempty"`
	Stage      int    `json:"stage,omitempty"`
	Round      int    `json:"round,omitempty"`
	// Hidden marks a finals match that only the organiser can see.
	Hidden     bool      `json:"hidden,omitempty"`
	QueuedAt   time.Time `json:"queuedAt"`
	FinishedAt time.Time `json:"finishedAt,omitzero"`
	TookMs     int64     `json:"tookMs"`
	HasReplay  bool      `json:"hasReplay"`
	// ReplayAbsence says why a match that was played has none, if that is known.
	ReplayAbsence ReplayAbsence `json:"replayAbsence,omitempty"`
	// Problem says why it failed or is void.
	Problem string `json:"problem,omitempty"`
	// Worker is where it was played, for the organiser alone.
	Worker string `json:"worker,omitempty"`
}

// ReplayAbsence is the reason for which a replay is gone.
type ReplayAbsence string

// The reasons. For a replay that was never recorded there is none.
const (
	ReplayPruned      ReplayAbsence = "pruned"
	ReplayNotInBackup ReplayAbsence = "notInBackup"
)

// Explain completes a sentence that starts with "the replay".
func (a ReplayAbsence) Explain() string {
	switch a {
	case ReplayPruned:
		return "has been deleted to save space"
	case ReplayNotInBackup:
		return "was not in the backup that this contest was restored from"
	}
	return "is not on the server"
}

// MatchBot is the version in a seat.
type MatchBot struct {
	Team        string `json:"team"`
	DisplayName string `json:"displayName"`
	Version     int    `json:"version"`
	House       bool   `json:"house,omitempty"`
	// Hash is for the bot's team and the organiser alone.
	Hash string `json:"hash,omitempty"`
}

// Outcome is how a team placed against the best of the others in a match, or against one opponent.
type Outcome string

// The outcomes.
const (
	Won  Outcome = "won"
	Drew Outcome = "drew"
	Lost Outcome = "lost"
)

// MatchQuery chooses matches. Its zero value gives the newest results of all teams.
type MatchQuery struct {
	// Team is "" for every team.
	Team string
	// Version, with Team, is 0 for all its versions.
	Version int
	// Opponent, with Team, is another team that played in them.
	Opponent string
	// Outcome, with Team, is "" for any. It is against Opponent, if that is named.
	Outcome Outcome
	// Kind is "" for every kind but trials.
	Kind MatchKind
	// Tournament, unless it is "", keeps to that one's finals.
	Tournament string
	// State is "" for Done.
	State MatchState
	// RevealedOnly leaves out the hidden matches even for the organiser.
	RevealedOnly bool
	Page
}

// MatchPage is a part of a list of matches, newest first.
type MatchPage struct {
	Matches []Match `json:"matches"`
	// Team is the short name of the team that was asked for, if any.
	Team string `json:"team,omitempty"`
	// Next is the cursor of the next page, or "" if this is the last.
	Next string `json:"next,omitempty"`
}

// Challenge asks for an unrated match.
type Challenge struct {
	Opponents []string `json:"opponents" minItems:"1" maxItems:"16" doc:"Teams, or house bots such as house:greedy."`
}
