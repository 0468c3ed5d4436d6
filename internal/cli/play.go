package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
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
		Use:               "play GAME BOT BOT...",
		Short:             "Play one match",
		Long:              "Play one match. The bots take the seats in order, from seat 0. Give \"human\" in place of a BOT to play\nthat seat yourself, in a browser.\n\n" + bot.BotHelp,
		Example:           examples("play "+g.Name+" mybot.py "+exampleOpponent(g), "play "+g.Name+" human "+exampleOpponent(g), "play "+g.Name+" new=v2/ old=v1/ --seed 7 --replay match.bout"),
		Args:              argCount(1, unlimited),
		ValidArgsFunction: a.completeGameAndBots,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(options.likeServerFlags.check(cmd), options.fromFlags.check(cmd)); err != nil {
				return err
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

func (a *app) play(ctx context.Context, gameName string, botArgs []string, options *playOptions) error {
	g, err := a.findGame(gameName)
	if err != nil {
		return err
	}
	options.seed = seedFlag{options.seed.orRandom(), true}
	err = a.playGame(ctx, g, botArgs, options)
	if is[*engine.PanicError](err) {
		return fmt.Errorf("%w\nto repeat it: %s", err, playLine(g, botArgs, options.repeatWords()))
	}
	return err
}

// repeatWords spells the flags that decide the match.
func (o *playOptions) repeatWords() []string {
	words := o.words()
	if o.likeServer {
		words = append(likeServerWords(o.contest.Server), words...)
	}
	if o.Map != "" {
		words = append(words, "--map", o.Map)
	}
	for _, setting := range o.params {
		words = append(words, "--param", setting)
	}
	if o.from != "" {
		return append(words, "--from", o.from, "--at", strconv.Itoa(o.at))
	}
	return append(words, "--seed", strconv.FormatInt(o.seed.value, 10))
}

func (a *app) playGame(ctx context.Context, g *engine.Game, botArgs []string, options *playOptions) error {
	spec, err := a.matchSpec(ctx, g, len(botArgs), options)
	if err != nil {
		return err
	}
	if err := options.confinement(); err != nil {
		return err
	}
	if spec.Seats, err = a.buildSeats(ctx, spec.Rules, botArgs, &options.matchFlags); err != nil {
		return err
	}
	if options.replay != "" {
		if err := fileio.CheckWritable(options.replay); err != nil {
			return err
		}
		spec.Replays, spec.ReplayPath = runner.KeepAll, options.replay
	}
	switch err := spec.SeatPeople(); {
	case err != nil:
		return err
	case spec.Table != nil:
		return a.playByHand(ctx, spec, options)
	case options.view:
		return a.playInView(ctx, spec, botArgs, options)
	case options.viewFlags != viewFlags{}:
		return usage(errors.New("--listen and --no-open are for the viewer; add --view"))
	}
	_, err = a.playAndReport(ctx, spec, options)
	return err
}

// matchSpec takes the rules, seed and clock from a contest, a replay or the flags.
func (a *app) matchSpec(ctx context.Context, g *engine.Game, seats int, options *playOptions) (spec *runner.Spec, err error) {
	switch {
	case options.likeServer:
		spec, _, err = a.specLikeServer(ctx, g, seats, options.contest, &options.matchFlags)
	case options.from != "":
		spec, err = a.specFromReplay(ctx, g, seats, &options.fromFlags)
	default:
		spec = &runner.Spec{Seed: options.seed.orRandom()}
		if options.Map != "" {
			spec.Map = config.MapName(options.Map)
		}
		if spec.Rules, err = options.resolve(g, seats); err == nil {
			spec.Clock = spec.Rules.Clock()
		}
	}
	if err != nil {
		return nil, err
	}
	spec.Clock, err = options.clock(spec.Clock)
	return spec, err
}

// playAndReport returns a result with an error if the match was played, but not saved or printed.
func (a *app) playAndReport(ctx context.Context, spec *runner.Spec, options *playOptions) (*match.Result, error) {
	var names []string
	for _, seat := range spec.Seats {
		names = append(names, seat.Name)
	}
	echo := newLogEcho(a.Err, names)
	if options.log {
		spec.Echo = echo.write
	}
	spec.OnRestart = func(cause error) {
		echo.flush()
		a.warn("%v, so the match starts again", cause)
	}
	result, err := runner.Play(ctx, spec)
	if echo.flush(); result.Match == nil {
		return nil, fmt.Errorf("the match with seed %d was not finished: %w", spec.Seed, err)
	}
	return result.Match, a.reportWith(err, result.Match, func() {
		a.printResult(result.Match)
		if result.ReplayKept {
			a.printf("\nreplay: %s\n", spec.ReplayPath)
		}
	})
}
