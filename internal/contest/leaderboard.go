package contest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/rating"
)

// Rating is a strength on the Elo scale, around 1500, with its 95% interval.
type Rating struct {
	Elo  float64 `json:"elo"`
	Low  float64 `json:"eloLow"`
	High float64 `json:"eloHigh"`
}

func newRating(r rating.Rating) Rating {
	tenths := func(elo float64) float64 { return math.Round(elo*10) / 10 }
	return Rating{tenths(r.Elo), tenths(r.Low), tenths(r.High)}
}

// Standing is a team's line on the leaderboard. Its counts and rating are those of one version.
type Standing struct {
	// Rank goes by the lower end of the interval. Teams without matches share the last.
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	Played int    `json:"played"`
	// A match of three or four gives a win, a draw or a loss against each other seat.
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Points float64 `json:"points"`
	// Rating says nothing while Played is 0.
	Rating
	// Version is the one that is ranked, or 0 if the team has none. It lags behind Active, the one
	// that plays, until that has had its placement matches.
	Version int `json:"version"`
	Active  int `json:"active"`
	// Provisional means that Version itself has not had them.
	Provisional bool `json:"provisional"`
	House       bool `json:"house,omitempty"`
}

// Leaderboard ranks every team that is not disqualified, and the house bots of the ladder.
type Leaderboard struct {
	// Matches counts the ladder's in this epoch.
	Matches   int        `json:"matches"`
	Standings []Standing `json:"standings"`
	Epoch     int        `json:"epoch"`
	UpdatedAt time.Time  `json:"updatedAt"`
}

// Leaderboard returns the latest, from memory. It is a new pointer whenever it may have changed, so
// that what is made from it can be kept until then.
func (c *Contest) Leaderboard() *Leaderboard { return &c.board.Load().Leaderboard }

// LeaderboardChanged returns a channel that is closed when the leaderboard is next replaced.
func (c *Contest) LeaderboardChanged() <-chan struct{} { return c.boardChanged.next() }

// board is a leaderboard with what it was made from. It never changes.
type board struct {
	Leaderboard
	byTeam map[int64]*Standing
	fit    fit
}

// fit is the latest ratings.
type fit struct {
	standings map[int64]ladder.Standing
	// points holds each team's last in the history, and is used only under mu.
	points map[int64]historyPoint
}

const inField = `WHERE NOT disqualified AND (house = '' OR active != 0)`

// fieldChanged has the teams read again once the transaction is over.
func (c *Contest) fieldChanged(tx *store.Tx) {
	tx.OnCommit(func() { c.field = nil })
}

func (c *Contest) reloadField() {
	err := c.db.Read(context.Background(), func(tx *store.Tx) error {
		if teams := queryTeams(tx, inField); tx.Check(nil) {
			c.setField(teams)
			c.publish()
		}
		return nil
	})
	if err != nil {
		c.log.Error("cannot read the teams", "error", err)
	}
	nudge(c.stale)
}

func (c *Contest) setField(teams []*team) {
	var players []ladder.Player
	for _, t := range teams {
		if t.active != 0 {
			players = append(players, ladder.Player{Version: t.active, Team: t.id})
		}
		if t.entry != 0 && t.entry != t.active {
			players = append(players, ladder.Player{Version: t.entry, Team: t.id, Retiring: true})
		}
	}
	c.field = teams
	c.ladder.SetPlayers(players)
}

// rankedVersion keeps a team's old place until its active version has earned its own.
func (f fit) rankedVersion(t *team) (id int64, number int) {
	active, old := f.standings[t.active], f.standings[t.ranked]
	if old.Played == 0 || active.Played > 0 && active.Settled {
		return t.active, t.activeNumber
	}
	return t.ranked, t.rankedNumber
}

// byStrength puts the higher lower bound first, and versions without matches last.
func byStrength(a, b ladder.Standing) int {
	if a.Played == 0 || b.Played == 0 {
		return cmp.Compare(b.Played, a.Played)
	}
	return cmp.Compare(newRating(b.Rating).Low, newRating(a.Rating).Low)
}

func (c *Contest) publish() {
	type line struct {
		*team
		ladder.Standing
		number int
	}
	lines := make([]line, len(c.field))
	for i, t := range c.field {
		id, number := c.fit.rankedVersion(t)
		lines[i] = line{t, c.fit.standings[id], number}
		if lines[i].Rating == (rating.Rating{}) {
			lines[i].Rating = ladder.Unrated(ladder.Base)
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(byStrength(a.Standing, b.Standing), cmp.Compare(a.name, b.name)) })
	b := &board{
		Leaderboard: Leaderboard{Standings: make([]Standing, len(lines)), Epoch: c.state.Load().Epoch, UpdatedAt: moment(c.millis())},
		byTeam:      make(map[int64]*Standing, len(lines)), fit: fit{standings: c.fit.standings},
	}
	for _, s := range c.fit.standings {
		b.Matches += s.Played
	}
	b.Matches /= c.settings.Seats
	for i, l := range lines {
		b.Standings[i] = Standing{
			Rank: i + 1, Name: l.name, Played: l.Played, Wins: l.Wins, Draws: l.Draws, Losses: l.Losses, Points: float64(l.Wins) + float64(l.Draws)/2,
			Rating: newRating(l.Rating), Version: l.number, Active: l.activeNumber, Provisional: !l.Settled || l.Played == 0, House: l.house != "",
		}
		if i > 0 && byStrength(lines[i-1].Standing, l.Standing) == 0 {
			b.Standings[i].Rank = b.Standings[i-1].Rank
		}
		b.byTeam[l.id] = &b.Standings[i]
	}
	c.board.Store(b)
	c.boardChanged.fire()
}
