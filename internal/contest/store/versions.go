package store

import (
	"cmp"

	"github.com/bout-arena/bout/internal/api"
)

// Version is a row of versions, without its log.
type Version struct {
	VersionRef
	Team                 int64
	Status               api.VersionStatus
	PushedAt             Millis
	Hash, Format, Note   string
	Bytes, UnpackedBytes int64
	Trial                api.MatchID
	// Member is the id of who pushed it, or 0 for the team's shared token. PushedBy is that member's name.
	Member   int64
	PushedBy string
	// Late means that it was pushed after the entries froze.
	Late, ServerFault, Discarded bool
}

var selectVersions = `SELECT id, number, team, status, pushed_at, hash, format, note, bytes, unpacked_bytes, trial, late, server_fault, discarded,
	member, ` + memberName("versions.member") + ` FROM versions `

func (v *Version) fields() []any {
	return []any{
		&v.ID, &v.Number, &v.Team, &v.Status, &v.PushedAt, &v.Hash, &v.Format, &v.Note, &v.Bytes, &v.UnpackedBytes,
		&v.Trial, &v.Late, &v.ServerFault, &v.Discarded, &v.Member, &v.PushedBy,
	}
}

// isPending is worded as the index on it is.
const isPending = `status IN ('queued', 'building', 'trial')`

// version returns the zero Version if there is none, and so do the methods that call it.
func (t *Tx) version(where string, args ...any) (v Version) {
	t.row(selectVersions+where, args...)(v.fields()...)
	return v
}

// Version finds a version by its id.
func (t *Tx) Version(id int64) Version { return t.version(`WHERE id = ?`, id) }

// TeamVersion finds a team's version by its number.
func (t *Tx) TeamVersion(team int64, number int) Version {
	return t.version(`WHERE team = ? AND number = ?`, team, number)
}

// NthNewestVersion counts back from 1, the team's newest.
func (t *Tx) NthNewestVersion(team int64, n int) Version {
	return t.version(`WHERE team = ? ORDER BY number DESC LIMIT 1 OFFSET +?`, team, n-1)
}

// RecentVersions lists a team's versions, newest first: all, or only those that are ready.
func (t *Tx) RecentVersions(team int64, all bool, limit int) []Version {
	return list(t, (*Version).fields, selectVersions+`WHERE team = ? AND (+? OR status = 'ready') ORDER BY number DESC LIMIT +?`, team, all, limit)
}

// UnbuiltVersions lists those that are queued or building, oldest first.
func (t *Tx) UnbuiltVersions(limit int) []Version {
	return list(t, (*Version).fields, selectVersions+`WHERE `+isPending+` AND status != 'trial' ORDER BY id LIMIT +?`, limit)
}

// NextBuilds lists the ids of the queued versions that are their teams' oldest unfinished ones.
func (t *Tx) NextBuilds(limit int) []int64 {
	return column[int64](t, `SELECT id FROM (SELECT min(id) AS id, status FROM versions INDEXED BY versions_pending WHERE `+isPending+` GROUP BY team)
		WHERE status = 'queued' ORDER BY id LIMIT +?`, limit)
}

// HouseVersion returns the id of a house bot's version, or 0.
func (t *Tx) HouseVersion(house string) int64 {
	return value[int64](t, `SELECT v.id FROM teams t CROSS JOIN versions v ON v.team = t.id WHERE t.house = ? LIMIT 1`, house)
}

// VersionLog returns what a failed version's build or trial said.
func (t *Tx) VersionLog(team int64, number int) string {
	return value[string](t, `SELECT log FROM versions WHERE team = ? AND number = ?`, team, number)
}

// CountVersions counts the pushes with a status.
func (t *Tx) CountVersions(status api.VersionStatus) int {
	return value[int](t, `SELECT count(*) FROM versions WHERE status = +? AND bytes > 0`, status)
}

// CountPendingVersions counts a team's unfinished pushes.
func (t *Tx) CountPendingVersions(team int64) int {
	return value[int](t, `SELECT count(*) FROM versions WHERE team = ? AND `+isPending, team)
}

// StoredBytes is the size of a team's distinct files.
func (t *Tx) StoredBytes(team int64) int64 {
	return value[int64](t, `SELECT sum(bytes) FROM (SELECT DISTINCT hash, bytes FROM versions WHERE team = ? AND NOT discarded)`, team)
}

// UnpackedBytes is a team's use of its quota: each distinct file as unpacked, or as packed if that is more.
func (t *Tx) UnpackedBytes(team int64) int64 {
	return value[int64](t, `SELECT sum(size) FROM (SELECT max(max(bytes, unpacked_bytes)) AS size FROM versions WHERE team = ? AND NOT discarded GROUP BY hash)`, team)
}

// SetUnpackedBytes records the unpacked size of a file.
func (t *Tx) SetUnpackedBytes(hash string, size int64) {
	t.exec(`UPDATE versions SET unpacked_bytes = ? WHERE hash = ?`, size, hash)
}

// StoredVersion is a version that should have a file, with its team's name.
type StoredVersion struct {
	Team, Hash string
	Number     int
}

// StoredVersions lists every push that has not been discarded.
func (t *Tx) StoredVersions() []StoredVersion {
	return list(t, func(v *StoredVersion) []any { return []any{&v.Team, &v.Hash, &v.Number} },
		`SELECT t.name, v.hash, v.number FROM versions v JOIN teams t ON t.id = v.team WHERE v.bytes > 0 AND NOT v.discarded ORDER BY t.folded, v.number`)
}

// StoredHashes lists every pushed file that has not been discarded.
func (t *Tx) StoredHashes() []string {
	return column[string](t, `SELECT DISTINCT hash FROM versions WHERE bytes > 0 AND NOT discarded`)
}

// HashOwners lists the ids of the teams that have a file stored.
func (t *Tx) HashOwners(hash string) []int64 {
	return column[int64](t, `SELECT DISTINCT team FROM versions WHERE hash = ? AND NOT discarded`, hash)
}

// AddVersion inserts a version. If it has no time, it is pushed now.
func (t *Tx) AddVersion(v Version) {
	t.exec(`INSERT INTO versions (team, number, hash, bytes, unpacked_bytes, format, note, pushed_at, late, status, member) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		v.Team, v.Number, v.Hash, v.Bytes, v.UnpackedBytes, v.Format, v.Note, cmp.Or(v.PushedAt, t.Now()), v.Late, v.Status, v.Member)
}

// SetVersionStatus moves a version on.
func (t *Tx) SetVersionStatus(id int64, status api.VersionStatus) {
	t.exec(`UPDATE versions SET status = ? WHERE id = ?`, status, id)
	t.OnCommit(t.store.VersionChanges.notify)
}

// StartTrial marks a version as on trial in a match.
func (t *Tx) StartTrial(id int64, trial api.MatchID) {
	t.exec(`UPDATE versions SET trial = ? WHERE id = ?`, trial, id)
	t.SetVersionStatus(id, api.VersionOnTrial)
}

// FailVersion marks a version as failed.
func (t *Tx) FailVersion(id int64, log string, serverFault bool) {
	t.exec(`UPDATE versions SET log = ?, server_fault = ? WHERE id = ?`, log, serverFault, id)
	t.SetVersionStatus(id, api.VersionFailed)
}

// DiscardVersion notes that a version no longer has its file.
func (t *Tx) DiscardVersion(id int64) { t.exec(`UPDATE versions SET discarded = 1 WHERE id = ?`, id) }

// RequeueBuilds queues again the versions that were building when the server stopped.
func (t *Tx) RequeueBuilds() {
	t.exec(`UPDATE versions SET status = 'queued' WHERE ` + isPending + ` AND status = 'building'`)
}

// RequeueServerFaults queues again the versions that failed by the server's fault.
func (t *Tx) RequeueServerFaults() {
	t.exec(`UPDATE versions SET status = 'queued', server_fault = 0, log = '', trial = 0 WHERE server_fault AND NOT discarded`)
}

// SeatedBot is a version in a seat, with its team.
type SeatedBot struct {
	Team                             int64
	Number                           int
	Name, DisplayName, House, Hash   string
	Disqualified, Removed, Discarded bool
}

// SeatedBots describes versions, given by id.
func (t *Tx) SeatedBots(seats ...int64) []SeatedBot {
	bots := make([]SeatedBot, len(seats))
	for seat, id := range seats {
		b := &bots[seat]
		t.row(`SELECT t.id, v.number, t.name, t.display_name, t.house, v.hash, t.disqualified, t.removed, v.discarded FROM versions v JOIN teams t ON t.id = v.team WHERE v.id = ?`, id)(
			&b.Team, &b.Number, &b.Name, &b.DisplayName, &b.House, &b.Hash, &b.Disqualified, &b.Removed, &b.Discarded)
	}
	return bots
}
