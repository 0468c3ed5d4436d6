package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/program"
)

type downloadOptions struct {
	api.MatchQuery
	output            string
	all, source, game bool
}

func (a *app) downloadCommand() *cobra.Command {
	var o downloadOptions
	cmd := &cobra.Command{
		Use:   "download ID",
		Short: "Fetch a match's replay from the contest, all of a team's, or the game",
		Long: `Fetch a match's replay, for ` + program.Command("view") + `. It holds your own bot's logs and drawings, and nobody else's.
With --all, fetch every replay of a team that the folder does not have yet.
With --game, fetch a game that is a folder, or with --version an earlier one. It is the organiser's code, and runs when you play it.`,
		Example:           examples("download 1234", "download --all -o replays/", "download --source --version 3", "download --game"),
		Args:              argCount(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "the file or folder at `PATH` to write, or - for standard output (default ID.bout, or with --all replays/)")
	cmd.Flags().BoolVar(&o.all, "all", false, "fetch all of a team's replays")
	cmd.Flags().BoolVar(&o.source, "source", false, "fetch what your team pushed: its entry for the finals, or with --version another")
	cmd.Flags().BoolVar(&o.game, "game", false, "fetch the contest's game, if that is a folder, to play it on this machine")
	addMatchFilters(cmd, &o.MatchQuery)
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, args []string) error {
		return a.download(ctx, c, args, o)
	})
}

func (a *app) download(ctx context.Context, c *client.Client, args []string, o downloadOptions) (err error) {
	if o.game {
		if len(args) > 0 || o.all || o.source || o.MatchQuery != (api.MatchQuery{Version: max(o.Version, 0)}) {
			return usage(errors.New("--game takes only -o FOLDER and --version N"))
		}
		return a.downloadGame(ctx, c, o.Version, o.output)
	}
	switch several := o.all || o.source || o.MatchQuery != (api.MatchQuery{}); {
	case several == (len(args) == 1), o.all && o.source:
		return usage(errors.New("give one of a match's id, --all, --source or --game\nfor example: " + program.Command("download") + " 1234"))
	case !several:
		id, err := parseMatchID(args[0])
		if err != nil {
			return err
		}
		return a.save(ctx, c.Replay(id), o.output)
	case o.output == "-" && !o.source:
		return usage(errors.New("several replays need a folder; name one with -o"))
	}
	if o.Team == "" {
		who, err := c.TeamIdentity(ctx)
		// Naming a team is no remedy if the server did not answer.
		if err != nil && (c.Token == "" || who.Role != "") {
			return fmt.Errorf("%w; or name a team with --team", err)
		} else if err != nil {
			return err
		}
		o.Team = who.Team
	}
	if o.source {
		return a.save(ctx, c.Source(o.Team, o.Version), o.output)
	}
	matches, _, err := c.Matches(ctx, o.MatchQuery)
	if err != nil {
		return err
	}
	dir := cmp.Or(o.output, "replays")
	a.printNote(fmt.Sprintf("%s has %s", o.Team, countMatches(len(matches))))
	got, err := c.SaveReplays(ctx, matches, dir)
	if err != nil {
		return err
	}
	return a.report(got, func() {
		a.printLine("Fetched %s into %s; %d were there already, and the server does not have %d.", count(len(got.Files), "replay"), dir, got.Present, got.Pruned)
	})
}
