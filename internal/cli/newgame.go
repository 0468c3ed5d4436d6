package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/scaffold/newgame"
	"github.com/bout-arena/bout/internal/text/plain"
)

type newGameOptions struct{ module, clone string }

type newGameReport struct {
	Dir    string `json:"dir"`
	Game   string `json:"game"`
	Module string `json:"module"`
	// BoutVersion and BoutClone say where the module gets bout from.
	BoutVersion string   `json:"boutVersion,omitempty"`
	BoutClone   string   `json:"boutClone,omitempty"`
	Files       []string `json:"files"`
	Next        []string `json:"next"`
}

func (a *app) newGameCommand() *cobra.Command {
	var options newGameOptions
	cmd := &cobra.Command{
		Use:   "new-game NAME DIR",
		Short: "Write a Go module with a game of your own",
		Long: `Write a Go module with a small, complete game in it, for you to change into your own. Its program has all
of these commands, for that game. NAME is one lower-case word, and DIR a new or empty folder.

The module takes bout's source from where this program did: a release, or else a clone on this machine.`,
		Example: examples("new-game paint paint/", "new-game paint paint/ --module example.com/club/paint --clone ~/src/bout"),
		Args:    argCount(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.newGame(args[0], args[1], options) },
	}
	cmd.Flags().StringVar(&options.module, "module", "", "the module's `PATH`, whose last part names the program (default example.com/NAME)")
	cmd.Flags().StringVar(&options.clone, "clone", "", "build with the source of bout that is in `DIR`")
	completeFlag(cmd, "module", cobra.NoFileCompletions)
	completeFlag(cmd, "clone", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	return cmd
}

func (a *app) newGame(name, dir string, options newGameOptions) (err error) {
	if err := newgame.CheckName(name, a.games.Names()); err != nil {
		return usage(err)
	}
	if dir == "" {
		return usage(errors.New("the folder's name is empty; use . for this one"))
	}
	if options.module != "" {
		if err := newgame.CheckModulePath(options.module); err != nil {
			return usage(fmt.Errorf("--module: %w", err))
		}
	}
	var origin *newgame.Origin
	if options.clone == "" {
		origin = newgame.FindOrigin()
	} else if origin, err = newgame.CloneAt(options.clone); err != nil {
		return usage(fmt.Errorf("--clone: %w", err))
	}
	module, err := newgame.New(name, options.module, origin)
	if err != nil {
		return err
	}
	if err := module.Write(dir); err != nil {
		return err
	}
	report := newGameReport{dir, name, module.Path, origin.Version, origin.Clone, module.Files(), module.NextSteps(dir)}
	return a.report(report, func() {
		a.printf("Wrote the game %s into %s. Start with README.md; the rules are in %s.\n", name, plain.Line(dir), module.GameDir)
		a.printf("%s\nTo watch a match:\n\n", plain.Text(origin.Describe()))
		for _, line := range report.Next {
			a.printf("  %s\n", plain.Line(line))
		}
	})
}
