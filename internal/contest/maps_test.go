package contest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/testutil/toy"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// withMaps gives the game maps, each of which is a number of turns, and writes some in a folder.
func (f *fixture) withMaps(dir string, turns map[string]int) {
	def := toy.Def()
	def.Map = func(rules *toy.Rules, text string) error { return json.Unmarshal([]byte(text), &rules.Turns) }
	f.games = engine.Games{engine.New(def, toy.House(), nil)}
	f.ok(os.MkdirAll(dir, 0o700))
	for name, n := range turns {
		f.ok(os.WriteFile(filepath.Join(dir, name+".txt"), fmt.Append(nil, n), 0o600))
	}
}

func mapsPlayed(matches []api.Match) string {
	var all []string
	for _, m := range matches {
		all = append(all, fmt.Sprint(m.Round, m.Map, m.Steps))
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), " ")
}

func TestARoundsMapsAreSecretUntilItIsRevealed(t *testing.T) {
	f := start(t, "")
	f.withMaps(filepath.Join(f.dir, "open"), map[string]int{"field": 4, "meadow": 6})
	f.withMaps(filepath.Join(f.dir, "secret"), map[string]int{"alcove": 11, "bastion": 12})
	const finals = "\n[ladder]\nmatches = 60\n[[finals]]\nmaps = ['secret/*.txt']"
	f.restart("maps = ['open/*.txt']" + finals)
	f.field(4)
	f.rest()
	equal(t, "the ladder's maps", mapsPlayed(f.matches(anonymous, api.MatchQuery{Kind: api.LadderMatch})), "0field4 0meadow6")
	epoch := f.Info().Epoch
	f.restart("maps = ['open/meadow.txt', 'open/field.txt']" + finals)
	equal(t, "the epoch, with the maps in another order", f.Info().Epoch, epoch)

	f.pause(api.FinalsActivity, true)
	f.ok(f.Finals.Start(bg, f.admin, "", api.FinalsStart{Now: true}))
	f.withMaps(filepath.Join(f.dir, "secret"), map[string]int{"bastion": 99})
	f.restart("maps = ['open/*.txt']" + finals)
	f.pause(api.FinalsActivity, false)
	f.awaitFinals()
	for _, want := range []string{"", "1alcove11", "1alcove11 2bastion12"} {
		matches := f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})
		equal(t, "the finals' maps", mapsPlayed(matches), want)
		seen := bytes.NewBuffer(must(json.Marshal([]any{f.Info(), f.publicFinals(), matches, must(f.Profiles.Get(bg, anonymous, "ann"))})))
		for _, m := range matches {
			reader := must(replay.NewReader("", bytes.NewReader(content(f.Matches.Replay(bg, anonymous, m.ID)))))
			equal(t, "the replay's map", reader.Header.Map, m.Map)
			f.ok(reader.ExportJSONL(seen))
		}
		public := seen.String()
		equal(t, "the second map's rules are public", strings.Contains(public, `"turns":12`), strings.Contains(want, "bastion"))
		for _, name := range []string{"alcove", "bastion", "secret"} {
			equal(t, name+" is public", strings.Contains(public, name), strings.Contains(want, name))
		}
		_, _ = f.Finals.Reveal(bg, f.admin, "", false) // The last has nothing left to reveal.
	}
}

func TestStagesThatNameTheSameMapsShareThemOut(t *testing.T) {
	f := start(t, "")
	f.withMaps(filepath.Join(f.dir, "secret"), map[string]int{"alcove": 11, "bastion": 12})
	const stages = "[[finals]]\nformat = 'round-robin'\nmaps = ['secret/*.txt']\n[[finals]]\nentrants = 2\nmaps = ['secret/*.txt']"
	f.restart(stages)
	f.field(2)
	f.playFinals()
	for _, want := range []string{"1alcove11", "1alcove11 1bastion12"} {
		must(f.Finals.Reveal(bg, f.admin, "", false))
		equal(t, "the public maps", mapsPlayed(f.matches(anonymous, api.MatchQuery{Kind: api.FinalMatch})), want)
	}
}

func TestMapsStaySecretWhileAnotherTournamentWithThemIsOpen(t *testing.T) {
	f := start(t, "")
	f.withMaps(filepath.Join(f.dir, "secret"), map[string]int{"alcove": 11})
	f.restart("[[finals]]\nmaps = ['secret/*.txt']\n[[tournament]]\nname = 'sprint'\n[[tournament]]\nname = 'final'\n" +
		"[[tournament]]\nname = 'plain'\n[[tournament.stages]]")
	f.field(2)
	f.playCup("sprint")
	f.refused(errOf(f.Finals.Reveal(bg, f.admin, "sprint", false)), api.ErrConflict, `"final", whose entries are still open`)
	f.refused(errOf(f.Ceremonies.Apply(bg, f.admin, "sprint", ceremony.Command{By: 1})), api.ErrConflict, `"final"`)
	f.ok(f.Finals.Freeze(bg, f.admin, "final"))
	equal(t, "all is revealed", must(f.Finals.Reveal(bg, f.admin, "sprint", true)).All, true)
}

func TestAPoolIsFoundAgainInABackup(t *testing.T) {
	f, elsewhere := start(t, ""), t.TempDir()
	f.withMaps(filepath.Join(f.dir, "near"), map[string]int{"a": 2, "b": 3})
	f.withMaps(elsewhere, map[string]int{"c": 4, "d": 5})
	f.restart(fmt.Sprintf("maps = ['near/*.txt', %q]", filepath.Join(elsewhere, "?.txt")))
	restored := t.TempDir()
	for name, data := range f.Settings().Files {
		f.ok(os.MkdirAll(filepath.Dir(filepath.Join(restored, name)), 0o700))
		f.ok(os.WriteFile(filepath.Join(restored, name), data, 0o600))
	}
	f.ok(os.RemoveAll(elsewhere))
	s, _, err := settings.Load(filepath.Join(restored, settings.FileName), f.games, "toy")
	f.ok(err)
	equal(t, "the maps", fmt.Sprint(s.Pool.Names()), "[a b c d]")
	equal(t, "their rules", string(s.AllRules()), string(f.Settings().AllRules()))
}
