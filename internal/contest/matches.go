package contest

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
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
		return 0, refuse(ErrNotFound, "there is no match %.40q; a match's id is a number, as bout matches lists them", text)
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

// check refuses what is neither a kind nor "".
func (k MatchKind) check() error {
	if !slices.Contains([]MatchKind{"", LadderMatch, ChallengeMatch, FinalMatch, TrialMatch}, k) {
		return refuse(ErrInvalid, "unknown kind of match %.40q; choose ladder, challenge, final or trial", k)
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
	// Stage and Round count from 1, in the finals.
	Stage int `json:"stage,omitempty"`
	Round int `json:"round,omitempty"`
	// Hidden marks a finals match that only the organiser can see.
	Hidden     bool      `json:"hidden,omitempty"`
	QueuedAt   time.Time `json:"queuedAt"`
	FinishedAt time.Time `json:"finishedAt,omitzero"`
	TookMs     int64     `json:"tookMs"`
	// HasReplay is false once the replay has been pruned.
	HasReplay bool `json:"hasReplay"`
	// Problem says why it failed or is void.
	Problem string `json:"problem,omitempty"`
	// Worker is where it was played, for the organiser alone.
	Worker string `json:"worker,omitempty"`
}

// MatchBot is the version in a seat.
type MatchBot struct {
	Team    string `json:"team"`
	Version int    `json:"version"`
	House   bool   `json:"house,omitempty"`
	// Hash is for the bot's team and the organiser alone.
	Hash string `json:"hash,omitempty"`
}

func (c *Contest) describeMatch(tx *store.Tx, who Caller, m *matchRow) Match {
	d := Match{
		ID: m.id, Kind: m.kind, State: m.state, Epoch: m.epoch, Stage: m.stage, Round: m.round, Hidden: m.hidden,
		QueuedAt: moment(m.queuedAt), FinishedAt: moment(m.finishedAt), TookMs: m.took, HasReplay: m.replayBytes > 0 && m.result != nil, Problem: m.problem,
	}
	if who.IsAdmin() {
		d.Worker = m.worker
	} else if m.state == Failed {
		// The cause can quote a bot's build.
		d.Problem = "the server could not play it, which counts against nobody"
	}
	bots := seatedBots(tx, m.seats)
	for _, b := range bots {
		if !who.owns(b.team) {
			b.hash = ""
		}
		d.Bots = append(d.Bots, MatchBot{Team: b.name, Version: b.number, House: b.house != "", Hash: b.hash})
	}
	if m.result != nil {
		d.Result = replay.RedactResult(*m.result, ownSeats(who, bots))
		return d
	}
	d.Game = c.game.Name
	for _, name := range seatNames(bots) {
		d.Players = append(d.Players, match.PlayerResult{Name: name, Achievements: []string{}})
	}
	return d
}

// findMatch makes no difference between a match that the caller may not see and one that is not there.
func findMatch(tx *store.Tx, who Caller, id MatchID) (*matchRow, error) {
	m := loadMatch(tx, id)
	if m == nil || m.hidden && !who.IsAdmin() || m.kind == TrialMatch && len(ownSeats(who, seatedBots(tx, m.seats))) == 0 {
		return nil, refuse(ErrNotFound, "there is no match %d", id)
	}
	return m, nil
}

// Match describes one match.
func (c *Contest) Match(ctx context.Context, who Caller, id MatchID) (d Match, err error) {
	err = c.read(ctx, func(tx *store.Tx) error {
		m, err := findMatch(tx, who, id)
		if err == nil {
			d = c.describeMatch(tx, who, m)
		}
		return err
	})
	return d, err
}

// WaitMatch is Match once that is no longer queued. If ctx ends first, it returns the match as it
// stands, and no error.
func (c *Contest) WaitMatch(ctx context.Context, who Caller, id MatchID) (Match, error) {
	look := func(ctx context.Context) (Match, error) { return c.Match(ctx, who, id) }
	return await(ctx, &c.matchEnded, look, func(m Match) bool { return m.State != Queued })
}
