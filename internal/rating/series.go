package rating

// staleAfter is how many repeats in a row show that pairs have stopped being new. If one pair in
// twenty were still new, such a run would have a chance of 1 in 28,000.
const staleAfter = 200

// A Series counts the pairs between two bots in the order they were scheduled, whatever order they
// finish in, so that short matches are not favoured and the outcome depends neither on the number
// of jobs nor on interruptions. A pair that repeats an earlier one counts once.
//
// The zero value is ready for a run of fixed length. It keeps about 20 bytes per distinct pair.
type Series struct {
	// Test, if set before the first Add, ends the series at its first verdict, or when 200 pairs
	// in a row were repeats.
	Test *SPRT

	pairs   Pairs
	counted int
	streak  int
	ended   bool
	waiting map[int]playedPair
	seen    [5]map[uint64]struct{}
}

type playedPair struct {
	halfPoints  int
	fingerprint uint64
}

// Add records pair number index, counting from 0, in which the new bot took halfPoints (0 to 4:
// 2 for each win and 1 for each draw). The fingerprint is a hash of the actions and results of both
// matches, without the seed; 0 means unknown, and is never a repeat. Add ignores an index that it
// already has, and everything once the series has ended.
func (s *Series) Add(index, halfPoints int, fingerprint uint64) {
	if _, known := s.waiting[index]; known || index < s.counted || s.ended {
		return
	}
	if s.waiting == nil {
		s.waiting = map[int]playedPair{}
		for i := range s.seen {
			s.seen[i] = map[uint64]struct{}{}
		}
	}
	s.waiting[index] = playedPair{halfPoints, fingerprint}
	for !s.ended {
		pair, ok := s.waiting[s.counted]
		if !ok {
			return
		}
		delete(s.waiting, s.counted)
		s.count(pair)
	}
}

func (s *Series) count(pair playedPair) {
	s.counted++
	seen := s.seen[pair.halfPoints]
	if _, repeat := seen[pair.fingerprint]; repeat && pair.fingerprint != 0 {
		s.streak++
		s.ended = s.Test != nil && s.streak >= staleAfter
		return
	}
	seen[pair.fingerprint] = struct{}{}
	s.streak = 0
	s.pairs[pair.halfPoints]++
	s.ended = s.Test != nil && s.Test.Verdict(s.pairs) != Undecided
}

// Pairs returns the distinct pairs counted so far.
func (s *Series) Pairs() Pairs { return s.pairs }

// Counted returns n such that pairs 0 to n-1 have been counted, repeats included. Report only on
// those. Counted less Pairs().Total() is the number of repeats, which the user should be told.
func (s *Series) Counted() int { return s.counted }

// Ended reports that Test needs no more pairs. If the verdict is then Undecided, it is because
// pairs stopped being new. Without a Test, a series never ends.
func (s *Series) Ended() bool { return s.ended }

// Verdict returns Test's verdict on the pairs so far or, without a Test, their estimate's.
func (s *Series) Verdict() Verdict {
	if s.Test != nil {
		return s.Test.Verdict(s.pairs)
	}
	return s.pairs.Estimate().Verdict()
}
