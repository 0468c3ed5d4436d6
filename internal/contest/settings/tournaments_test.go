package settings_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/engine"
)

func loadTournaments(t *testing.T, text string) (*settings.Settings, error) {
	t.Helper()
	g, dir := engine.New(dungeon.Def(), nil, nil), t.TempDir()
	crypt, err := g.Map("crypt")
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string]string{settings.FileName: text, "secret.txt": string(crypt)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, _, err := settings.Load(filepath.Join(dir, settings.FileName), engine.Games{g}, "dungeon")
	return s, err
}

func TestTournamentsTakeTheFinalsUnlessTheyHaveStages(t *testing.T) {
	s, err := loadTournaments(t, `
[[finals]]
preset = "final"
[[tournament]]
name = " Spring   sprint "
include = ["First-Year"]
deadline = 2030-03-01T12:00:00Z
[[tournament.stages]]
format = "swiss"
[[tournament.stages]]
map = "secret.txt"
[[tournament]]
name = "open"
`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, cup := range s.Tournaments {
		for _, stage := range cup.Stages {
			got = append(got, fmt.Sprint(cup.Name, cup.Include, stage.Name, "/", stage.Format, "/", stage.Terms.Preset))
		}
	}
	const want = "Spring sprint[first-year]Stage 1/swiss/standard, Spring sprint[first-year]Final/single-elimination/standard, open[]Final/single-elimination/final"
	if strings.Join(got, ", ") != want || s.Tournament("SPRING sprint") == nil || s.Files["secret.txt"] == nil {
		t.Errorf("got %q, want %q, with its map among the files", got, want)
	}
}

func TestMistakesInATournamentNameTheirLine(t *testing.T) {
	const cup = "[[tournament]]\nname = 'cup'\n"
	for text, want := range map[string]string{
		"[[tournament]]\ninclude = ['a']":                                          ":1: tournament[0] needs a name",
		cup + "[[tournament]]\nname = 'CUP'":                                       ":4: tournament[1].name is \"CUP\", as an earlier",
		cup + "include = ['a']\nexclude = ['A']":                                   ":4: tournament[0].exclude has \"a\"",
		cup + "include = ['novice, school']":                                       ":3: tournament[0].include",
		cup + "deadline = 2030-03-01T12:00:00":                                     "offset",
		cup + "[[tournament.stage]]":                                               "stages",
		cup + "[[tournament.stages]]\nformat = 'swis'":                             ":4: tournament[0].stages[0].format",
		"[[finals]]\n" + cup + "[[tournament.stages]]":                             ":1: finals would never be played",
		"opens = 2030-03-02T12:00:00Z\n" + cup + "deadline = 2030-03-01T12:00:00Z": ":4: tournament[0].deadline must be after",
		"[[finals]]\nmap = 'secret.txt'\n" + cup + "deadline = 2030-03-01T12:00:00Z\n[[tournament]]\nname = 'final'": ":6: tournament[1] has the secret map secret",
	} {
		if _, err := loadTournaments(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q, with:\n%s", err, want, text)
		}
	}
}
