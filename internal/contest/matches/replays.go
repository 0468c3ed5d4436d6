package matches

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/replay"
)

// GameAt returns the game that reads the replays of one of its versions.
type GameAt func(ctx context.Context, version int) (*engine.Game, error)

// Replay opens a match's replay, under its teams' display names, and without the logs, drawings and private fields of other teams' seats.
func (s *Service) Replay(ctx context.Context, who auth.Caller, id api.MatchID) (*datadir.Download, error) {
	var absence api.ReplayAbsence
	bots, err := store.Get(ctx, s.db, func(tx *store.Tx) ([]store.SeatedBot, error) {
		m, err := find(tx, who, id)
		switch {
		case err != nil:
			return nil, err
		case m.Result == nil:
			return nil, api.Errorf(api.ErrNotFound, "match %d has not been played, so it has no replay", id)
		}
		absence = tx.ReplayAbsence(id)
		return tx.SeatedBots(m.Seats...), nil
	})
	if err != nil {
		return nil, err
	}
	d, err := s.dir.Open(datadir.ReplayFile(id), id.String()+replay.Extension)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, api.Errorf(api.ErrNotFound, "the replay of match %d %s; its result stays", id, absence.Explain())
	}
	own := ownSeats(who, bots)
	var teams []string
	for _, b := range bots {
		teams = append(teams, b.DisplayName)
	}
	// The file has the short names.
	if err != nil || len(own) == len(bots) && !slices.ContainsFunc(bots, func(b store.SeatedBot) bool { return b.DisplayName != b.Name }) {
		return d, err
	}
	defer d.Close()
	return s.rewrite(ctx, d, own, api.SeatNames(teams))
}

// rewrite writes a replay, with new names and for the owner of some seats, to a scratch file. That takes a core and megabytes
// of memory, so only a few are written at once, and none at the pace of its reader.
func (s *Service) rewrite(ctx context.Context, whole *datadir.Download, own []int, names []string) (*datadir.Download, error) {
	select {
	case s.redactions <- struct{}{}:
		defer func() { <-s.redactions }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	reader, err := replay.NewReader(whole.Name, whole)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	game, err := s.gameAt(ctx, reader.Header.GameVersion)
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(s.dir.Scratch(), "")
	if err != nil {
		return nil, datadir.MapFull(err)
	}
	d := &datadir.Download{ReadCloser: scratchFile{file}, Name: whole.Name}
	if reader.Rename(names); len(own) == len(names) {
		err = reader.Copy(file)
	} else {
		err = reader.Redact(engine.Games{game}, own, file)
	}
	if err == nil {
		d.Size, err = file.Seek(0, io.SeekCurrent)
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		_ = d.Close()
		return nil, datadir.MapFull(err)
	}
	return d, nil
}

// scratchFile is deleted once it is closed.
type scratchFile struct{ *os.File }

func (f scratchFile) Close() error { return errors.Join(f.File.Close(), os.Remove(f.Name())) }

// ReplayBytes returns the size of the replays that may be pruned, which are all but the finals'.
func (s *Service) ReplayBytes() int64 { return s.replayBytes.Load() }

// pruneBatch bounds the replays that one transaction deletes.
const pruneBatch = 500

// PruneReplays deletes a batch of the oldest replays, if they are over their budget, or if they
// stand in the way of a push.
func (s *Service) PruneReplays(tx *store.Tx) {
	stored, budget := s.ReplayBytes(), s.config().Limits.Replays
	excess, reason := stored-int64(budget), "they have passed limits.replays, which is "+budget.String()
	if short := s.dir.ReplayExcess(stored); short > max(excess, 0) {
		excess, reason = short, "the disk is nearly full"
	}
	if excess <= 0 {
		return
	}
	var pruned []api.MatchID
	var freed int64
	// Files go first: a full disk may have no room for the update until they have.
	for _, r := range tx.PrunableReplays(pruneBatch) {
		if freed < excess {
			s.dir.Remove(datadir.ReplayFile(r.Match))
			pruned, freed = append(pruned, r.Match), freed+r.Bytes
		}
	}
	for _, id := range pruned {
		tx.ForgetReplay(id, api.ReplayPruned)
	}
	tx.Log("deleted the oldest replays", "count", len(pruned), "bytes", freed, "because", reason)
	tx.OnCommit(func() { s.replayBytes.Add(-freed) })
}
