package ladder

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Update saves a change to a ladder match, and keeps the sums true: what the match and its rotation
// added is taken out, and what they add now is put in.
func (s *Service) Update(tx *store.Tx, m *store.Match, change func()) {
	rotation := tx.Rotation(m)
	if len(rotation) != len(m.Seats) {
		tx.Check(fmt.Errorf("the rotation of match %d is incomplete", m.ID))
		return
	}
	if m.State != api.Queued {
		if found, repeat := tx.RemoveRotation(rotation[0].ID); found {
			s.tally(tx, rotation, -1, repeat)
		}
	}
	s.countMatch(tx, m, -1)
	change()
	tx.SaveMatch(m)
	s.countMatch(tx, m, +1)
	rotation[int64(m.ID)-m.Origin] = m
	s.countRotation(tx, rotation)
	if m.State == api.Failed {
		s.mirror(tx, m.Epoch, func() { s.pool.Block(m.Seats) })
	}
}

// mirror changes the ladder in memory, once the transaction commits, unless the epoch is an old one.
func (s *Service) mirror(tx *store.Tx, epoch int, change func()) {
	if epoch == s.db.State().Epoch {
		tx.OnCommit(func() {
			change()
			s.stale.Notify()
		})
	}
}

// addResult adds n to a record's wins, draws or losses, by how one seat ranked against another.
func addResult(r *pairing.Record, m *store.Match, seat, other, n int) {
	switch own, theirs := m.Result.Players[seat].Rank, m.Result.Players[other].Rank; {
	case own < theirs:
		r.Wins += n
	case own == theirs:
		r.Draws += n
	default:
		r.Losses += n
	}
}

// countMatch adds a match to its versions' records (+1), or takes it out (-1).
func (s *Service) countMatch(tx *store.Tx, m *store.Match, sign int) {
	if m.State == api.Queued {
		s.mirror(tx, m.Epoch, func() { s.pool.AddQueued(m.Seats, sign) })
	}
	if m.State != api.Done {
		return
	}
	for seat, version := range m.Seats {
		change := pairing.Record{Played: sign}
		for other := range m.Seats {
			if other != seat {
				addResult(&change, m, seat, other, sign)
			}
		}
		sum := tx.AddToRecord(m.Epoch, version, change)
		s.mirror(tx, m.Epoch, func() { s.pool.SetRecord(version, sum) })
	}
}

// countRotation counts a rotation for the ratings once all its matches are done. One with a void or
// failed match never counts, since a seat can be an advantage.
func (s *Service) countRotation(tx *store.Tx, rotation []*store.Match) {
	var hash uint64
	for _, m := range rotation {
		if m.State != api.Done {
			return
		}
		hash += hashMatch(m)
	}
	s.tally(tx, rotation, +1, tx.AddRotation(rotation[0].ID, int64(hash)))
}

// hashMatch covers who sat where, what they did and how it ended.
func hashMatch(m *store.Match) uint64 {
	hash := codec.MixString(codec.Mix(0, uint64(m.Epoch)), m.Result.Fingerprint)
	for _, version := range m.Seats {
		hash = codec.MixString(hash, strconv.FormatInt(version, 10)+",")
	}
	return hash
}

// tally adds a rotation to the tally of each two of its versions (+1), or takes it out (-1).
func (s *Service) tally(tx *store.Tx, rotation []*store.Match, sign int, repeat bool) {
	epoch, versions := rotation[0].Epoch, slices.Sorted(slices.Values(rotation[0].Seats))
	for i, a := range versions {
		for _, b := range versions[i+1:] {
			var change pairing.Record
			for _, m := range rotation {
				addResult(&change, m, slices.Index(m.Seats, a), slices.Index(m.Seats, b), sign)
			}
			sum := tx.AddToTally(epoch, a, b, change, repeat)
			s.mirror(tx, epoch, func() { s.pool.SetTally(sum) })
		}
	}
}
