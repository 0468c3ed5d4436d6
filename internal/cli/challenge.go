package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/program"
)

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
		a.printResult(m.DisplayResult())
		a.printLine("Watch it at %s, or fetch it with: %s %d", c.MatchPage(m.ID), program.Command("download"), m.ID)
	}
}
