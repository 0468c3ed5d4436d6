package contest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/replay"
	"github.com/bout-arena/bout/internal/store"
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

// The sizes of a page.
const (
	DefaultPage = 50
	MaxPage     = 500
)

// Page asks for a part of a list.
type Page struct {
	// Cursor is "" for the start, or else the Next of the page before.
	Cursor string
	// Limit is DefaultPage if it is 0, and at most MaxPage.
	Limit int
}

// bounds returns the id that a page of falling ids stays below, and its size.
func (p Page) bounds() (below int64, limit int, err error) {
	if below = math.MaxInt64; p.Cursor != "" {
		if below, err = strconv.ParseInt(p.Cursor, 10, 64); err != nil || below < 1 {
			return 0, 0, refuse(ErrInvalid, "%.40q is not a cursor; give the one from the page before", p.Cursor)
		}
	}
	if p.Limit < 0 {
		return 0, 0, refuse(ErrInvalid, "a page has 1 to %d entries, not %d", MaxPage, p.Limit)
	}
	return below, min(cmp.Or(p.Limit, DefaultPage), MaxPage), nil
}

// MatchQuery chooses matches. Its zero value gives the newest results of all teams.
type MatchQuery struct {
	// Team is "" for every team.
	Team string
	// Version, with Team, is 0 for all its versions.
	Version int
	// Kind is "" for every kind but trials.
	Kind MatchKind
	// State is "" for Done.
	State MatchState
	Page
}

// MatchPage is a part of a list of matches, newest first.
type MatchPage struct {
	Matches []Match `json:"matches"`
	// Next is the cursor of the next page, or "" if this is the last.
	Next string `json:"next,omitempty"`
}

// Matches lists the matches that the caller may see.
func (c *Contest) Matches(ctx context.Context, who Caller, q MatchQuery) (MatchPage, error) {
	page := MatchPage{Matches: []Match{}}
	below, limit, err := q.bounds()
	if err != nil {
		return page, err
	}
	err = c.read(ctx, func(tx *store.Tx) error {
		ids, err := q.find(tx, who, below, limit+1)
		if len(ids) > limit {
			ids, page.Next = ids[:limit], ids[limit-1].String()
		}
		for _, id := range ids {
			if m := loadMatch(tx, id); m != nil {
				page.Matches = append(page.Matches, c.describeMatch(tx, who, m))
			}
		}
		return err
	})
	return page, err
}

// find returns at least the first limit ids. It asks for each kind by itself, so that each is a walk along an index.
func (q MatchQuery) find(tx *store.Tx, who Caller, below int64, limit int) ([]MatchID, error) {
	kinds, state := []MatchKind{LadderMatch, ChallengeMatch, FinalMatch}, cmp.Or(q.State, Done)
	switch {
	case q.Kind.check() != nil:
		return nil, q.Kind.check()
	case !slices.Contains([]MatchState{Queued, Done, Failed, Void}, state):
		return nil, refuse(ErrInvalid, "unknown state of a match %.40q; choose done, queued, failed or void", state)
	case q.Kind != "":
		kinds = []MatchKind{q.Kind}
	}
	team, version, err := q.subject(tx, who)
	if err != nil {
		return nil, err
	}
	var ids []MatchID
	for _, kind := range kinds {
		for _, hidden := range []bool{false, true} {
			switch {
			case hidden && (kind != FinalMatch || !who.IsAdmin()):
			case team == 0:
				ids = append(ids, store.Column[MatchID](tx, `SELECT id FROM matches WHERE kind = ? AND state = ? AND hidden = ? AND id < ? ORDER BY id DESC LIMIT ?`,
					kind, state, hidden, below, limit)...)
			case state == Done:
				ids = append(ids, store.Column[MatchID](tx, `SELECT a.match FROM appearances a CROSS JOIN matches m ON m.id = a.match`+teamsMatches+`ORDER BY a.match DESC LIMIT ?7`,
					kind, state, hidden, below, team, version, limit)...)
			default:
				ids = append(ids, store.Column[MatchID](tx, `SELECT m.id FROM matches m CROSS JOIN appearances a ON a.match = m.id`+teamsMatches+`ORDER BY m.id DESC LIMIT ?7`,
					kind, state, hidden, below, team, version, limit)...)
			}
		}
	}
	slices.SortFunc(ids, func(a, b MatchID) int { return cmp.Compare(b, a) })
	return ids, nil
}

const teamsMatches = ` WHERE a.kind = ?1 AND m.kind = ?1 AND m.state = ?2 AND m.hidden = ?3 AND a.match < ?4 AND m.id < ?4 AND a.team = ?5 AND ?6 IN (0, a.version) `

// subject returns the ids of the team and the version that are asked for, or 0 for any.
func (q MatchQuery) subject(tx *store.Tx, who Caller) (teamID, version int64, err error) {
	if q.Team == "" && q.Version == 0 && (q.Kind != TrialMatch || who.IsAdmin()) {
		return 0, 0, nil
	}
	t, err := findTeam(tx, who, q.Team)
	if err == nil && q.Kind == TrialMatch {
		err = who.requireOwner(t, "trial matches")
	}
	if err != nil {
		return 0, 0, err
	}
	if q.Version != 0 {
		if version = tx.Int(`SELECT id FROM versions WHERE team = ? AND number = ?`, t.id, q.Version); version == 0 {
			return 0, 0, refuse(ErrNotFound, "%s has no version %d", t.name, q.Version)
		}
	}
	return t.id, version, nil
}
