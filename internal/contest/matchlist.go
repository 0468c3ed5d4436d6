package contest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/internal/contest/store"
)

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
