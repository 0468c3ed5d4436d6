package fleet

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestAWorkerOffersOnlyTheToolchainsThatItsBotsCanUse(t *testing.T) {
	install := func(scripts map[string]string) string {
		dir := t.TempDir()
		for name, script := range scripts {
			if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		return dir
	}
	shown := install(map[string]string{"python3": "echo Python 3.10.1", "node": "echo v16.20.0", "javac": "echo javac 21", "make": "exit 1"})
	t.Setenv("PATH", install(map[string]string{"python3": "echo Python 3.99.0", "cargo": "echo cargo 9.9.9"}))
	policy := &sandbox.Policy{ReadOnly: []string{shown}, Env: map[string]string{"PATH": shown}}
	tools := detectToolchains(t.Context(), policy, slog.New(slog.DiscardHandler))

	for name, want := range map[string]string{"python": "3.10.1", "java": "21", "javascript": "", "make": ""} {
		if got := tools.versions[name]; got != want {
			t.Errorf("%s is listed as %q, want %q", name, got, want)
		}
	}
	if tools.versions["rust"] == "9.9.9" {
		t.Error("a cargo that the sandbox does not show is listed")
	}
	passesOver := func(source *bot.Source) bool {
		_, missing := errors.AsType[*toolchain.MissingError](tools.check(t.Context(), source))
		return missing
	}
	_, systemHasCargo := tools.versions["rust"]
	for program, want := range map[string]bool{"python3": false, "./bot": false, "node": true, "make": true, "cargo": !systemHasCargo} {
		for _, launch := range []game.Launch{{Run: []string{program}}, {Build: [][]string{{"true"}, {program}}, Run: []string{"./bot"}}} {
			if passesOver(&bot.Source{Launch: launch}) != want {
				t.Errorf("a bot with %q is passed over: %t", launch, !want)
			}
		}
	}
	for file, want := range map[string]bool{"bot.py": false, "Bot.js": true} {
		source, err := bot.Resolve(engine.New(toy.Def(), nil, nil), install(map[string]string{file: ""}))
		if err != nil {
			t.Fatal(err)
		}
		if passesOver(source) != want {
			t.Errorf("a bot of just %s is passed over: %t", file, !want)
		}
	}
}
