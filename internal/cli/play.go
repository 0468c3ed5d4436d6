package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
)

type playOptions struct {
	matchFlags
	fromFlags
	viewFlags
	likeServerFlags
	replay string
	log    bool
	view   bool
}

func (a *app) playCommand() *cobra.Command {
	var options playOptions
	g := a.games[0]
	cmd := &cobra.Command{
		Use:   "play GAME BOT BOT...",
		Short: "Play one match",
		Long:  "Play one match. The bots take the seats in order, from seat 0.\n\n" + bot.BotHelp,
		Example: fmt.Sprintf("  bout play %[1]s mybot.py %[2]s\n  bout play %[1]s new=v2/ old=v1/ --seed 7 --replay match.bout",
			g.Name, exampleOpponent(g)),
		Args:              takes(1, anyNumber),
		ValidArgsFunction: a.completeGameAndBots,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(options.likeServerFlags.check(cmd), options.fromFlags.check(cmd)); err != nil {
				return err
			}
			if !options.view && options.viewFlags != (viewFlags{}) {
				return usage(errors.New("--listen and --no-open are for the viewer; add --view"))
			}
			return a.play(cmd.Context(), args[0], args[1:], &options)
		},
	}
	options.matchFlags.add(a, cmd)
	options.fromFlags.add(cmd)
	options.viewFlags.add(cmd)
	options.likeServerFlags.add(cmd)
	cmd.Flags().BoolVar(&options.view, "view", false, "follow the match in a browser, and keep serving it until Ctrl-C")
	cmd.Flags().BoolVar(&options.log, "log", false, "print the bots' logs as they are written")
	cmd.Flags().StringVar(&options.replay, "replay", "", "save the match to `FILE`, such as match.bout")
	return cmd
}

// plan is a match that is ready to be played, and played again if need be.
type plan struct {
	// config lacks the players and the recorder.
	config match.Config
	bots   []*bot.Bot
	// prefix is nil without --from.
	prefix *replay.Prefix
}

func (a *app) play(ctx context.Context, gameName string, botArgs []string, options *playOptions) error {
	p, err := a.planMatch(ctx, gameName, botArgs, options)
	if err != nil {
		return err
	}
	if options.view {
		return a.playInView(ctx, p, botArgs, options)
	}
	_, err = a.playAndReport(ctx, p, options)
	return err
}

// playAndReport returns a result with an error if the match was played, but not saved or printed.
func (a *app) playAndReport(ctx context.Context, p *plan, options *playOptions) (*match.Result, error) {
	result, err := a.playOnce(ctx, p, options)
	for errors.Is(err, match.ErrSuspended) {
		a.warn("%v, so the match starts again", err)
		result, err = a.playOnce(ctx, p, options)
	}
	if result == nil {
		return nil, fmt.Errorf("the match with seed %d was not finished: %w", p.config.Seed, err)
	}
	// A replay that could not be saved is an error, but does not lose the result.
	return result, errors.Join(err, a.report(result, func() {
		a.printResult(result)
		if options.replay != "" && err == nil {
			a.printf("\nreplay: %s\n", options.replay)
		}
	}))
}

func (a *app) planMatch(ctx context.Context, gameName string, botArgs []string, options *playOptions) (*plan, error) {
	g, err := a.findGame(gameName)
	if err != nil {
		return nil, err
	}
	p := new(plan)
	switch {
	case options.likeServer:
		if p.config, err = a.configLikeServer(ctx, g, len(botArgs), &options.likeServerFlags, &options.matchFlags); err != nil {
			return nil, err
		}
	case options.from == "":
		if p.config.Rules, err = options.resolve(g, len(botArgs)); err != nil {
			return nil, err
		}
		p.config.Seed, p.config.Clock = options.seed.orRandom(), p.config.Rules.Clock()
	default:
		if p.prefix, err = a.readPrefix(ctx, &options.fromFlags, g, len(botArgs)); err != nil {
			return nil, err
		}
		p.config = match.Config{Rules: p.prefix.Rules, Seed: p.prefix.Setup.Seed, Clock: p.prefix.Setup.Clock.Clock()}
	}
	if p.config.Clock, err = options.clock(p.config.Clock); err != nil {
		return nil, err
	}
	if err := options.confinement(a); err != nil {
		return nil, err
	}
	if p.bots, err = a.prepareBots(ctx, p.config.Rules, botArgs, options.policy); err != nil {
		return nil, err
	}
	for _, b := range p.bots {
		p.config.Names = append(p.config.Names, b.Name)
	}
	if options.replay != "" {
		err = fileio.CheckWritable(options.replay)
	}
	return p, err
}

// playOnce returns a result with an error if only the replay failed.
func (a *app) playOnce(ctx context.Context, p *plan, options *playOptions) (*match.Result, error) {
	config := p.config
	for _, b := range p.bots {
		player := b.Player(nil)
		if p.prefix != nil {
			player = p.prefix.Then(player)
		}
		config.Players = append(config.Players, player)
	}
	if options.log {
		echo := newLogEcho(a.Err, config.Names)
		defer echo.flush()
		config.Echo = echo.write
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
