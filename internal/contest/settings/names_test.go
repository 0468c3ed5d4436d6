package settings_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/engine"
)

func TestTheGameAndPresetsAreNamedInAnyCase(t *testing.T) {
	path := filepath.Join(t.TempDir(), settings.FileName)
	const text = "game = 'Dungeon'\npreset = 'Default'\n[[finals]]\npreset = 'SemiFinal'\n[[finals]]\npreset = 'Final'\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, _, err := settings.Load(path, engine.Games{engine.New(dungeon.Def(), house.Bots(), nil)}, "DUNGEON")
	if err != nil {
		t.Fatal(err)
	}
	got := [...]string{s.Game, s.Terms.Preset, s.Finals[0].Terms.Preset, s.Finals[1].Terms.Preset}
	if want := [...]string{"dungeon", "standard", "semifinal", "final"}; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
