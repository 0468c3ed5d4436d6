package starters

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/match/player"
)

// Checks lists a check for each strategy in the game's starter/.
func Checks(ctx context.Context, g *engine.Game) (checks []conformance.Check) {
	for _, lang := range languages {
		if _, err := fs.Stat(g.Files, lang.strategyFile()); err == nil {
			checks = append(checks, conformance.Check{Name: "starters", Case: lang.Name, Run: func() error { return Check(ctx, g, lang.Name) }})
		}
	}
	return checks
}

// strategyFile is where a game keeps its bot in this language.
func (l *language) strategyFile() string { return path.Join("starter", path.Base(l.Bot)) }

// Check builds the starter in one of Languages, and plays it under every preset against the weakest
// house bot. It finds a strategy that the game's types have left behind: one that does not build, forfeits,
// or sends an action of the wrong shape. Without a usable toolchain the error is a [conformance.ErrSkipped].
func Check(ctx context.Context, g *engine.Game, language string) error {
	err := buildAndPlay(ctx, g, language)
	if _, gameFailed := errors.AsType[*engine.PanicError](err); err == nil || gameFailed {
		return err
	}
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		return fmt.Errorf("%w: %w", conformance.ErrSkipped, missing)
	}
	if unusable := checkToolchain(ctx, language); unusable != nil {
		return fmt.Errorf("%w: %w", conformance.ErrSkipped, unusable)
	}
	return fmt.Errorf("%w\nFix %s, or delete it to have a starter that passes", err, languages[slices.Index(Languages(), language)].strategyFile())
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

func buildAndPlay(ctx context.Context, g *engine.Game, language string) error {
	starter, err := New(g, language)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "starter-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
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
