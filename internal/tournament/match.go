package tournament

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A Bracket is a part of a tournament.
type Bracket string

// The brackets. In double elimination Main is the winners' bracket. Only that format and heats have a Final.
const (
	Main    Bracket = "main"
	Losers  Bracket = "losers"
	Final   Bracket = "final"
	PlayOff Bracket = "play-off"
)

// A Match is one match to play.
type Match struct {
	// ID is unique in the tournament and the same in every run of it: the round, the URL-escaped
	// names in order, and the place within the pairing, as in "r2/ann/bob/0". It is printable ASCII
	// but no file name, being as long as the names and sensitive to case; hash it for one.
	ID string
	// Seats holds the name of the bot in each seat.
	Seats []string
	// Round counts from 1 across all brackets: a match depends only on those of lower rounds, and
	// a tie-break on the earlier ones of its pairing.
	Round   int
	Bracket Bracket
	// Seed counts from 0, and depends only on the match's place within its pairing, so that all
	// pairings play the same maps. Derive the match's seed from this and the run's seed alone.
	Seed int
	// TieBreak marks an extra match in a level pairing or heat, and every match of a play-off.
	TieBreak bool
}

// A Result is the outcome of a [Match]. Store all of it, to resume.
type Result struct {
	// ID and Seats are the match's.
	ID    string
	Seats []string
	// Ranks holds each seat's rank: 1 is best, and tied seats have the same.
	Ranks []int
	// FailedToStart is nil, or says for each seat whether its bot failed to start. Two such bots both
	// lose, though their ranks are equal.
	FailedToStart []bool
	// Fingerprint is a hash of the match's actions and results, without its seed, by which
	// [Tournament.Field] knows repeats. 0 means unknown, and is never a repeat.
	Fingerprint uint64
}

// A slot is what a match's ID says.
type slot struct {
	round   int
	members string // the escaped names, in order
	place   int
}

func (s slot) id() string {
	return "r" + strconv.Itoa(s.round) + "/" + s.members + "/" + strconv.Itoa(s.place)
}

// An outcome is a checked Result.
type outcome struct {
	slot
	seats         []int
	ranks         []int
	failedToStart []bool
	fingerprint   uint64
}

// A roster knows the bots: the entrants by seed, then a gauntlet's opponents.
type roster struct {
	Config
	names []string
	index map[string]int
}

func newRoster(c Config) (*roster, error) {
	r := &roster{Config: c, names: slices.Concat(c.Entrants, c.Against), index: map[string]int{}}
	for i, name := range r.names {
		if name == "" {
			return nil, fmt.Errorf("bot number %d has no name; give it one", i+1)
		}
		if _, taken := r.index[name]; taken {
			return nil, fmt.Errorf("two bots are named %q; rename one", name)
		}
		r.index[name] = i
	}
	return r, nil
}

func (r *roster) isOpponent(bot int) bool { return bot >= len(r.Entrants) }

func (r *roster) compareNames(a, b int) int { return strings.Compare(r.names[a], r.names[b]) }

// sorted returns the bots in order of name.
func (r *roster) sorted(bots []int) []int {
	return slices.SortedFunc(slices.Values(bots), r.compareNames)
}

func (r *roster) slot(round int, bots []int, place int) slot {
	names := make([]string, len(bots))
	for i, bot := range r.sorted(bots) {
		names[i] = url.PathEscape(r.names[bot])
	}
	return slot{round, strings.Join(names, "/"), place}
}

// RoundAndPlace returns the round of the match with this ID, and its place within its pairing.
func RoundAndPlace(id string) (round, place int) {
	first, _, _ := strings.Cut(strings.TrimPrefix(id, "r"), "/")
	round, _ = strconv.Atoi(first)
	place, _ = strconv.Atoi(id[strings.LastIndexByte(id, '/')+1:])
	return round, place
}

// SplitID returns the parts of a match's ID, with the names as they were given.
func SplitID(id string) []string {
	parts := strings.Split(id, "/")
	for i, part := range parts {
		parts[i], _ = url.PathUnescape(part)
	}
	return parts
}

// leftOver returns how many of a pairing's last matches are too few to go round its seats, if place
// is among them, and otherwise 0.
func (r *roster) leftOver(size, place int) int {
	if games := r.games(size); place < games && place >= games-games%size {
		return games % size
	}
	return 0
}

// match seats the bots, moving them on by one seat for each place. Left-over matches start from
// the given offset, by which a schedule balances them.
func (r *roster) match(round int, bracket Bracket, bots []int, place, offset int) Match {
	size := len(bots)
	if r.leftOver(size, place) == 0 {
		offset = 0
	}
	seats := make([]string, size)
	for seat := range seats {
		seats[seat] = r.names[bots[(seat+place+offset)%size]]
	}
	return Match{
		ID: r.slot(round, bots, place).id(), Seats: seats,
		Round: round, Bracket: bracket, Seed: place / size, TieBreak: place >= r.games(size),
	}
}

// outcome checks that a result agrees with itself and names our bots.
func (r *roster) outcome(result Result) (outcome, error) {
	size := len(result.Seats)
	o := outcome{ranks: slices.Clone(result.Ranks), failedToStart: make([]bool, size), fingerprint: result.Fingerprint}
	if size < r.MinPlayers || size > r.Players || len(result.Ranks) != size {
		return o, fmt.Errorf("%d seats and %d ranks, in a tournament of %d players a match", size, len(result.Ranks), r.Players)
	}
	for seat, name := range result.Seats {
		bot, ok := r.index[name]
		if !ok {
			return o, fmt.Errorf("%w: no bot is named %q", ErrUnknownMatch, name)
		}
		if slices.Contains(o.seats, bot) {
			return o, fmt.Errorf("%q is in two seats", name)
		}
		if rank := result.Ranks[seat]; rank < 1 || rank > size {
			return o, fmt.Errorf("rank %d is not between 1 and %d", rank, size)
		}
		o.seats = append(o.seats, bot)
	}
	copy(o.failedToStart, result.FailedToStart)
	// A number that does not parse fails the comparison below.
	round, place := RoundAndPlace(result.ID)
	if o.slot = r.slot(round, o.seats, place); round < 1 || place < 0 || o.id() != result.ID {
		return o, fmt.Errorf("%w: it is not the ID of a match between %q", ErrUnknownMatch, result.Seats)
	}
	return o, nil
}

// versus returns one seat's result against another.
func (o outcome) versus(seat, other int) verdict {
	switch {
	case o.failedToStart[seat] && o.failedToStart[other]:
		return doubleForfeit
	case o.ranks[seat] < o.ranks[other]:
		return win
	case o.ranks[seat] == o.ranks[other]:
		return draw
	}
	return loss
}

// counts returns one seat's results against all the others.
func (o outcome) counts(seat int) (c counts) {
	for other := range o.seats {
		if other != seat {
			c[o.versus(seat, other)]++
		}
	}
	return c
}

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, (size+63)/64) }
func (b bitSet) has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }
func (b bitSet) add(i int)      { b[i/64] |= 1 << (i % 64) }
