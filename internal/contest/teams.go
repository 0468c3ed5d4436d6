package contest

import (
	"strings"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// team is a row of teams. Its versions are given by id, and by number too.
type team struct {
	id, registeredAt                        int64
	name, house, reason                     string
	disqualified                            bool
	active, entry, ranked                   int64
	activeNumber, entryNumber, rankedNumber int
}

const selectTeams = `SELECT t.id, t.registered_at, t.name, t.house, t.reason, t.disqualified, t.active, t.entry, t.ranked,
	coalesce((SELECT number FROM versions WHERE id = t.active), 0), coalesce((SELECT number FROM versions WHERE id = t.entry), 0),
	coalesce((SELECT number FROM versions WHERE id = t.ranked), 0) FROM teams t `

func queryTeams(tx *store.Tx, where string, args ...any) []*team {
	teams := []*team{}
	for scan := range tx.Rows(selectTeams+where, args...) {
		t := new(team)
		scan(&t.id, &t.registeredAt, &t.name, &t.house, &t.reason, &t.disqualified, &t.active, &t.entry, &t.ranked,
			&t.activeNumber, &t.entryNumber, &t.rankedNumber)
		teams = append(teams, t)
	}
	return teams
}

// findTeam finds a team by any form of its name. No name means the caller's own.
func findTeam(tx *store.Tx, who Caller, name string) (*team, error) {
	if name == "" {
		if who.IsAdmin() {
			return nil, refuse(ErrInvalid, "name a team")
		}
		if err := who.RequireTeam(); err != nil {
			return nil, err
		}
		name = who.name
	}
	name = plain.Shorten(name, 4*MaxName)
	if found := queryTeams(tx, `WHERE folded = ?`, foldName(name)); len(found) > 0 {
		return found[0], nil
	}
	if nearest := suggest.Nearest(name, store.Column[string](tx, `SELECT name FROM teams`)); nearest != "" {
		return nil, refuse(ErrNotFound, "no team is named %q; did you mean %q?", name, nearest)
	}
	return nil, refuse(ErrNotFound, "no team is named %q", name)
}

// playingTeam returns the caller's team, unless it is disqualified.
func playingTeam(tx *store.Tx, who Caller) (*team, error) {
	if err := who.RequireTeam(); err != nil {
		return nil, err
	}
	t, err := findTeam(tx, who, "")
	if err == nil && t.disqualified {
		return nil, refuse(ErrForbidden, "%s; ask the organiser", strings.TrimSuffix(t.name+" is disqualified: "+t.reason, ": "))
	}
	return t, err
}
