package finals

import (
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

// TeamRemoved is [Service.TeamsChanged] for a team that has lost its short name, by which tournaments go.
// Its results must have the new one already.
func (s *Service) TeamRemoved(tx *store.Tx, old string, t store.Team) {
	for _, id := range tx.TeamMatchIDs(t.ID) {
		if m := tx.Match(id); m != nil && m.Slot != "" {
			tx.SetSlot(id, tournament.RenameInID(m.Slot, old, t.Name))
		}
	}
	state := tx.ReadState()
	for _, f := range state.Tournaments {
		rename(f, old, t.Name)
	}
	tx.SaveState(state)
	s.forgetStages()
	tx.OnRollback(s.forgetStages)
	s.TeamsChanged(tx)
}

func rename(f *store.Finals, old, name string) {
	fields := [][]store.Finalist{f.Seeding}
	for _, stage := range f.Stages {
		fields = append(fields, stage.Field)
	}
	for _, field := range fields {
		for i := range field {
			if field[i].Team == old {
				field[i].Team = name
			}
		}
	}
	if i := slices.Index(f.Disqualified, old); i >= 0 {
		f.Disqualified[i] = name
	}
	if slices.Contains(strings.FieldsFunc(f.Reason, func(r rune) bool { return strings.ContainsRune(" ,;:", r) }), old) {
		f.Reason = "it waited for a team that has since been removed; resume it"
	}
	picks := map[string]bool{}
	for key, picked := range f.Ceremony.Picks {
		stage, id, _ := strings.Cut(key, "/")
		picks[stage+"/"+tournament.RenameInID(id, old, name)] = picked
	}
	if len(picks) > 0 {
		f.Ceremony.Picks = picks
	}
}
