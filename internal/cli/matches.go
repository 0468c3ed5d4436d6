package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

// The default lengths of a list of matches, for a person and for a program.
const (
	shownMatches  = 20
	listedMatches = 10_000
)

func addMatchFilters(cmd *cobra.Command, q *api.MatchQuery) {
	cmd.Flags().StringVar(&q.Team, "team", "", "the matches of this `TEAM` (default yours)")
	cmd.Flags().IntVar(&q.Version, "version", 0, "only those of the team's version `N`")
	cmd.Flags().StringVar(&q.Opponent, "opponent", "", "only those with this other `TEAM`")
	cmd.Flags().StringVar((*string)(&q.Outcome), "result", "", "only those with one `RESULT` for the team: won, drew or lost")
	cmd.Flags().StringVar((*string)(&q.Kind), "kind", "", "only those of one `KIND`: ladder, challenge, final or trial")
}

func (a *app) matchesCommand() *cobra.Command {
	var q api.MatchQuery
	var everyone bool
	cmd := &cobra.Command{
		Use:               "matches",
		Short:             "List your team's matches in the contest, newest first",
		Example:           examples("matches", "matches --team night-owls --kind challenge"),
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addMatchFilters(cmd, &q)
	cmd.Flags().BoolVar(&everyone, "all", false, "the matches of every team")
	cmd.Flags().StringVar((*string)(&q.State), "state", "", "those in another `STATE` than done: queued, failed or void")
	cmd.Flags().IntVar(&q.Limit, "limit", 0, fmt.Sprintf("the newest `N`, or with 0 all (default %d, or with --json %d)", shownMatches, listedMatches))
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, _ []string) error {
		if !cmd.Flags().Changed("limit") {
			if q.Limit = shownMatches; a.json {
				q.Limit = listedMatches
			}
		}
		if err := checkLimit(q.Limit); err != nil {
			return err
		}
		if q.Team == "" && !everyone && c.Token != "" {
			who, err := c.Identity(ctx)
			if err != nil {
				return err
			}
			q.Team = who.Team
		}
		matches, more, err := c.Matches(ctx, q)
		if err != nil {
			return err
		}
		err = a.report(matches, func() { a.printMatches(c, matches) })
		if more {
			a.printNote(truncatedNote)
		}
		return err
	})
}

func (a *app) printMatches(c *client.Client, matches []api.Match) {
	if len(matches) == 0 {
		a.printLine("No matches yet.")
		return
	}
	var rows []table.Row
	for _, m := range matches {
		var scores []string
		outcome := m.Problem
		if m.State == api.Done {
			for _, p := range m.Players {
				scores = append(scores, formatScore(p.Score))
			}
			outcome = m.Verdict() + " " + m.Explanation()
		}
		rows = append(rows, table.Row{m.ID, formatTime(m.FinishedAt), plain.Line(string(m.Kind)), formatBots(m.Bots), strings.Join(scores, " : "), plain.Line(outcome)})
	}
	a.printTable(table.Row{"id", "finished", "kind", "bots", "scores", "outcome"}, rows, "finished", "kind", "bots", "scores", "outcome")
	a.printf("\n")
	a.printLine("Watch one at %s, or fetch it with: %s %d", c.MatchPage(matches[0].ID), program.Command("download"), matches[0].ID)
}

func formatBots(bots []api.MatchBot) string {
	var names []string
	for _, b := range bots {
		if !b.House {
			b.Team += " " + formatVersion(b.Version)
		}
		names = append(names, b.Team)
	}
	return plain.Line(strings.Join(names, ", "))
}

func (a *app) challengeCommand() *cobra.Command {
	var wait bool
	cmd := &cobra.Command{
		Use:               "challenge TEAM...",
		Short:             "Play an unrated match in the contest against a team or a house bot",
		Long:              "Play an unrated match between your active version and a team's, or a house bot. Name more if the game has the seats.",
		Example:           examples("challenge night-owls --wait", "challenge "+exampleOpponent(a.games[0])),
		Args:              argCount(1, unlimited),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().BoolVar(&wait, "wait", false, "wait for the result")
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, opponents []string) error {
		if err := c.RequireToken(); err != nil {
			return err
		}
		m, err := c.Challenge(ctx, opponents)
		if err == nil && wait {
			a.printNote(fmt.Sprintf("match %d is queued", m.ID))
			m, err = c.WaitMatch(ctx, m.ID, a.printNote)
		}
		if err != nil {
			return err
		}
		if m.State != api.Done && m.State != api.Queued {
			err = fmt.Errorf("match %d has no result: %s", m.ID, m.Problem)
		}
		return a.reportWith(err, m, func() { a.printChallenge(c, &m) })
	})
}

func (a *app) printChallenge(c *client.Client, m *api.Match) {
	switch m.State {
	case api.Queued:
		a.printLine("Match %d is queued: %s. It will be at %s", m.ID, formatBots(m.Bots), c.MatchPage(m.ID))
	case api.Done:
		a.printResult(&m.Result)
		a.printLine("Watch it at %s, or fetch it with: %s %d", c.MatchPage(m.ID), program.Command("download"), m.ID)
	}
}

type downloadOptions struct {
	api.MatchQuery
	output      string
	all, source bool
}

func (a *app) downloadCommand() *cobra.Command {
	var o downloadOptions
	cmd := &cobra.Command{
		Use:   "download ID",
		Short: "Fetch a match's replay from the contest, or all of a team's",
		Long: `Fetch a match's replay, for ` + program.Command("view") + `. It holds your own bot's logs and drawings, and nobody else's.
With --all, fetch every replay of a team that the folder does not have yet.`,
		Example:           examples("download 1234", "download --all -o replays/", "download --source --version 3"),
		Args:              argCount(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "the file or folder at `PATH` to write, or - for standard output (default ID.bout, or with --all replays/)")
	cmd.Flags().BoolVar(&o.all, "all", false, "fetch all of a team's replays")
	cmd.Flags().BoolVar(&o.source, "source", false, "fetch what your team pushed: its entry for the finals, or with --version another")
	addMatchFilters(cmd, &o.MatchQuery)
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, args []string) error {
		return a.download(ctx, c, args, o)
	})
}

func (a *app) download(ctx context.Context, c *client.Client, args []string, o downloadOptions) (err error) {
	switch several := o.all || o.source || o.MatchQuery != (api.MatchQuery{}); {
	case several == (len(args) == 1), o.all && o.source:
		return usage(errors.New("give one of a match's id, --all or --source\nfor example: " + program.Command("download") + " 1234"))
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
		if o.Team, err = c.OwnTeam(ctx); err != nil {
			return fmt.Errorf("%w; or name a team with --team", err)
		}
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
