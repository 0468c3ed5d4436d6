package store

import "github.com/bout-arena/bout/internal/api"

// DisplayNames lists those that differ from their teams' short names.
func (t *Tx) DisplayNames() api.DisplayNames {
	names := api.DisplayNames{}
	for scan := range t.rows(`SELECT name, display_name FROM teams WHERE display_name != name`) {
		var short, display string
		if scan(&short, &display) {
			names[short] = display
		}
	}
	return names
}

// SetNames replaces both of a team's names.
func (t *Tx) SetNames(team int64, short, display Name) {
	t.exec(`UPDATE teams SET name = ?, folded = ?, display_name = ?, display_folded = ? WHERE id = ?`, short.Text, short.Folded, display.Text, display.Folded, team)
}
