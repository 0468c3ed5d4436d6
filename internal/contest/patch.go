package contest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/text/plain"
)

// publish notes the ladder's terms, and announces how they differ from those that teams had. Announcements
// are public before the contest opens, so none is made or kept then, and none tells of terms that were never given out.
func (c *Contest) publish(tx *store.Tx, state *store.State, config *settings.Settings, done *reconciled) error {
	values, err := config.Public(c.game)
	if err != nil {
		return err
	}
	was, now := state.Published, store.Published{Values: values, Patches: state.Published.Patches}
	if !config.Opens.IsZero() {
		now.Opens = store.Millis(config.Opens.Time.UnixMilli())
	}
	switch changes := settings.Values(was.Values).Changes(values); {
	case tx.Now() < now.Opens:
		for _, id := range now.Patches {
			tx.DeleteAnnouncement(id)
		}
		done.retracted, now.Patches = len(now.Patches), nil
	case was.Values == nil || tx.Now() < was.Opens || tx.CountTeams() == 0:
	case len(changes) > 0 || done.ratings != ratingsUntouched:
		done.announcement = patchNotes(changes, done.ratings)
		now.Patches = append(now.Patches, tx.AddAnnouncement(done.announcement))
	}
	state.Published = now
	return nil
}

// patchNotes lists as many changes as an announcement can hold.
func patchNotes(changes []api.SettingChange, ratings ratingsFate) string {
	const roomForTheEnd = 100
	var text strings.Builder
	text.WriteString("The rules of play have changed. " + map[ratingsFate]string{
		ratingsUntouched: "The ratings are kept.", ratingsKept: "The ratings are kept.", ratingsAfresh: "The ratings start again.",
		ratingsRestored: "The ratings go back to those that these rules had before.",
	}[ratings])
	for i, change := range changes {
		line := "\n" + plain.Line(change.String())
		if utf8.RuneCountInString(text.String()+line) > api.MaxAnnouncement-roomForTheEnd {
			fmt.Fprintf(&text, "\nand %d more; the site's rules page has all that are in force.", len(changes)-i)
			break
		}
		text.WriteString(line)
	}
	return text.String()
}
