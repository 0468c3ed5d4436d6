package cli

import (
	"context"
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
	cmd.Flags().StringVar(&q.Tournament, "tournament", "", "only the finals matches of the tournament with this `NAME`")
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
			outcome = m.DisplayResult().Verdict() + " " + m.DisplayResult().Explanation()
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
		name := plain.Line(b.Label())
		if !b.House {
			name += " " + formatVersion(b.Version)
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}
