package matches

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"math"
	"slices"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
)

// List lists the matches that the caller may see.
func (s *Service) List(ctx context.Context, who auth.Caller, q api.MatchQuery) (api.MatchPage, error) {
	below, limit, err := q.Bounds()
	if err != nil {
		return api.MatchPage{}, err
	}
	return store.Get(ctx, s.db, func(tx *store.Tx) (api.MatchPage, error) {
		page := api.MatchPage{Matches: []api.Match{}}
		found, err := search(tx, who, q, api.MatchID(below), limit+1)
		if len(found) > limit {
			found, page.Next = found[:limit], found[limit-1].ID.String()
		}
		for _, m := range found {
			page.Matches = append(page.Matches, s.describe(tx, who, m))
		}
		return page, err
	})
}

// bounds returns the ids that the finals' matches, and the others, stay below on the page after a cursor.
func bounds(tx *store.Tx, who auth.Caller, cursor api.MatchID) (finals, others int64, err error) {
	if cursor == math.MaxInt64 {
		return math.MaxInt64, math.MaxInt64, nil
	}
	if !store.NumberedApart(cursor) {
		return tx.FirstFinalAfter(int64(cursor)), int64(cursor), nil
	}
	m, err := find(tx, who, cursor)
	if err != nil {
		return 0, 0, api.Errorf(api.ErrInvalid, "%d is not a cursor; give the one from the page before", cursor)
	}
	return int64(cursor), m.Position() + 1, nil
}

// search returns at least the first limit matches. It asks for each kind by itself, so that each is a walk along an index.
func search(tx *store.Tx, who auth.Caller, q api.MatchQuery, cursor api.MatchID, limit int) (found []*store.Match, err error) {
	kinds, filter := []api.MatchKind{api.LadderMatch, api.ChallengeMatch, api.FinalMatch}, store.MatchFilter{State: cmp.Or(q.State, api.Done), Outcome: q.Outcome}
	switch err := q.Kind.Check(); {
	case err != nil:
		return nil, err
	case !slices.Contains(api.MatchStates, filter.State):
		return nil, api.Errorf(api.ErrInvalid, "unknown state of a match %.40q; choose done, queued, failed or void", filter.State)
	case !slices.Contains([]api.Outcome{"", api.Won, api.Drew, api.Lost}, q.Outcome):
		return nil, api.Errorf(api.ErrInvalid, "unknown result %.40q; choose won, drew or lost", q.Outcome)
	case q.Outcome != "" && filter.State != api.Done:
		return nil, api.Errorf(api.ErrInvalid, "only a match that is done has a result; leave out the result or the state")
	case q.Kind != "":
		kinds = []api.MatchKind{q.Kind}
	}
	if filter.Team, filter.Version, err = subject(tx, who, q); err != nil {
		return nil, err
	}
	if filter.Opponent, err = opponent(tx, q, filter); err != nil {
		return nil, err
	}
	finalsBelow, below, err := bounds(tx, who, cursor)
	if err != nil {
		return nil, err
	}
	var ids, finals []api.MatchID
	for _, kind := range kinds {
		filter.Kind, filter.Hidden = kind, false
		ids = append(ids, tx.MatchIDs(filter, min(below, store.FinalsBlock), limit)...)
		if kind != api.FinalMatch {
			continue
		}
		finals = tx.MatchIDs(filter, finalsBelow, limit)
		if filter.Hidden = true; who.IsAdmin() && !q.RevealedOnly {
			ids = append(ids, tx.MatchIDs(filter, min(below, store.FinalsBlock), limit)...)
			finals = append(finals, tx.MatchIDs(filter, finalsBelow, limit)...)
		}
	}
	finals = slices.DeleteFunc(finals, func(id api.MatchID) bool { return !store.NumberedApart(id) })
	for _, id := range slices.Concat(newest(ids, limit), newest(finals, limit)) {
		if m := tx.Match(id); m != nil {
			found = append(found, m)
		}
	}
	slices.SortFunc(found, func(a, b *store.Match) int {
		return cmp.Or(cmp.Compare(b.Position(), a.Position()), cmp.Compare(b.ID, a.ID))
	})
	return found, nil
}

func newest(ids []api.MatchID, limit int) []api.MatchID {
	slices.Sort(ids)
	return ids[max(0, len(ids)-limit):]
}

// subject returns the ids of the team and the version that are asked for, or 0 for any.
func subject(tx *store.Tx, who auth.Caller, q api.MatchQuery) (team, version int64, err error) {
	if q.Team == "" && q.Version == 0 && (q.Kind != api.TrialMatch || who.IsAdmin()) {
		return 0, 0, nil
	}
	t, err := teams.Find(tx, who, q.Team)
	if err == nil && q.Kind == api.TrialMatch {
		err = who.RequireOwner(t, "trial matches")
	}
	if err == nil && q.Version != 0 {
		if version = tx.TeamVersion(t.ID, q.Version).ID; version == 0 {
			err = api.Errorf(api.ErrNotFound, "%s has no version %d", t.Name, q.Version)
		}
	}
	return t.ID, version, err
}

// opponent returns the id of the opponent that is asked for, or 0 for any.
func opponent(tx *store.Tx, q api.MatchQuery, filter store.MatchFilter) (int64, error) {
	switch {
	case filter.Team == 0 && (q.Opponent != "" || q.Outcome != ""):
		return 0, api.Errorf(api.ErrInvalid, "a result and an opponent are a team's; name the team too")
	case q.Opponent == "":
		return 0, nil
	}
	t, err := teams.Find(tx, auth.Caller{}, q.Opponent)
	if err == nil && t.ID == filter.Team {
		err = api.Errorf(api.ErrInvalid, "the opponent has to be another team than %s", t.Name)
	}
	return t.ID, err
}

// Export writes every match that is no longer queued, in order of id, as JSON Lines of [api.Match], for the
// organiser. kind is "" for all but trials. If it refuses, it has written nothing.
func (s *Service) Export(ctx context.Context, who auth.Caller, kind api.MatchKind, w io.Writer) error {
	err := auth.AdminWrite(ctx, s.db, who, func(tx *store.Tx) error {
		tx.Audit("export", string(kind), "")
		return kind.Check()
	})
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	// Page by page, so that a slow reader holds no transaction.
	for after := api.MatchID(0); err == nil; {
		var page []api.Match
		err = s.db.Read(ctx, func(tx *store.Tx) error {
			for m := range tx.FinishedMatches(kind, after, api.MaxPage) {
				page, after = append(page, s.describe(tx, who, m)), m.ID
			}
			return nil
		})
		if err == nil && len(page) == 0 {
			return buffered.Flush()
		}
		for i := 0; i < len(page) && err == nil; i++ {
			err = encoder.Encode(page[i])
		}
	}
	return err
}
