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
	"github.com/bout-arena/bout/internal/contest/finals"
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
		found, err := s.search(tx, who, q, api.MatchID(below), limit+1)
		if len(found) > limit {
			found, page.Next = found[:limit], found[limit-1].ID.String()
		}
		if t, named := teams.Lookup(tx, q.Team); named {
			page.Team = t.Name
		}
		for _, m := range found {
			page.Matches = append(page.Matches, s.describe(tx, who, m))
		}
		return page, err
	})
}

// place is where a match stands in a list, which is in the order of position and then of id.
type place struct {
	position int64
	id       api.MatchID
}

// placeOf returns the place that the page after a cursor stays below.
func placeOf(tx *store.Tx, who auth.Caller, cursor api.MatchID) (place, error) {
	if cursor == math.MaxInt64 || !store.NumberedApart(cursor) {
		return place{int64(cursor), cursor}, nil
	}
	m, err := find(tx, who, cursor)
	if err != nil {
		return place{}, api.Errorf(api.ErrInvalid, "%d is not a cursor; give the one from the page before", cursor)
	}
	return place{m.Position(), cursor}, nil
}

// othersBelow returns the id that the matches outside the finals' blocks stay below.
func (p place) othersBelow() int64 {
	if p.position < store.FinalsBlock && store.NumberedApart(p.id) {
		return p.position + 1
	}
	return min(p.position, store.FinalsBlock)
}

// finalsBelow returns the id that a tournament's matches stay below.
func (p place) finalsBelow(tx *store.Tx, tournament int) api.MatchID {
	switch from, below := store.TournamentIDs(tournament); {
	case p.id == math.MaxInt64:
		return below
	case p.id < from:
		return tx.FirstFinalAfter(tournament, p.position)
	case p.id >= below:
		return tx.FirstFinalAfter(tournament, p.position+1)
	}
	return p.id
}

// search returns at least the first limit matches. It asks for each kind and tournament by itself, so that each is a walk along an index.
func (s *Service) search(tx *store.Tx, who auth.Caller, q api.MatchQuery, cursor api.MatchID, limit int) (found []*store.Match, err error) {
	kinds, tournaments := []api.MatchKind{api.LadderMatch, api.ChallengeMatch}, s.db.State().Tournaments
	filter := store.MatchFilter{State: cmp.Or(q.State, api.Done), Outcome: q.Outcome}
	switch err := q.Kind.Check(); {
	case err != nil:
		return nil, err
	case !slices.Contains(api.MatchStates, filter.State):
		return nil, api.Errorf(api.ErrInvalid, "unknown state of a match %.40q; choose done, queued, failed or void", filter.State)
	case !slices.Contains([]api.Outcome{"", api.Won, api.Drew, api.Lost}, q.Outcome):
		return nil, api.Errorf(api.ErrInvalid, "unknown result %.40q; choose won, drew or lost", q.Outcome)
	case q.Outcome != "" && filter.State != api.Done:
		return nil, api.Errorf(api.ErrInvalid, "only a match that is done has a result; leave out the result or the state")
	case q.Tournament != "" && q.Kind != "" && q.Kind != api.FinalMatch:
		return nil, api.Errorf(api.ErrInvalid, "a tournament has no %s matches; leave out the kind or the tournament", q.Kind)
	case q.Kind == api.FinalMatch:
		kinds = nil
	case q.Kind != "":
		kinds, tournaments = []api.MatchKind{q.Kind}, nil
	}
	if filter.Team, filter.Version, err = subject(tx, who, q); err != nil {
		return nil, err
	}
	if filter.Opponent, err = opponent(tx, q, filter); err != nil {
		return nil, err
	}
	end, err := placeOf(tx, who, cursor)
	if err != nil {
		return nil, err
	}
	if q.Tournament != "" {
		f, err := finals.Find(s.config(), s.db.State(), q.Tournament)
		if err != nil || f.ID < 0 {
			return nil, err
		}
		kinds, tournaments = nil, []*store.Finals{f}
	}
	// visible lists the newest ids in a range. Those of the finals are the hidden ones too, if the caller may see them.
	visible := func(kind api.MatchKind, from, below api.MatchID) []api.MatchID {
		filter.Kind, filter.Hidden = kind, false
		ids := tx.MatchIDs(filter, int64(below), limit)
		if filter.Hidden = true; kind == api.FinalMatch && who.IsAdmin() && !q.RevealedOnly {
			ids = append(ids, tx.MatchIDs(filter, int64(below), limit)...)
		}
		return slices.DeleteFunc(ids, func(id api.MatchID) bool { return id < from })
	}
	var others, numberedApart []api.MatchID
	for _, kind := range kinds {
		others = append(others, visible(kind, 0, api.MatchID(end.othersBelow()))...)
	}
	for _, f := range tournaments {
		// Finals stored in format 1 are numbered among the others.
		if f.ID == 0 {
			others = append(others, visible(api.FinalMatch, 0, api.MatchID(end.othersBelow()))...)
		}
		from, _ := store.TournamentIDs(f.ID)
		numberedApart = append(numberedApart, newest(visible(api.FinalMatch, from, end.finalsBelow(tx, f.ID)), limit)...)
	}
	for _, id := range append(newest(others, limit), numberedApart...) {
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
