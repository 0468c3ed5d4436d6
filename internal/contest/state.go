package contest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

// state describes the contest as a whole. It is stored as JSON.
type state struct {
	Game string `json:"game"`
	// Epoch rises whenever the ratings start afresh, which is when Terms, a hash, changes.
	Epoch  int    `json:"epoch"`
	Terms  string `json:"terms"`
	Paused Pause  `json:"paused"`
	// FrozenAt is when the organiser froze the entries, or 0.
	FrozenAt int64       `json:"frozenAt"`
	Finals   finalsState `json:"finals"`
}

func readState(tx *store.Tx) *state {
	s := new(state)
	var data []byte
	if tx.Row(`SELECT json FROM state`)(&data) {
		tx.Check(json.Unmarshal(data, s))
	}
	return s
}

// saveState takes over s.
func (c *Contest) saveState(tx *store.Tx, s *state) {
	s.Finals.Revision++
	data, err := json.Marshal(s)
	tx.Check(err)
	tx.Exec(`REPLACE INTO state VALUES (1, ?)`, string(data))
	tx.OnCommit(func() { c.state.Store(s) })
}

// frozenAt returns when the entries froze, or 0 if they have not.
func (c *Contest) frozenAt(s *state) int64 {
	deadline := c.settings.Deadline
	if deadline.Passed(c.now()) && (s.FrozenAt == 0 || deadline.Time.UnixMilli() < s.FrozenAt) {
		return deadline.Time.UnixMilli()
	}
	return s.FrozenAt
}

// thaw has the entries follow the active versions again, unless they are frozen.
func (c *Contest) thaw(tx *store.Tx, s *state) {
	if c.frozenAt(s) == 0 {
		tx.Exec(`UPDATE teams SET entry = active, entry_floor = active_floor`)
		tx.Exec(`UPDATE versions SET late = 0 WHERE late`)
		c.fieldChanged(tx)
	}
}

func (c *Contest) adoptSettings(tx *store.Tx) error {
	s, terms := readState(tx), c.settings.Terms
	if s.Game != "" && s.Game != terms.Game {
		return fmt.Errorf("%s holds a contest of %s, not of %s; use another folder", c.Dir(), s.Game, terms.Game)
	}
	hash := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %d %s", terms.GameVersion, c.settings.Seats, terms.Rules)))
	if hash != s.Terms {
		if s.Epoch > 0 {
			c.audit(tx, "start-ratings-afresh", "", "the rules, the seats or the game's version changed")
		}
		s.Game, s.Terms = terms.Game, hash
		s.Epoch++
		tx.Exec(`UPDATE matches SET state = 'void', problem = 'the rules changed before it was played' WHERE kind = 'ladder' AND state = 'queued'`)
		tx.Exec(`UPDATE matches SET epoch = ? WHERE kind IN ('trial', 'challenge') AND state = 'queued'`, s.Epoch)
		tx.Exec(`UPDATE teams SET ranked = active`)
	}
	c.seatHouse(tx)
	c.thaw(tx, s)
	c.saveState(tx, s)
	return nil
}

// seatHouse gives every house bot a team, so that it can be challenged, and makes those of the ladder active.
func (c *Contest) seatHouse(tx *store.Tx) {
	tx.Exec(`UPDATE teams SET active = 0, entry = 0, ranked = 0 WHERE house != ''`)
	for _, house := range c.game.HouseNames() {
		name := settings.HousePrefix + house
		if tx.Int(`SELECT id FROM teams WHERE house = ?`, house) == 0 {
			id := tx.Insert(`INSERT INTO teams (name, folded, house, registered_at) VALUES (?, ?, ?, ?)`, name, foldName(name), house, c.millis())
			tx.Exec(`INSERT INTO versions (team, number, hash, bytes, format, pushed_at, status) VALUES (?, 1, '', 0, '', ?, 'ready')`, id, c.millis())
		}
		if slices.Contains(c.settings.Ladder.House, house) {
			tx.Exec(`UPDATE teams SET active = ?1, ranked = ?1 WHERE house = ?2`, houseVersion(tx, house), house)
		}
	}
}

func houseVersion(tx *store.Tx, house string) int64 {
	return tx.Int(`SELECT v.id FROM teams t JOIN versions v ON v.team = t.id WHERE t.folded = ?`, foldName(settings.HousePrefix+house))
}
