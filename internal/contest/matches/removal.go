package matches

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/match/replay"
)

// Withdraw voids a team's matches that have yet to be played, but for the finals', which it forfeits.
func (s *Service) Withdraw(tx *store.Tx, team int64) {
	for _, kind := range []api.MatchKind{api.LadderMatch, api.ChallengeMatch, api.TrialMatch} {
		for _, id := range tx.MatchIDs(store.MatchFilter{Kind: kind, State: api.Queued, Team: team}, store.FinalsBlock, store.NoLimit) {
			if m := tx.Match(id); m != nil {
				s.update(tx, m, func() { m.State, m.Problem = api.Void, "one of its teams was removed" })
			}
		}
	}
}

// Anonymise takes a removed team's old name, and what its bots wrote, out of its results. Ranks and scores stay.
func (s *Service) Anonymise(tx *store.Tx, team int64) {
	for _, id := range tx.TeamMatchIDs(team) {
		m := tx.Match(id)
		if m == nil {
			continue
		}
		if m.State == api.Failed {
			// The cause can quote a bot's build.
			m.Problem = "the server could not play it"
		}
		anonymiseResult(tx, m)
		tx.SaveMatch(m)
	}
}

// anonymiseResult gives a result its teams' present short names, and drops what removed teams' bots wrote.
func anonymiseResult(tx *store.Tx, m *store.Match) {
	bots := tx.SeatedBots(m.Seats...)
	if others := remainingSeats(bots); m.Result != nil && len(others) < len(bots) {
		*m.Result = replay.RedactResult(*m.Result, others)
		for seat, name := range SeatNames(bots) {
			m.Result.Players[seat].Name = name
		}
	}
}

// remainingSeats lists those whose teams have not been removed.
func remainingSeats(bots []store.SeatedBot) (seats []int) {
	for seat, b := range bots {
		if !b.Removed {
			seats = append(seats, seat)
		}
	}
	return seats
}

// AnonymiseReplays does to a removed team's stored replays what Anonymise did to its results. It goes on
// past one that it cannot rewrite, and returns their ids. No backup may be under way, as their sizes change.
func (s *Service) AnonymiseReplays(ctx context.Context, team int64) (failed []api.MatchID, err error) {
	ids, err := store.Get(ctx, s.db, func(tx *store.Tx) ([]api.MatchID, error) { return tx.TeamMatchIDs(team), nil })
	for _, id := range ids {
		if err := s.anonymiseReplay(ctx, id); err != nil {
			s.dir.Log.Warn("a replay keeps a removed team's name and log", "match", id, "error", err)
			failed = append(failed, id)
		}
	}
	return failed, err
}

func (s *Service) anonymiseReplay(ctx context.Context, id api.MatchID) error {
	whole, err := s.dir.Open(datadir.ReplayFile(id), id.String()+replay.Extension)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer whole.Close()
	bots, err := store.Get(ctx, s.db, func(tx *store.Tx) ([]store.SeatedBot, error) {
		if m := tx.Match(id); m != nil && m.ReplayBytes > 0 {
			return tx.SeatedBots(m.Seats...), nil
		}
		return nil, nil
	})
	if err != nil || bots == nil {
		return err
	}
	redacted, err := s.rewrite(ctx, whole, remainingSeats(bots), SeatNames(bots))
	if err != nil {
		return err
	}
	defer redacted.Close()
	staged, err := s.dir.Stage(func(w io.Writer) error {
		_, err := io.Copy(w, redacted)
		return err
	})
	if err != nil {
		return err
	}
	defer os.Remove(staged)
	_ = whole.Close() // Windows cannot replace a file that is open.
	return s.db.WriteSilently(ctx, func(tx *store.Tx) error {
		m := tx.Match(id)
		if m == nil || m.ReplayBytes == 0 {
			return nil // It was pruned meanwhile.
		}
		if grown := redacted.Size - m.ReplayBytes; m.Kind != api.FinalMatch {
			tx.OnCommit(func() { s.replayBytes.Add(grown) })
		}
		m.ReplayBytes = redacted.Size
		tx.SaveMatch(m)
		return s.dir.Place(staged, datadir.ReplayFile(id))
	})
}
