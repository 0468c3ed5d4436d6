package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) rosterCommands() []*cobra.Command {
	return []*cobra.Command{
		o.importCommand(), o.tagCommand(), o.sourceCommand(),
		o.command("extend TEAM DURATION", "Have a team's entry freeze later than the others', by such as 24h or 2d; 0 undoes it",
			callAndReport(o, func(ctx context.Context, c *client.Client, args []string) (api.Team, error) {
				return c.Extend(ctx, args[0], args[1])
			}, o.printExtension)),
		o.command("awards", "Show who earned each achievement first and most often", callAndReport(o, noArgs((*client.Client).Awards), o.printAwards)),
	}
}

func (o *admin) tagCommand() *cobra.Command {
	var remove bool
	cmd := o.command("tag TEAM TAG...", "Put a team in divisions, or take it out",
		callAndReport(o, func(ctx context.Context, c *client.Client, args []string) (api.Team, error) {
			if remove {
				return c.Tag(ctx, args[0], api.Tagging{Remove: args[1:]})
			}
			return c.Tag(ctx, args[0], api.Tagging{Add: args[1:]})
		}, func(t api.Team) {
			o.printLine("The tags of %s: %s", t.DisplayName, cmp.Or(strings.Join(t.Tags, ", "), "none"))
		}))
	cmd.Args = argCount(2, unlimited)
	cmd.Flags().BoolVar(&remove, "remove", false, "remove the tags")
	return cmd
}

func (o *admin) printExtension(t api.Team) {
	switch {
	case t.ExtensionMs == 0:
		o.printLine("%s has the same deadline as everyone else.", t.DisplayName)
	case t.ExtendedUntil.IsZero():
		o.printLine("The entry of %s freezes %s after the others'.", t.DisplayName, t.Extension())
	case t.ExtendedUntil.After(time.Now()):
		o.printLine("%s has until %s, which is %s after everyone else.", t.DisplayName, formatTime(t.ExtendedUntil), t.Extension())
	default:
		o.printLine("%s had until %s, which is %s after everyone else. That has passed: only its pushes until then count.", t.DisplayName, formatTime(t.ExtendedUntil), t.Extension())
	}
	if t.Entry != 0 {
		o.printLine("Its entry is now version %d.", t.Entry)
	}
}

func (o *admin) sourceCommand() *cobra.Command {
	var output, tournament string
	var all bool
	cmd := o.command("source [TEAM] [VERSION]", "Fetch what a team pushed, or all teams; by default, the entry for the finals",
		func(ctx context.Context, c *client.Client, args []string) (err error) {
			version := 0
			switch {
			case all == (len(args) > 0):
				return usage(errors.New("give either a team or --all\nfor example: " + program.Command("admin source") + " --all -o sources/"))
			case all:
				return o.saveSources(ctx, c, cmp.Or(output, "sources"), tournament)
			case tournament != "" && len(args) == 2:
				return usage(errors.New("give either a version or --tournament"))
			case tournament != "":
				if version, err = c.EntryIn(ctx, tournament, args[0]); err != nil || version == 0 {
					return cmp.Or(err, fmt.Errorf("%q has no entry in the tournament %q", args[0], tournament))
				}
			case len(args) == 2:
				if version, err = parseVersion(args[1]); err != nil {
					return err
				}
			}
			return o.save(ctx, c.Source(args[0], version), output)
		})
	cmd.Flags().StringVar(&tournament, "tournament", "", "fetch only what is entered in the tournament with this `NAME`")
	cmd.Flags().BoolVar(&all, "all", false, "fetch every team's entry, or else its newest push, into a folder")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the file or folder at `PATH` to write, or - for standard output (default TEAM-vN.tar.gz, or with --all sources/)")
	return cmd
}

func (o *admin) saveSources(ctx context.Context, c *client.Client, dir, tournament string) error {
	if dir == "-" {
		return usage(errors.New("--all writes a file for each team; name a folder with -o"))
	}
	got, err := c.SaveSources(ctx, dir, tournament)
	if err != nil {
		return err
	}
	err = o.report(got, func() {
		o.printLine("Fetched %s into %s.", count(len(got.Files), "bot"), dir)
		if len(got.NotEntered) > 0 {
			o.printLine("With no entry, so the newest push was fetched: %s", strings.Join(got.NotEntered, ", "))
		}
		if len(got.NotPushed) > 0 {
			o.printLine("With no push: %s", strings.Join(got.NotPushed, ", "))
		}
	})
	if err != nil || len(got.Missing) == 0 {
		return err
	}
	for _, missing := range got.Missing {
		o.printNote(missing)
	}
	return fmt.Errorf("%s could not be fetched", count(len(got.Missing), "bot"))
}

// shownEarners is how many teams that share an award are named.
const shownEarners = 3

func formatEarners(earners []api.Earner) string {
	var names []string
	for _, e := range earners[:min(len(earners), shownEarners)] {
		names = append(names, plain.Isolate(plain.Line(e.DisplayName)))
	}
	if len(earners) > shownEarners {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(earners)-shownEarners)
	}
	return strings.Join(names, ", ")
}

func (o *admin) printAwards(all api.Awards) {
	if len(all.Awards) == 0 {
		o.printLine("The game has no achievements.")
		return
	}
	var rows []table.Row
	for _, a := range all.Awards {
		row := table.Row{plain.Line(a.Title), a.Teams, "nobody", "", "", "", ""}
		if len(a.First) > 0 && len(a.Most) > 0 {
			row = append(row[:2], formatEarners(a.First), a.First[0].Match, formatTime(a.First[0].At), formatEarners(a.Most), a.Most[0].Times)
		}
		rows = append(rows, row)
	}
	o.printTable(table.Row{"achievement", "teams", "first", "match", "at", "most often", "times"}, rows, "achievement", "first", "at", "most often")
	o.printf("\nThis counts the ladder and the revealed rounds of the finals, without house bots and disqualified teams.\n")
}
