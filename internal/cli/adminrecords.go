package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) recordCommands() []*cobra.Command {
	return []*cobra.Command{o.auditCommand(), o.exportCommand(), o.backupCommand(), o.restoreCommand()}
}

func (o *admin) auditCommand() *cobra.Command {
	var limit int
	cmd := o.command("audit", "List what the organiser, the server and members did, newest first", func(ctx context.Context, c *client.Client, _ []string) error {
		if err := checkLimit(limit); err != nil {
			return err
		}
		entries, more, err := c.Audit(ctx, limit)
		if err != nil {
			return err
		}
		if more {
			defer o.printNote(truncatedNote)
		}
		return o.report(entries, func() {
			var rows []table.Row
			for _, e := range entries {
				rows = append(rows, table.Row{
					formatTime(e.At), plain.Line(cmp.Or(e.By, string(e.Actor))), plain.Line(e.Act), plain.Line(e.Subject), plain.Line(cmp.Or(e.Member, e.Detail)),
				})
			}
			o.printTable(table.Row{"time", "by", "act", "subject", "detail"}, rows, "time", "by", "act", "subject", "detail")
		})
	})
	cmd.Flags().IntVar(&limit, "limit", api.DefaultPage, "the newest `N`, or with 0 all")
	return cmd
}

func (o *admin) exportCommand() *cobra.Command {
	var kind, output, site string
	var standings bool
	var replays int
	var which api.StandingsQuery
	cmd := o.command("export", "Write every finished match as JSON Lines, the standings as CSV, or the site as static pages", func(ctx context.Context, c *client.Client, _ []string) error {
		switch {
		case site != "" && (standings || kind != "" || output != "-" || which != api.StandingsQuery{}):
			return usage(errors.New("--site writes the whole site to its DIR, and goes only with --replays"))
		case site != "":
			return o.exportSite(ctx, c, site, replays)
		case replays != api.DefaultSiteReplays:
			return usage(errors.New("--replays is for a copy of the site; add --site DIR"))
		case standings && kind != "":
			return usage(errors.New("--kind chooses matches; leave it out with --standings"))
		case standings:
			return o.exportStandings(ctx, c, which, output)
		case which != (api.StandingsQuery{}):
			return usage(errors.New("--tag, --tournament and --ladder are for the standings; add --standings"))
		}
		return o.save(ctx, c.Export(kind), output)
	})
	cmd.Flags().StringVar(&site, "site", "", "write the public site, with its replays, to a new `DIR`")
	cmd.Flags().IntVar(&replays, "replays", api.DefaultSiteReplays, "with --site, include at most `N` replays")
	cmd.Flags().BoolVar(&standings, "standings", false, "write the finals' ranking, or until there is one the ladder's, with a row for each member")
	cmd.Flags().StringVar(&which.Tournament, "tournament", "", "with --standings, rank by the tournament with this `NAME`")
	cmd.Flags().BoolVar(&which.Ladder, "ladder", false, "with --standings, rank by the ladder even after the finals")
	cmd.Flags().StringVar(&which.Tag, "tag", "", "with --standings, only the teams with a `TAG`, ranked among themselves")
	cmd.Flags().StringVar(&kind, "kind", "", "only those of one `KIND`: ladder, challenge, final or trial")
	cmd.Flags().StringVarP(&output, "output", "o", "-", "the `FILE` to write, or - for standard output")
	return cmd
}

func (o *admin) exportStandings(ctx context.Context, c *client.Client, which api.StandingsQuery, output string) error {
	caveat := c.StandingsCaveat(ctx, which)
	err := o.save(ctx, c.Standings(which), output)
	if err == nil && caveat != "" {
		o.warn("%s", caveat)
	}
	return err
}

func (o *admin) backupCommand() *cobra.Command {
	var output string
	var allReplays bool
	cmd := o.command("backup", "Save the whole contest as a .tar.gz, while it runs", func(ctx context.Context, c *client.Client, _ []string) error {
		if output == "" {
			output = time.Now().Format("backup-20060102-150405.tar.gz")
		}
		var lost client.Losses
		if err := o.save(ctx, c.Backup(allReplays, &lost), output); err != nil || lost.Count == 0 {
			return err
		}
		for _, loss := range lost.First {
			o.printNote(loss)
		}
		return fmt.Errorf("the backup has all that is sound, but lacks %s, which the audit log lists; copy them from an earlier backup into the data folder, or have the teams push the same files again",
			count(lost.Count, "file"))
	})
	cmd.Flags().BoolVar(&allReplays, "all-replays", false, "include every replay, and not only those of the finals")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write, or - for standard output (default backup-DATE-TIME.tar.gz)")
	return cmd
}

func (o *admin) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore BACKUP --data DIR",
		Short:   "Unpack a backup as a new data folder",
		Long:    "Unpack a backup as a new data folder. Teams keep their tokens; the organiser's and the workers' are replaced.",
		Example: examples("admin restore backup.tar.gz --data restored/"),
		Args:    argCount(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if o.dir == "" {
				return usage(errors.New("name the new data folder with --data DIR"))
			}
			file, err := os.Open(args[0])
			if err != nil {
				return fileio.Unreadable(args[0], err)
			}
			defer file.Close()
			losses, err := backup.Restore(file, o.dir)
			if err != nil {
				return err
			}
			for _, loss := range losses {
				o.printNote(loss)
			}
			return o.report(map[string]any{"data": o.dir, "losses": append([]string{}, losses...)}, func() {
				if len(losses) > 0 {
					o.printLine("The backup lacks %s. Copy them from an earlier one, or have the teams push the same files again.", count(len(losses), "file"))
				}
				o.printLine("Restored. Serve it with: %s --data %s", program.Command("serve"), o.dir)
			})
		},
	}
}
