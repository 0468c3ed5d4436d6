// Package pairing decides who plays next on a contest's ladder, and rates the versions that have
// played. It mirrors the database's tallies in memory, and has no I/O or goroutine of its own.
//
// The unit of play is a rotation: one seed, played from every seat.
package pairing

import "github.com/bout-arena/bout/internal/rating"

const (
	// Base is the rating that a team's first version starts from.
	Base = 1500
	// Placement is how many matches, repeats aside, a version plays before its rating stands.
	Placement = 20
)

// Record counts a version's matches, and its results against each other seat.
type Record struct{ Played, Wins, Draws, Losses int }

// Tally is version A's results against version B, where A < B.
type Tally struct {
	A, B                int64
	Wins, Draws, Losses int32
	// Repeated is how many of those results are from rotations that were like an earlier one, and
	// Streak how many such rotations have come in a row.
	Repeated, Streak int32
}

// distinct counts the results, repeats aside.
func (t *Tally) distinct() int { return int(t.Wins + t.Draws + t.Losses - t.Repeated) }

// Player is a version that the ladder may field.
type Player struct {
	Version, Team int64
	// Retiring marks one that plays only until its rating stands: a finals entry that is no longer active.
	Retiring bool
	// Entry marks one that a tournament's seeding waits for.
	Entry bool
}

// Standing is what a fit says about a version.
type Standing struct {
	rating.Rating
	Record
	// Settled means that it has had its placement matches, or has no informative match left.
	Settled bool
}

type version struct {
	Player
	Record
	prior float64
	// compared counts its distinct results in the tallies.
	compared int
	// queued counts its matches that are queued, and failed those that we could not play.
	queued, failed int
	// lastQueued is the ladder's totalQueued when its latest match was queued, or 0.
	lastQueued int
	// stuck means that Next found no opponents for it, and nothing has changed since.
	stuck bool
	// estimate is the last fit's rating.
	estimate rating.Rating
}

type pair [2]int32

func newPair(a, b int64) pair { return pair{int32(min(a, b)), int32(max(a, b))} }

// Ladder is not safe for concurrent use.
type Ladder struct {
	seats, maxMatches int
	versions          map[int64]*version
	players           []*version
	tallies           []Tally
	index             map[pair]int32
	// queued counts each pair's queued matches. blocked holds those whose match we could not play.
	queued  map[pair]int
	blocked map[pair]bool
	// totalQueued counts the matches that have ever been queued.
	totalQueued int
}

// New returns an empty ladder of matches with so many seats, in which a version asks for no more
// matches once it has played maxMatches.
func New(seats, maxMatches int) *Ladder {
	return &Ladder{
		seats: seats, maxMatches: maxMatches, versions: map[int64]*version{},
		index: map[pair]int32{}, queued: map[pair]int{}, blocked: map[pair]bool{},
	}
}

func (l *Ladder) version(id int64) *version {
	if l.versions[id] == nil {
		l.versions[id] = &version{Player: Player{Version: id}}
		l.SetPrior(id, Base)
	}
	return l.versions[id]
}

// SetPrior gives a version the rating to start from.
func (l *Ladder) SetPrior(id int64, prior float64) {
	v := l.version(id)
	v.prior, v.estimate = prior, Unrated(prior)
}

// Unrated returns the rating of a version that has no results.
func Unrated(prior float64) rating.Rating {
	return rating.Fit(rating.Field{Entrants: 1, Priors: []float64{prior}})[0]
}

// SetRecord replaces a version's record.
func (l *Ladder) SetRecord(id int64, record Record) {
	v := l.version(id)
	v.Record, v.stuck = record, false
}

// SetTally replaces the tally of two versions.
func (l *Ladder) SetTally(t Tally) {
	key := newPair(t.A, t.B)
	i, known := l.index[key]
	if !known {
		i = int32(len(l.tallies))
		l.index[key], l.tallies = i, append(l.tallies, Tally{})
	}
	for _, id := range []int64{t.A, t.B} {
		v := l.version(id)
		v.compared, v.stuck = v.compared+t.distinct()-l.tallies[i].distinct(), false
	}
	l.tallies[i] = t
}

func (l *Ladder) tally(key pair) *Tally {
	if i, known := l.index[key]; known {
		return &l.tallies[i]
	}
	return &unmet
}

var unmet Tally

// SetPlayers says which versions may play from now on.
func (l *Ladder) SetPlayers(players []Player) {
	l.players = l.players[:0]
	for _, p := range players {
		v := l.version(p.Version)
		v.Player, v.stuck = p, false
		l.players = append(l.players, v)
	}
}

// AddQueued notes that a match was queued (+1), or has left the queue (-1).
func (l *Ladder) AddQueued(seats []int64, change int) {
	l.totalQueued += max(change, 0)
	for i, id := range seats {
		v := l.version(id)
		if change > 0 {
			v.lastQueued = l.totalQueued
		}
		v.queued, v.stuck = v.queued+change, false
		for _, other := range seats[:i] {
			key := newPair(id, other)
			if l.queued[key] += change; l.queued[key] == 0 {
				delete(l.queued, key)
			}
		}
	}
}

// Block keeps the versions of a match that we could not play apart, until Unblock.
func (l *Ladder) Block(seats []int64) {
	for i, id := range seats {
		l.version(id).failed++
		for _, other := range seats[:i] {
			l.blocked[newPair(id, other)] = true
		}
	}
}

// Unblock lets blocked versions meet again.
func (l *Ladder) Unblock() {
	clear(l.blocked)
	for _, v := range l.players {
		v.failed, v.stuck = 0, false
	}
}

// Settled reports whether a version has had its placement matches, or has no informative match left.
func (l *Ladder) Settled(id int64) bool {
	v := l.version(id)
	return l.placed(v) || v.queued == 0 && l.lineup(v, anyLineup) == nil
}

// Unplaced reports whether a settled version's rating cannot be trusted: it found no opponent at all, or
// its placement was cut short by matches that we could not play.
func (l *Ladder) Unplaced(id int64) bool {
	v := l.version(id)
	return !l.placed(v) && (v.compared == 0 || v.failed > 0)
}

// Unplayed returns how many placement matches a version has yet to play, at most.
func (l *Ladder) Unplayed(id int64) int {
	if l.Settled(id) {
		return 0
	}
	v := l.version(id)
	return min(Placement-v.compared/(l.seats-1), l.maxMatches-v.Played)
}

func (l *Ladder) placed(v *version) bool {
	return v.compared >= Placement*(l.seats-1) || v.Played >= l.maxMatches
}
