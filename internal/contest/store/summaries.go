package store

import "github.com/bout-arena/bout/internal/api"

// LastPush is a team's newest version.
type LastPush struct {
	Number   int
	Status   api.VersionStatus
	PushedAt Millis
}

// LastPushes has every team that has pushed, by its id.
func (t *Tx) LastPushes() map[int64]LastPush {
	all := map[int64]LastPush{}
	for scan := range t.rows(`SELECT t.id, number, status, pushed_at FROM teams t
		CROSS JOIN versions v ON v.team = t.id AND v.number = (SELECT max(number) FROM versions WHERE team = t.id)`) {
		var team int64
		var last LastPush
		if scan(&team, &last.Number, &last.Status, &last.PushedAt) {
			all[team] = last
		}
	}
	return all
}

// AllMembers lists every team's, in the order in which they joined.
func (t *Tx) AllMembers() []Member { return list(t, (*Member).fields, selectMembers+`ORDER BY id`) }
