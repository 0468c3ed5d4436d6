package teams

import (
	"regexp"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio/sheet"
)

// numberSuffix is what freeShortName adds.
var numberSuffix = regexp.MustCompile(`-\d+$`)

// findRenamed returns the ids of the teams that a roster lists under the name that they registered with and no
// longer have, by that name's spelling. The short name still tells of it. Since another team may have taken the
// name, the roster must also list one of the team's members there, and none of that other team's.
func findRenamed(tx *store.Tx, table *sheet.Table) map[string]int64 {
	candidates := map[string][]store.Team{}
	for _, t := range tx.Teams() {
		short, now := foldName(t.Name), foldName(shortName(t.DisplayName))
		if stem := numberSuffix.ReplaceAllString(short, ""); now != short && now != stem {
			candidates[short], candidates[stem] = append(candidates[short], t), append(candidates[stem], t)
		}
	}
	renamed, current := map[string]int64{}, map[string]bool{}
	for _, row := range table.Rows {
		if row.Problem != "" || len(candidates) == 0 {
			continue
		}
		name, person := table.Cell(row, "team"), api.Person{Member: table.Cell(row, "member"), Email: table.Cell(row, "email")}
		isIn := func(t store.Team) bool {
			m, found := findMember(tx.Members(t.ID), person)
			return found && !m.Shared() && SamePerson(m, person)
		}
		display, err := checkName(name, nil)
		if err != nil {
			continue
		}
		if t, found := Lookup(tx, name); found && spelling(t.DisplayName) == spelling(name) && isIn(t) {
			current[spelling(name)] = true
		}
		for _, t := range candidates[foldName(shortName(display))] {
			if isIn(t) {
				renamed[spelling(name)] = t.ID
			}
		}
	}
	for name := range current {
		delete(renamed, name)
	}
	return renamed
}
