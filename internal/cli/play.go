package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/atomicfile"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/replay"
)

const botHelp = `A BOT is one of:
  house:NAME         a built-in bot; "bout games" lists them
  bot.py, bot.js     a script, or any executable file
  mybot/             a folder with a bout.toml, or an entry from the game's original contest
  "python3 bot.py"   a command
  legacy:BOT         any of these that speaks the original contest's protocol
  NAME=BOT           any of these, under a name of your choice`

type playOptions struct {
	matchFlags
	replay string
}

func (a *app) playCommand() *cobra.Command {
	var options playOptions
	g := a.games[0]
	cmd := &cobra.Command{
		Use:   "play GAME BOT BOT...",
		Short: "Play one match",
		Long:  "Play one match. The bots take the seats in order, from seat 0.\n\n" + botHelp,
		Example: fmt.Sprintf("  bout play %[1]s mybot.py %[2]s\n  bout play %[1]s new=v2/ old=v1/ --seed 7 --replay match.bout",
			g.Name, exampleOpponent(g)),
		Args:              takes(1, anyNumber),
		ValidArgsFunction: a.completeGameAndBots,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.play(cmd.Context(), args[0], args[1:], &options)
		},
	}
	options.add(a, cmd)
	cmd.Flags().StringVar(&options.replay, "replay", "", "save the match to `FILE`, such as match.bout")
	return cmd
}

func (a *app) play(ctx context.Context, gameName string, botArgs []string, options *playOptions) error {
	g, err := a.findGame(gameName)
	if err != nil {
		return err
	}
	config := match.Config{Seed: options.seed.orRandom()}
	if config.Rules, err = options.resolve(g, len(botArgs)); err != nil {
		return err
	}
	if config.Clock, err = options.clock(config.Rules.Clock()); err != nil {
		return err
	}
	bots, err := a.prepareBots(ctx, config.Rules, botArgs)
	if err != nil {
		return err
	}
	if options.replay != "" {
		if err := atomicfile.Check(options.replay); err != nil {
			return err
		}
	}
	result, err := playOnce(ctx, config, bots, options)
	for errors.Is(err, match.ErrSuspended) {
		a.warn("%v, so the match starts again", err)
		result, err = playOnce(ctx, config, bots, options)
	}
	if result == nil {
		return fmt.Errorf("the match with seed %d was not finished: %w", config.Seed, err)
	}
	// A replay that could not be saved is an error, but does not lose the result.
	return errors.Join(err, a.report(result, func() {
		a.printResult(result)
		if options.replay != "" && err == nil {
			a.printf("\nreplay: %s\n", options.replay)
		}
	}))
}

// prepareBots resolves all the arguments before it builds any, so that a typing mistake is quick to find.
func (a *app) prepareBots(ctx context.Context, rules *engine.Rules, args []string) ([]*bot.Bot, error) {
	sources, err := bot.ResolveAll(rules.Game, args)
	if err != nil {
		return nil, err
	}
	bots := make([]*bot.Bot, len(sources))
	for i, source := range sources {
		if bots[i], err = source.Build(ctx, a.Err); err != nil {
			return nil, err
		}
		a.warnOfPreset(source, rules)
	}
	return bots, nil
}

func (a *app) warnOfPreset(source *bot.Source, rules *engine.Rules) {
	if legacy := rules.Game.Legacy; source.Legacy && legacy.Preset != "" && legacy.Preset != rules.Preset {
		a.warn("%s is a legacy bot, written for the preset %q, and may play badly under %q; add --preset %[2]s",
			source.Name, legacy.Preset, rules.Preset)
	}
}

// playOnce returns a result with an error if only the replay failed.
func playOnce(ctx context.Context, config match.Config, bots []*bot.Bot, options *playOptions) (*match.Result, error) {
	for _, b := range bots {
		config.Names, config.Players = append(config.Names, b.Name), append(config.Players, b.Player(nil))
	}
	if options.replay == "" {
		return match.Run(ctx, config)
	}
	recorder, err := replay.NewRecorder()
	if err != nil {
		return nil, err
	}
	defer recorder.Close()
	config.Watchers = append(config.Watchers, recorder.Watch)
	result, err := match.Run(ctx, config)
	if err != nil {
		return nil, err
	}
	return result, recorder.Save(options.replay, result)
}
