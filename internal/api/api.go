// Package api holds the types of a contest's JSON API, and its errors. The server and the client
// share it, so it knows nothing of how a contest is stored or run. A type's name is also its
// schema's name in the OpenAPI description.
package api

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Prefix starts every route.
const Prefix = "/api/v1"

// The longest that a team's name, and a note or a reason, can be, in characters.
const (
	MaxName = 32
	MaxNote = 200
)

// CleanNote returns a note or a reason as one line of valid text, or refuses one that is too long.
func CleanNote(note string) (string, error) {
	if utf8.RuneCountInString(note) > MaxNote {
		return "", Errorf(ErrInvalid, "a note or a reason has at most %d characters; shorten it", MaxNote)
	}
	return plain.Line(strings.ToValidUTF8(strings.TrimSpace(note), "\uFFFD")), nil
}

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

// Bounds returns the id that a page of falling ids stays below, and its size.
func (p Page) Bounds() (below int64, limit int, err error) {
	if below = math.MaxInt64; p.Cursor != "" {
		if below, err = strconv.ParseInt(p.Cursor, 10, 64); err != nil || below < 1 {
			return 0, 0, Errorf(ErrInvalid, "%.40q is not a cursor; give the one from the page before", p.Cursor)
		}
	}
	if p.Limit < 0 {
		return 0, 0, Errorf(ErrInvalid, "a page has 1 to %d entries, not %d", MaxPage, p.Limit)
	}
	return below, min(cmp.Or(p.Limit, DefaultPage), MaxPage), nil
}

// Info is what anyone may know of a contest.
type Info struct {
	Title string `json:"title"`
	// Help is an http, https or mailto link, or "".
	Help string `json:"help,omitempty"`
	// Terms are the ladder's game, rules and clock.
	runner.Terms
	// GameHash is set if the game is a folder, and names the files that a download of it has.
	GameHash string `json:"gameHash,omitempty"`
	// Maps is empty unless the ladder has several, of which a match's seed picks one. Terms then has the first.
	Maps config.Pool `json:"maps,omitempty"`
	// Seats is the number of bots in a ladder match.
	Seats int `json:"seats"`
	// Registration is "open", "invite" or "closed".
	Registration string `json:"registration"`
	// Opens is when the game is given out. Sealed means that the caller has to wait for that, and that
	// Terms, Seats and House are therefore empty, but for a game of [SecretGame].
	Opens    time.Time `json:"opens,omitzero"`
	Sealed   bool      `json:"sealed,omitempty"`
	Deadline time.Time `json:"deadline,omitzero"`
	// FrozenAt is when the entries for the finals froze, if they have.
	FrozenAt time.Time `json:"frozenAt,omitzero"`
	Paused   Pause     `json:"paused"`
	// Finals sums up Tournaments: it is the phase of one that is under way, if any is, and revealed only once all are.
	Finals      FinalsPhase  `json:"finals"`
	Tournaments []Tournament `json:"tournaments"`
	// Epoch numbers the ratings, from 1. Each set of rules has its own.
	Epoch int `json:"epoch"`
	// Placement is how many matches a version plays before its rating stands.
	Placement int `json:"placement"`
	// House names the house bots, any of which can be challenged.
	House  []string `json:"house"`
	Limits Limits   `json:"limits"`
	// Libraries are those that the organiser provides to bots, in the organiser's words.
	Libraries []string `json:"libraries,omitempty"`
}

// Limits are those that a team can meet.
type Limits struct {
	TeamSize          int   `json:"teamSize"`
	UploadBytes       int64 `json:"uploadBytes"`
	StorageBytes      int64 `json:"storageBytes"`
	PushesPerHour     int   `json:"pushesPerHour"`
	PendingPushes     int   `json:"pendingPushes"`
	ChallengesPerHour int   `json:"challengesPerHour"`
	PendingChallenges int   `json:"pendingChallenges"`
	// Match and Build are a bot's, in the sandbox.
	Match sandbox.Limits `json:"match"`
	Build sandbox.Limits `json:"build"`
}

// SecretGame stands for the game's name until a contest opens. A client that knows nothing of opening times
// shows it as the game that it lacks, in at most 40 characters.
const SecretGame = "a game that is secret until it opens"
