package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

type pushOptions struct {
	wait, dryRun bool
	note         string
}

func (a *app) pushCommand() *cobra.Command {
	var options pushOptions
	cmd := &cobra.Command{
		Use:   "push [DIR]",
		Short: "Send a new version of your bot to the contest",
		Long: `Send a new version of your bot: a folder (by default this one), a source file or an archive.
.git, what .gitignore names and links that lead out of the folder are left out; "include" in bout.toml adds
files. A source file is sent alone unless its folder has a bout.toml. The contest builds the version and gives
it a trial match. Only if it passes does it take the place of the one that is playing.`,
		Example: examples("push mybot/ --wait", "push mybot/ --dry-run", "push bot.py --note \"opens faster\""),
		Args:    argCount(0, 1),
	}
	cmd.Flags().BoolVar(&options.wait, "wait", false, "wait for the build and the trial, and fail if the version does")
	cmd.Flags().StringVarP(&options.note, "note", "m", "", "a remark in `TEXT` on this version, for your team alone")
	cmd.Flags().BoolVar(&options.dryRun, "dry-run", false, "list the files that would be sent, and send nothing; it needs no server")
	send := contestCommand(cmd, func(ctx context.Context, c *client.Client, args []string) error {
		return a.push(ctx, c, append(args, ".")[0], options)
	}).RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.dryRun {
			return a.listPush(cmd.Context(), append(args, ".")[0])
		}
		return send(cmd, args)
	}
	return cmd
}

// pushListing is the report of --dry-run.
type pushListing struct {
	Files []bot.File `json:"files"`
	Bytes int64      `json:"bytes"`
}

func (a *app) listPush(ctx context.Context, arg string) error {
	source, err := bot.ResolveInAnyGame(a.games, arg)
	if err == nil {
		source, err = a.preparePush(ctx, source)
	}
	if err != nil {
		return err
	}
	listing := pushListing{Files: source.Files()}
	for _, file := range listing.Files {
		listing.Bytes += file.Size
	}
	return a.report(listing, func() {
		for _, file := range listing.Files {
			a.printf("%s\n", plain.Line(file.Name))
		}
		summary := fmt.Sprintf("%s would be sent, %d bytes before packing", count(len(listing.Files), "file"), listing.Bytes)
		if source.Ignored() != "" {
			summary += "; .gitignore keeps others back"
		}
		a.printNote(summary)
	})
}

// preparePush lists the files to send, and says what the bot will lack.
func (a *app) preparePush(ctx context.Context, source *bot.Source) (*bot.Source, error) {
	source, err := source.ForPush(ctx)
	if err != nil {
		return nil, err
	}
	for _, note := range source.Notes() {
		a.warn("%s", note)
	}
	return source, nil
}

// contestGame returns this binary's copy of a contest's game. Of a folder it returns only the names, which are enough for a push.
func (a *app) contestGame(c *client.Client, info *api.Info) (*engine.Game, error) {
	if info.GameHash != "" {
		g := &engine.Game{Name: info.Game, Version: info.GameVersion}
		for _, name := range info.House {
			g.House = append(g.House, engine.HouseBot{Name: strings.TrimPrefix(name, "house:")})
		}
		return g, nil
	}
	g, err := a.games.Find(info.Game)
	if err != nil {
		return nil, fmt.Errorf("the contest plays %.40q, which this %s does not have; download the contest's own from %s", info.Game, program.Name(), c.Server)
	}
	return g, nil
}

func (a *app) push(ctx context.Context, c *client.Client, arg string, options pushOptions) error {
	who, err := c.TeamIdentity(ctx)
	if err != nil {
		return err
	}
	a.printNews(ctx, c)
	info, err := c.Contest(ctx)
	if err != nil {
		return err
	}
	g, err := a.contestGame(c, &info)
	if err != nil {
		return err
	}
	a.warnOfOtherGame(c, &info)
	source, err := bot.Resolve(g, arg)
	if err == nil {
		source, err = a.preparePush(ctx, source)
	}
	if err != nil {
		return err
	}
	if source.Legacy && g.Legacy.Preset != "" && g.Legacy.Preset != info.Preset {
		a.warn("%s is a legacy bot, written for the preset %q, and may play badly under the contest's %q", source.Name, g.Legacy.Preset, info.Preset)
	}
	// A bot may pass its trial without such a file, and play worse.
	if ignored := source.Ignored(); ignored != "" {
		a.printNote(".gitignore keeps back " + ignored)
	}
	v, err := c.Push(ctx, source, options.note, info.Limits.UploadBytes)
	if err != nil {
		return err
	}
	// A tournament's own deadline may come after the contest's.
	if v.Late && !slices.ContainsFunc(info.Tournaments, func(t api.Tournament) bool { return t.Deadline.After(v.PushedAt) && t.FrozenAt.IsZero() }) {
		a.warn("the entries for the finals have frozen, so version %d is for practice only", v.Version)
	}
	if options.wait {
		a.printNote(fmt.Sprintf("pushed version %d of %s; it is built and tried whether or not you wait", v.Version, cmp.Or(who.DisplayName, who.Team)))
		if v, err = c.WaitVersion(ctx, who.Team, v.Version, a.printNote); err != nil {
			return err
		}
	}
	if v.Status != api.VersionFailed {
		return a.report(v, func() { a.printVersion(c, &v) })
	}
	failed := batch.BotError{Err: fmt.Errorf("version %d failed; your active version, if you have one, plays on", v.Version)}
	err = a.reportWith(failed, v, func() { a.printVersion(c, &v) })
	for _, hint := range source.Hints(v.Log) {
		if !strings.Contains(v.Log, hint) {
			a.printNote("note: " + hint)
		}
	}
	return err
}

func (a *app) printVersion(c *client.Client, v *api.Version) {
	switch {
	case v.Status == api.VersionFailed && v.ServerFault:
		a.printLine("Version %d failed, through the server's fault and not your bot's. Push it again, or tell the organiser.", v.Version)
	case v.Status == api.VersionFailed:
		a.printLine("Version %d failed.", v.Version)
	case !v.Status.Finished():
		a.printLine("Version %d is waiting to be built and tried. Follow it with: %s", v.Version, program.Command("status"))
	case v.Active:
		a.printLine("Version %d is ready, and is your active version.", v.Version)
	default:
		a.printLine("Version %d is ready, but is not active. To have it play: %s %[1]d", v.Version, program.Command("activate"))
	}
	if v.Notice != "" {
		a.printLine("Note: %s.", v.Notice)
	}
	if v.Log != "" {
		a.printf("\n  | %s\n\n", strings.ReplaceAll(plain.Text(strings.TrimRight(v.Log, "\n")), "\n", "\n  | "))
	}
	if v.Trial != 0 && v.Status.Finished() {
		a.printLine("Its trial match: %s, or %s %d", c.MatchPage(v.Trial), program.Command("download"), v.Trial)
	}
}
