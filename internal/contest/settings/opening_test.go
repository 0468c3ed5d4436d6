package settings_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestAContestOpensBeforeItsDeadline(t *testing.T) {
	path := filepath.Join(t.TempDir(), settings.FileName)
	for opens, want := range map[string]string{"2030-03-01T12:00:00-06:00": "must be before the deadline", "2030-02-01T12:00:00": "its offset from UTC"} {
		if err := os.WriteFile(path, []byte("deadline = 2030-03-01T18:00:00Z\nopens = "+opens+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, _, err := settings.Load(path, engine.Games{engine.New(toy.Def(), toy.House(), nil)}, "toy"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("opens = %s gave %v, want %q", opens, err, want)
		}
	}
}
