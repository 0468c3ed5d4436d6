package cli

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

// shownVersions is how many of the newest versions are listed, beside the active one and the entry.
const shownVersions = 10

func (a *app) statusCommand() *cobra.Command {
	return contestCommand(&cobra.Command{
		Use:               "status [VERSION]",
		Short:             "Show your team's standing and versions, or one version with its log",
		Example:           examples("status", "status 3"),
		Args:              argCount(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}, func(ctx context.Context, c *client.Client, args []string) error {
		if len(args) == 1 {
			return a.versionStatus(ctx, c, args[0])
		}
		if err := c.RequireToken(); err != nil {
			return err
		}
		status, err := c.Status(ctx)
		if err != nil {
			return err
		}
		a.catchUp(ctx, c)
		return a.report(status, func() { a.printStatus(c, &status) })
	})
}

func (a *app) versionStatus(ctx context.Context, c *client.Client, arg string) error {
	number, err := parseVersion(arg)
	if err != nil {
		return err
	}
	team, err := c.OwnTeam(ctx)
	if err != nil {
		return err
	}
	v, err := c.Version(ctx, team, number)
	if err != nil {
		return err
	}
	a.catchUp(ctx, c)
	return a.report(v, func() { a.printVersion(c, &v) })
}

// catchUp says what has changed in the contest. A status is worth showing even if that cannot be learned.
func (a *app) catchUp(ctx context.Context, c *client.Client) {
	a.printNews(ctx, c)
	if info, err := c.Info(ctx); err == nil {
		a.warnOfOtherGame(c, &info)
	}
}

func (a *app) printStatus(c *client.Client, s *api.Status) {
	a.printLine("%s: %s", cmp.Or(s.DisplayName, s.Name), c.TeamPage(s.Name))
	switch standing := s.Standing; {
	case s.Disqualified:
		a.printLine("The team is disqualified. %s", s.Reason)
	case len(s.Versions) == 0:
		a.printLine("Nothing has been pushed yet. Send your bot with: %s FOLDER --wait", program.Command("push"))
	case standing != nil && standing.Played > 0:
		record := "won %d, drew %d, lost %d"
		if standing.CountsRivals() {
			record = "ahead of a rival %d times, level %d, behind %d"
		}
		a.printLine("Rank %d with version %d, rated %s: "+record+".",
			standing.Rank, standing.Version, formatRating(standing.Rating), standing.Wins, standing.Draws, standing.Losses)
		a.printLine("Teams rank by their proven rating, which is the low end of that: %.0f.", math.Round(standing.Low))
		if standing.Version != standing.Active {
			a.printLine("Version %d takes its place once it has played its placement matches.", standing.Active)
		}
	}
	if len(s.Tags) > 0 {
		a.printLine("Its divisions: %s.", strings.Join(s.Tags, ", "))
	}
	for _, e := range s.NamedEntries() {
		a.printLine("In %s: %s.", e.Tournament, e.Describe())
	}
	switch {
	case !s.FrozenAt.IsZero() && len(s.NamedEntries()) > 0:
	case !s.FrozenAt.IsZero() && s.ExtensionMs > 0:
		a.printLine("Your extension ended at %s. Later pushes are for practice only.", formatTime(s.FrozenAt))
	case !s.FrozenAt.IsZero():
		a.printLine("The entries for the finals froze at %s. Later pushes are for practice only.", formatTime(s.FrozenAt))
	case !s.ExtendedUntil.IsZero():
		a.printLine("You have an extension of %s: your pushes count for the finals until %s.", s.Extension(), formatTime(s.ExtendedUntil))
	case s.ExtensionMs > 0:
		a.printLine("You have an extension: your pushes count for the finals until %s after the others' entries freeze.", s.Extension())
	}
	if s.Notice != "" {
		a.printLine("Note: %s.", s.Notice)
	}
	if len(s.Versions) == 0 {
		return
	}
	a.printf("\n")
	a.printVersions(s.Versions)
	if newest := &s.Versions[0]; newest.Status == api.VersionFailed {
		a.printf("\n")
		a.printVersion(c, newest)
	}
}

func (a *app) printVersions(versions []api.Version) {
	var rows []table.Row
	for i, v := range versions {
		if i >= shownVersions && !v.Active && !v.Entry {
			continue
		}
		var role tagList
		role.add(v.Active, "active")
		role.add(v.Entry, "finals entry")
		role.add(v.Late, "late")
		role.add(v.Discarded, "discarded")
		rating := ""
		if v.Rating != nil {
			rating = formatRating(*v.Rating)
		}
		pushed := formatTime(v.PushedAt)
		if v.PushedBy != "" {
			pushed += " by " + plain.Line(v.PushedBy)
		}
		rows = append(rows, table.Row{v.Version, plain.Line(string(v.Status)), pushed, v.Played, rating, role, plain.Line(v.Note)})
	}
	a.printTable(table.Row{"version", "status", "pushed", "played", "rating", "role", "note"}, rows, "status", "pushed", "role", "note")
}
