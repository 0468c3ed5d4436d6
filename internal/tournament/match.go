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

// The brackets. Only double elimination has any but Main, which is then the winners' bracket.
const (
	Main   Bracket = "main"
	Losers Bracket = "losers"
	Final  Bracket = "final"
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
	// TieBreak marks an extra match in a level elimination pairing.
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

// A table is the bots of a pairing or match, by index; entries beyond Players are zero.
type table [maxPlayers]int

// A slot is what a match's ID says.
type slot struct {
	round   int
	members table // in order of name
	place   int
}

// An outcome is a checked Result.
type outcome struct {
	slot
	seats         table
	ranks         [maxPlayers]int
	failedToStart [maxPlayers]bool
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
func (r *roster) sorted(bots table) table {
	slices.SortFunc(bots[:r.Players], r.compareNames)
	return bots
}

func (r *roster) id(s slot) string {
	id := strconv.AppendInt([]byte{'r'}, int64(s.round), 10)
	for _, bot := range s.members[:r.Players] {
		id = append(append(id, '/'), url.PathEscape(r.names[bot])...)
	}
	return string(strconv.AppendInt(append(id, '/'), int64(s.place), 10))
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

// leftOver reports whether a place is among a pairing's last, too few to go round the seats.
func (r *roster) leftOver(place int) bool {
	return place < r.Games && place >= r.Games-r.Games%r.Players
}

// match seats the bots, moving them on by one seat for each place. Left-over matches start from
// the given offset, by which a schedule balances them.
func (r *roster) match(round int, bracket Bracket, bots table, place, offset int) Match {
	if !r.leftOver(place) {
		offset = 0
	}
	seats := make([]string, r.Players)
	for seat := range seats {
		seats[seat] = r.names[bots[(seat+place+offset)%r.Players]]
	}
	return Match{
		ID: r.id(slot{round, r.sorted(bots), place}), Seats: seats,
		Round: round, Bracket: bracket, Seed: place / r.Players, TieBreak: place >= r.Games,
	}
}

// outcome checks that a result agrees with itself and names our bots.
func (r *roster) outcome(result Result) (outcome, error) {
	o := outcome{fingerprint: result.Fingerprint}
	if len(result.Seats) != r.Players || len(result.Ranks) != r.Players {
		return o, fmt.Errorf("%d seats and %d ranks, in a tournament of %d players a match", len(result.Seats), len(result.Ranks), r.Players)
	}
	for seat, name := range result.Seats {
		bot, ok := r.index[name]
		if !ok {
			return o, fmt.Errorf("%w: no bot is named %q", ErrUnknownMatch, name)
		}
		if slices.Contains(o.seats[:seat], bot) {
			return o, fmt.Errorf("%q is in two seats", name)
		}
		if rank := result.Ranks[seat]; rank < 1 || rank > r.Players {
			return o, fmt.Errorf("rank %d is not between 1 and %d", rank, r.Players)
		}
		o.seats[seat], o.ranks[seat] = bot, result.Ranks[seat]
	}
	copy(o.failedToStart[:], result.FailedToStart)
	o.members = r.sorted(o.seats)
	// A number that does not parse fails the comparison below.
	o.round, o.place = RoundAndPlace(result.ID)
	if o.round < 1 || o.place < 0 || r.id(o.slot) != result.ID {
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

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, (size+63)/64) }
func (b bitSet) has(i int) bool { return b[i/64]&(1<<(i%64)) != 0 }
func (b bitSet) add(i int)      { b[i/64] |= 1 << (i % 64) }
