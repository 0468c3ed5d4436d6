package store

import (
	"database/sql"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/api"
)

// Team is a row of teams.
type Team struct {
	ID           int64
	RegisteredAt Millis
	// Name is the short name, for commands and addresses. DisplayName is the one that people read.
	Name, DisplayName string
	// House is the house bot's name, or "" for a real team. Reason is why it is disqualified.
	House, Reason string
	// A team that is Removed is also Disqualified.
	Disqualified, Removed bool
	// Tags are its divisions. Extension is how much later than the contest's its deadline is.
	Tags      []string
	Extension time.Duration
	// Active plays on the ladder, Entry plays in the finals, and Ranked stands on the leaderboard.
	Active, Entry, Ranked VersionRef
}

// Name is one of a team's names, with the form by which it is found.
type Name struct{ Text, Folded string }

// tagsField scans a JSON list.
type tagsField []string

func (f *tagsField) Scan(column any) error {
	var text sql.Null[[]byte]
	if err := text.Scan(column); err != nil {
		return err
	}
	return json.Unmarshal(text.V, f)
}

// VersionRef is a version's id and its number within its team, or zero for none.
type VersionRef struct {
	ID     int64
	Number int
}

const selectTeams = `SELECT id, registered_at, name, display_name, house, reason, disqualified, removed, tags, extension_ms * 1000000,
	active, coalesce((SELECT number FROM versions WHERE id = t.active), 0),
	entry, coalesce((SELECT number FROM versions WHERE id = t.entry), 0),
	ranked, coalesce((SELECT number FROM versions WHERE id = t.ranked), 0) FROM teams t `

func (t *Team) fields() []any {
	return []any{
		&t.ID, &t.RegisteredAt, &t.Name, &t.DisplayName, &t.House, &t.Reason, &t.Disqualified, &t.Removed, (*tagsField)(&t.Tags), &t.Extension,
		&t.Active.ID, &t.Active.Number, &t.Entry.ID, &t.Entry.Number, &t.Ranked.ID, &t.Ranked.Number,
	}
}

// TeamByName finds a team by the folded form of either of its names.
func (t *Tx) TeamByName(folded string) (team Team, found bool) {
	found = t.row(selectTeams+`WHERE folded = ?1 OR display_folded = ?1`, folded)(team.fields()...)
	return team, found
}

// Team finds a team by its id.
func (t *Tx) Team(id int64) (team Team) {
	t.row(selectTeams+`WHERE id = ?`, id)(team.fields()...)
	return team
}

// Teams lists the teams by name, without the house bots and those that were removed.
func (t *Tx) Teams() []Team {
	return list(t, (*Team).fields, selectTeams+`WHERE house = '' AND NOT removed ORDER BY folded`)
}

// LadderTeams lists the teams that are not disqualified, and the house bots of the ladder.
func (t *Tx) LadderTeams() []Team {
	return list(t, (*Team).fields, selectTeams+`WHERE NOT disqualified AND (house = '' OR active != 0)`)
}

// TeamNames lists both names of all teams and house bots.
func (t *Tx) TeamNames() []string {
	return column[string](t, `SELECT name FROM teams WHERE NOT removed UNION SELECT display_name FROM teams WHERE NOT removed`)
}

// CountTeams leaves out the house bots and the teams that were removed.
func (t *Tx) CountTeams() int {
	return value[int](t, `SELECT count(*) FROM teams WHERE house = '' AND NOT removed`)
}

// AddTeam inserts a team.
func (t *Tx) AddTeam(short, display Name) Team {
	return t.Team(value[int64](t, `INSERT INTO teams (name, folded, display_name, display_folded, registered_at) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		short.Text, short.Folded, display.Text, display.Folded, t.Now()))
}

// AddHouseTeam inserts a house bot's team, with its one version.
func (t *Tx) AddHouseTeam(name, folded, house string) {
	id := value[int64](t, `INSERT INTO teams (name, folded, display_name, display_folded, house, registered_at) VALUES (?1, ?2, ?1, ?2, ?3, ?4) RETURNING id`,
		name, folded, house, t.Now())
	t.AddVersion(Version{Team: id, VersionRef: VersionRef{Number: 1}, Status: api.VersionReady})
}

// SetLadderHouse makes these house bots active, and no others.
func (t *Tx) SetLadderHouse(houses []string) {
	t.exec(`UPDATE teams SET active = 0, entry = 0, ranked = 0 WHERE house != ''`)
	for _, house := range houses {
		t.exec(`UPDATE teams SET active = ?1, ranked = ?1 WHERE house = ?2`, t.HouseVersion(house), house)
	}
}

// SetTags replaces a team's tags.
func (t *Tx) SetTags(team int64, tags []string) {
	t.exec(`UPDATE teams SET tags = ? WHERE id = ?`, t.encode(append([]string{}, tags...)), team)
}

// SetExtension says how much later than the contest's a team's deadline is.
func (t *Tx) SetExtension(team int64, extension time.Duration) {
	t.exec(`UPDATE teams SET extension_ms = ? WHERE id = ?`, extension.Milliseconds(), team)
}

// SetDisqualified disqualifies a team, or reinstates it.
func (t *Tx) SetDisqualified(team int64, disqualified bool, reason string) {
	t.exec(`UPDATE teams SET disqualified = ?, reason = ? WHERE id = ?`, disqualified, reason, team)
}

// SetActive has a version play on the ladder, and with asEntry in the finals. No version with a number
// up to floor takes over from it.
func (t *Tx) SetActive(v Version, floor int, asEntry bool) {
	t.exec(`UPDATE teams SET active = ?, active_floor = ? WHERE id = ?`, v.ID, floor, v.Team)
	if asEntry {
		t.exec(`UPDATE teams SET entry = ?, entry_floor = ? WHERE id = ?`, v.ID, floor, v.Team)
	}
}

// Promote is SetActive for a version that has just become ready, unless its number is not above the floor.
func (t *Tx) Promote(v Version, asEntry bool) {
	t.exec(`UPDATE teams SET active = ?1, active_floor = ?2 WHERE id = ?3 AND active_floor < ?2`, v.ID, v.Number, v.Team)
	if asEntry {
		t.exec(`UPDATE teams SET entry = ?1, entry_floor = ?2 WHERE id = ?3 AND entry_floor < ?2`, v.ID, v.Number, v.Team)
	}
}

// UnfreezeEntries makes every team's active version its entry, and no push late.
func (t *Tx) UnfreezeEntries() {
	t.exec(`UPDATE teams SET entry = active, entry_floor = active_floor`)
	t.exec(`UPDATE versions SET late = 0 WHERE late`)
}

// SetRanked says which version stands for a team on the leaderboard.
func (t *Tx) SetRanked(team, version int64) {
	t.exec(`UPDATE teams SET ranked = ? WHERE id = ?`, version, team)
}
