package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/engine"
)

// Tournament is one of a contest's: a sprint, a division's cup or the final.
type Tournament struct {
	Name string `json:"name" bout:"len=0..64"`
	// A team enters if it has one of the tags in Include, if there are any, and none of those in Exclude.
	Include []string `json:"include" bout:"len=0..100"`
	Exclude []string `json:"exclude" bout:"len=0..100"`
	// Deadline is zero for the contest's.
	Deadline Time `json:"deadline"`
	// Stages has at least one: those of [Settings.Finals], if the file gives it none.
	Stages []Stage `json:"stages" bout:"len=0..16"`
}

const emojiJoiner = '\u200d'

// SameName reports whether two names are one tournament's, whatever their case and spacing.
func SameName(a, b string) bool { return strings.EqualFold(cleanName(a), cleanName(b)) }

func cleanName(name string) string { return norm.NFC.String(strings.Join(strings.Fields(name), " ")) }

// Tournament returns nil if there is none of that name.
func (s *Settings) Tournament(name string) *Tournament {
	for i := range s.Tournaments {
		if SameName(s.Tournaments[i].Name, name) {
			return &s.Tournaments[i]
		}
	}
	return nil
}

// Stages lists those of every tournament.
func (s *Settings) Stages() (all []Stage) {
	for _, t := range s.Tournaments {
		all = append(all, t.Stages...)
	}
	return all
}

func (s *Settings) resolveTournaments(g *engine.Game, dir string) error {
	if len(s.Tournaments) == 0 {
		s.Tournaments = []Tournament{{Name: api.DefaultTournament}}
	}
	if len(s.Finals) > 0 && !slices.ContainsFunc(s.Tournaments, func(t Tournament) bool { return len(t.Stages) == 0 }) {
		return wrong("finals", "would never be played, as every [[tournament]] has stages of its own; "+
			"remove it, or add a [[tournament]] with a name and no stages, which plays these")
	}
	if len(s.Finals) == 0 {
		s.Finals = []Stage{{}}
	}
	if err := s.resolveStages(g, dir, "finals", s.Finals); err != nil {
		return err
	}
	for i := range s.Tournaments {
		if err := s.resolveTournament(g, dir, &s.Tournaments[i]); err != nil {
			return under(fmt.Sprintf("tournament[%d]", i), err)
		}
	}
	return s.checkSecretMaps()
}

// checkSecretMaps refuses a map that one tournament would reveal while teams can still prepare for it in another.
func (s *Settings) checkSecretMaps() error {
	deadline := func(t *Tournament) time.Time { return cmp.Or(t.Deadline.Time, s.Deadline.Time) }
	for i := range s.Tournaments {
		for j := range i {
			t, other := &s.Tournaments[i], &s.Tournaments[j]
			if name := s.SharedSecretMap(t, other); name != "" && !deadline(other).Equal(deadline(t)) {
				return wrong(fmt.Sprintf("tournament[%d]", i), "has the secret map %s, as %q has, and the one with the earlier deadline would give it away; "+
					"give one of them [[tournament.stages]] with other maps", name, other.Name)
			}
		}
	}
	return nil
}

// SharedSecretMap returns the name of a secret map that two tournaments both have, or "".
func (s *Settings) SharedSecretMap(a, b *Tournament) string {
	secret := map[string]bool{}
	for _, stage := range a.Stages {
		for _, m := range stage.Pool {
			secret[m.Source] = true
		}
	}
	for _, public := range s.Pool {
		delete(secret, public.Source)
	}
	for _, stage := range b.Stages {
		for _, m := range stage.Pool {
			if secret[m.Source] && isFile(m.Source) { // A shipped map is no secret.
				return m.Name
			}
		}
	}
	return ""
}

func (s *Settings) resolveTournament(g *engine.Game, dir string, t *Tournament) error {
	if err := cmp.Or(cleanTags("include", t.Include), cleanTags("exclude", t.Exclude)); err != nil {
		return err
	}
	both := slices.IndexFunc(t.Exclude, func(tag string) bool { return slices.Contains(t.Include, tag) })
	switch t.Name = cleanName(t.Name); {
	case t.Name == "":
		return wrong("", `needs a name, such as name = "sprint"`)
	case strings.ContainsFunc(t.Name, func(r rune) bool { return !unicode.IsPrint(r) && r != emojiJoiner }):
		return wrong("name", "has a character that cannot be shown; type it again")
	case s.Tournament(t.Name) != t:
		return wrong("name", "is %q, as an earlier tournament's is; give each its own", t.Name)
	case both >= 0:
		return wrong("exclude", "has %q, which include has too; keep it in one of the two", t.Exclude[both])
	case !t.Deadline.IsZero() && !s.Opens.Time.Before(t.Deadline.Time):
		return wrong("deadline", "must be after the contest opens")
	case len(t.Stages) == 0:
		t.Stages = s.Finals
		return nil
	}
	return s.resolveStages(g, dir, "stages", t.Stages)
}

func cleanTags(key string, tags []string) (err error) {
	for i := range tags {
		if tags[i], err = api.CleanTag(tags[i]); err != nil {
			return under(key, err)
		}
	}
	return nil
}

func (s *Settings) resolveStages(g *engine.Game, dir, key string, stages []Stage) error {
	for i := range stages {
		stage := &stages[i]
		if stage.Name == "" {
			if stage.Name = "Final"; i < len(stages)-1 {
				stage.Name = fmt.Sprint("Stage ", i+1)
			}
		}
		if err := s.resolveStage(g, dir, stage); err != nil {
			return under(fmt.Sprintf("%s[%d]", key, i), err)
		}
	}
	return nil
}
