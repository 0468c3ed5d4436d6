package gametest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

// Starters writes the game's starter in each language as `bout new` would, builds it, and plays it
// under every preset against the weakest house bot. It finds a file in starter/ that the game's types
// have left behind: one that does not build, forfeits, or sends an action of the wrong shape.
//
// A language whose toolchain is missing, broken or too old is skipped, and with -short they all are.
// It sets an environment variable, so its test cannot be parallel.
func Starters[R, V, A any](t *testing.T, def game.Def[R, V, A], house game.House[R, V, A]) {
	t.Helper()
	if testing.Short() {
		t.Skip("building the starters takes some seconds")
	}
	t.Setenv("BOUT_CACHE", t.TempDir())
	g := engine.New(def, house, nil)
	for _, language := range starters.Languages() {
		t.Run(language, func(t *testing.T) {
			err := checkStarter(t.Context(), g, language, t.TempDir())
			if err == nil {
				return
			}
			if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
				t.Skip(missing)
			}
			if unusable := checkToolchain(t.Context(), language); unusable != nil {
				t.Skip(unusable)
			}
			t.Fatalf("%v\nFix the language's file in starter/, or delete it to have a starter that passes.", err)
		})
	}
}

// checkToolchain fails if a language's toolchain is installed, but does not run or is too old for a starter.
func checkToolchain(ctx context.Context, language string) error {
	for _, tool := range toolchain.Tools {
		if tool.Name != language {
			continue
		}
		if path, err := toolchain.Find(ctx, tool.Programs[0]); err == nil {
			if version, err := tool.Version(ctx, path); err != nil || tool.TooOld(version) {
				return fmt.Errorf("%s is too old or does not run; install %s", path, tool.Install())
			}
		}
	}
	return nil
}

func checkStarter(ctx context.Context, g *engine.Game, language, dir string) error {
	starter, err := starters.New(g, language)
	if err != nil {
		return err
	}
	if err := starter.Write(dir); err != nil {
		return err
	}
	source, err := bot.Resolve(g, dir)
	if err != nil {
		return err
	}
	built, err := source.Build(ctx, io.Discard)
	if err != nil {
		return err
	}
	pool := bot.NewPool(g.MinSeats)
	defer pool.Close(false)
	for _, preset := range g.Presets {
		if err := playStarter(ctx, g, preset, func() match.Player { return built.Player(pool) }); err != nil {
			return fmt.Errorf("preset %s: %w", preset, err)
		}
	}
	return nil
}

func playStarter(ctx context.Context, g *engine.Game, preset string, starter func() match.Player) error {
	rules, err := g.Rules(preset)
	if err != nil {
		return err
	}
	// A busy machine must not run the clock out.
	config := match.Config{Rules: rules, Seed: 1, Clock: game.Clock{Startup: time.Minute, Step: time.Minute}}
	for seat := range g.MinSeats {
		config.Names = append(config.Names, fmt.Sprint("seat", seat))
		if seat == 0 || len(g.House) == 0 {
			config.Players = append(config.Players, starter())
		} else {
			config.Players = append(config.Players, player.House(g.House[0].Name))
		}
	}
	result, err := match.Run(ctx, config)
	if err != nil {
		return err
	}
	for _, p := range result.Players {
		if p.Status != match.OK {
			return fmt.Errorf("%s forfeited: %s\n%s", p.Name, p.Reason, p.LogTail)
		}
		for _, common := range p.CommonErrors {
			if strings.HasPrefix(common.Error, "the whole action was ignored") {
				return fmt.Errorf("%s: %s", p.Name, common.Error)
			}
		}
	}
	return nil
}
