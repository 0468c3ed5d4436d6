package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/batch/tournament"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/viewer"
)

func (a *app) ceremonyCommand() *cobra.Command {
	var flags viewFlags
	var title string
	cmd := &cobra.Command{
		Use:   "ceremony DIR",
		Short: "Present a tournament's results to an audience",
		Long: `Present a tournament that has been played, in a browser: round by round, each picked match before its
result, and then the podium and the awards. Space or a presenter's clicker goes on. The folder keeps the
place and the picks in ceremony.json, so the same command carries on.

A contest's ceremony is on its site instead: log in there as the organiser, and open /ceremony/hall.`,
		Example: examples("ceremony cup", `ceremony cup --title "Spring cup"`),
		Args:    argCount(1, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveFilterDirs
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.ceremony(cmd.Context(), args[0], title, flags) },
	}
	flags.add(cmd)
	cmd.Flags().StringVar(&title, "title", "", "the `TEXT` that heads the show (default the folder's name)")
	return cmd
}

func (a *app) ceremony(ctx context.Context, dir, title string, flags viewFlags) error {
	if fileio.IsFile(filepath.Join(dir, auth.AdminTokenFile)) {
		return usage(fmt.Errorf("%s is a contest's folder, whose ceremony is on its site: log in there as the organiser, and open /ceremony/hall", dir))
	}
	show, err := tournament.OpenCeremony(ctx, a.games, dir, title)
	if err != nil {
		return err
	}
	a.warnIfUndrawn(runfolder.GameOf(dir))
	v := viewer.New(a.games)
	v.Projector = true
	folder, err := v.Folder(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	server, err := viewer.Listen(flags.listen, folder.WithCeremony(viewer.Ceremony{Title: show.Title, Load: show.Load, Apply: show.Apply}))
	if err != nil {
		return err
	}
	defer server.Close()
	if server.Public {
		a.warn("anyone who can reach %s can see every result, and move the show", flags.listen)
	}
	if !flags.noOpen {
		viewer.OpenBrowser(server.URL)
	}
	err = a.report(map[string]string{"url": server.URL}, func() {
		a.printf("%[1]s\nPick the matches at %[1]s?programme and rehearse at %[1]s?rehearse\n", server.URL)
	})
	if err != nil {
		return err
	}
	return a.keepServing(ctx, server)
}
