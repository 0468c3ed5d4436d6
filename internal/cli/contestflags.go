package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/program"
)

const (
	serverUsage   = "the contest's `URL` (default $BOUT_SERVER, or the saved login's)"
	truncatedNote = "there are more; raise --limit, or give --limit 0 for all"
)

// contestAction is the work of a command that calls a contest.
type contestAction func(ctx context.Context, c *client.Client, args []string) error

// contestCommand gives a command --server, --token and its action.
func contestCommand(cmd *cobra.Command, act contestAction) *cobra.Command {
	var choice client.Choice
	cmd.Flags().StringVar(&choice.Server, "server", "", serverUsage)
	cmd.Flags().StringVar(&choice.Token, "token", "", "your team's `TOKEN` (default $BOUT_TOKEN, or the saved login's)")
	return withClient(cmd, func() (*client.Client, error) { return connect(choice) }, act)
}

// withClient sets a command's action, which is given a connected client.
func withClient(cmd *cobra.Command, connect func() (*client.Client, error), act contestAction) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := connect()
		if err != nil {
			return err
		}
		return act(cmd.Context(), c, args)
	}
	return cmd
}

func connect(choice client.Choice) (*client.Client, error) {
	c, err := choice.Client()
	if errors.Is(err, client.ErrNoServer) {
		err = usage(err)
	}
	return c, err
}

func parseVersion(text string) (int, error) {
	number, err := strconv.ParseUint(strings.TrimPrefix(text, "v"), 10, 31)
	if err != nil || number == 0 {
		return 0, usage(fmt.Errorf("a version is a number from 1, as %s lists them, not %.40q", program.Command("status"), text))
	}
	return int(number), nil
}

// parseMatchID also takes the address of a match's page.
func parseMatchID(text string) (api.MatchID, error) {
	if _, id, found := strings.Cut(text, "/matches/"); found {
		text = id
	}
	return api.ParseMatchID(text)
}

func checkLimit(limit int) error {
	if limit < 0 {
		return usage(fmt.Errorf("--limit is a number from 1, or 0 for all, not %d", limit))
	}
	return nil
}

// save writes a download to the path of an -o flag.
func (a *app) save(ctx context.Context, file client.File, output string) error {
	if output == "-" {
		return file.Copy(ctx, a.Out)
	}
	saved, err := file.Save(ctx, output)
	if err != nil {
		return err
	}
	return a.report(map[string]string{"file": saved}, func() { a.printLine("%s", saved) })
}
