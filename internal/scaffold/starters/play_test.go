package starters_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestEveryStarterBeatsIdle(t *testing.T) {
	t.Parallel()
	// Changed rules show that a starter reads its numbers, as one with the standard ones would give bad orders.
	changes := map[*engine.Game]string{
		farmGame:      `{"width":20,"height":30,"grassRows":5,"longerLegsMovement":7,"turns":60,"plantRadius":2,"crops":{"duchamFruit":{"price":70}}}`,
		galapagosGame: `{"mapWidth":16,"healthPerBreed":125,"healthPerMove":3}`,
		dungeonGame:   `{"corruptionStartAt":45,"nbRounds":1}`,
		vinylGame:     `{"maxSpeed":45,"shipCapacity":90,"turns":100}`,
	}
	for _, g := range shipped {
		var firstFingerprint sync.Map
		for _, language := range starters.Languages() {
			t.Run(g.Name+"/"+language, func(t *testing.T) {
				t.Parallel()
				starter := enter(t, g, newStarter(t, g, language))
				fresh, decisions := starter.play("standard", changes[g], 1, 0)
				if us := fresh.Players[0]; us.Status != match.OK || us.Rejected > 0 {
					t.Errorf("under changed rules: %+v", us)
				}
				if !slices.ContainsFunc(decisions, func(d match.Decision) bool { return len(d.Draw) > 0 }) {
					t.Error("it never draws")
				}
				for i, preset := range g.Presets {
					result, _ := starter.play(preset, "{}", int64(i+2), (i+1)%2)
					wantWin(t, result, (i+1)%2)
				}
				if reused, _ := starter.play("standard", changes[g], 1, 0); reused.Fingerprint != fresh.Fingerprint {
					t.Error("it plays differently once it has been reused")
				}
				// They are all one strategy, but vinyl's uses trigonometry, whose last bits vary with the language.
				if other, _ := firstFingerprint.LoadOrStore(g, fresh.Fingerprint); other != fresh.Fingerprint && g != vinylGame {
					t.Error("it plays differently from the starter in another language")
				}
			})
		}
	}
}

func TestAGameWithNoBotsOfItsOwnGetsOnesThatPass(t *testing.T) {
	t.Parallel()
	for _, language := range starters.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			result, decisions := enter(t, bareGame, newStarter(t, bareGame, language)).play("standard", "{}", 1, 0)
			acted := slices.ContainsFunc(decisions, func(d match.Decision) bool { return len(d.Action) > 0 })
			if us := result.Players[0]; us.Status != match.OK || us.Rejected > 0 || acted || len(decisions) == 0 {
				t.Errorf("want a bot that passes, got %+v and %+v", us, decisions)
			}
		})
	}
}

func TestPythonSetsKeepTheirOrderUnlessTheUserChooses(t *testing.T) {
	dir := newStarter(t, bareGame, "python")
	writeFile(t, dir, "bot.py", `from protocol import run

class Bot:
    def __init__(self, setup): pass
    def act(self, view, turn): print(*set("abcdefghijklmnopqrstuvwxyz"))

run(Bot)
`)
	orderWith := func(hashSeed string) string {
		t.Setenv("PYTHONHASHSEED", hashSeed)
		_, decisions := enter(t, bareGame, dir).play("standard", "{}", 1, 0)
		return logOf(decisions)
	}
	first, second, chosen := orderWith(""), orderWith(""), orderWith("7")
	if first != second || first == chosen {
		t.Errorf("want one order twice and then another, got:\n%s\n%s\n%s", first, second, chosen)
	}
}

// program returns the Python block of docs/forward-model.md that starts by naming this file.
func program(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "forward-model.md"))
	check(t, err)
	_, rest, found := strings.Cut(string(page), "```python\n# "+name+"\n")
	if !found {
		t.Fatalf("the page has no %s", name)
	}
	text, _, _ := strings.Cut(rest, "```")
	return text
}

func TestTheDocsBotLooksAhead(t *testing.T) {
	t.Parallel()
	dir := newStarter(t, galapagosGame, "python")
	writeFile(t, dir, "bot.py", program(t, "bot.py"))
	result, _ := enter(t, galapagosGame, dir).play("standard", `{"startingCreatures":2}`, 1, 1)
	wantWin(t, result, 1)
}

func TestTheDocsTrainingLoopLearns(t *testing.T) {
	t.Parallel()
	testbot.Need(t, "python3")
	dir := t.TempDir()
	writeFile(t, dir, "train.py", program(t, "train.py"))
	train := exec.CommandContext(t.Context(), "python3", filepath.Join(dir, "train.py"))
	train.Env = append(os.Environ(), "BOUT="+testbot.Argv("")[0])
	output, err := train.CombinedOutput()
	var first, best float64
	_, last, _ := strings.Cut(string(output), "from ")
	if _, scanErr := fmt.Sscanf(last, "%f to %f", &first, &best); err != nil || scanErr != nil || best <= first {
		t.Errorf("want a score that rises, got %v:\n%s", err, output)
	}
}
