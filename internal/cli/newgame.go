package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/scaffold/newgame"
	"github.com/bout-arena/bout/internal/text/plain"
)

type newGameOptions struct{ language, module, clone string }

type newGameReport struct {
	Dir      string `json:"dir"`
	Game     string `json:"game"`
	Language string `json:"language"`
	Module   string `json:"module,omitempty"`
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
		Short: "Write a game of your own, in Go, Python or TypeScript",
		Long: `Write a small, complete game, for you to change into your own. NAME is one lower-case word, and DIR a new
or empty folder.

In Python or TypeScript, give the folder's path wherever a game's name goes. In Go, the folder is a module,
whose program has all of these commands and plays much faster. It takes bout's source from where this
program did: a release, or else a clone on this machine.`,
		Example: examples("new-game paint paint/ --lang python", "new-game paint paint/ --module example.com/club/paint --clone ~/src/bout"),
		Args:    argCount(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.newGame(args[0], args[1], options) },
	}
	cmd.Flags().StringVar(&options.language, "lang", newgame.Go, "the game's `language`: "+strings.Join(newgame.Languages(), ", "))
	cmd.Flags().StringVar(&options.module, "module", "", "the Go module's `PATH`, whose last part names the program (default example.com/NAME)")
	cmd.Flags().StringVar(&options.clone, "clone", "", "build with the source of bout that is in `DIR`")
	completeFlag(cmd, "lang", cobra.FixedCompletions(newgame.Languages(), cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "module", cobra.NoFileCompletions)
	completeFlag(cmd, "clone", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	return cmd
}

func (a *app) newGame(name, dir string, options newGameOptions) error {
	lang, err := newgame.Language(options.language)
	if err != nil {
		return usage(fmt.Errorf("--lang: %w", err))
	}
	if err := newgame.CheckName(name, lang, a.games.Names()); err != nil {
		return usage(err)
	}
	if dir == "" {
		return usage(errors.New("the folder's name is empty; use . for this one"))
	}
	if lang == newgame.Go {
		return a.newGameModule(name, dir, options)
	}
	if options.module != "" || options.clone != "" {
		return usage(errors.New("--module and --clone are only for a game in Go; leave them out"))
	}
	folder, err := newgame.NewFolder(name, lang)
	if err != nil {
		return err
	}
	if err := folder.Write(dir); err != nil {
		return err
	}
	report := newGameReport{Dir: dir, Game: name, Language: lang, Files: folder.Files(), Next: folder.NextSteps(dir)}
	return a.reportNewGame(report, folder.RulesFile, "")
}

func (a *app) newGameModule(name, dir string, options newGameOptions) (err error) {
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
	report := newGameReport{dir, name, newgame.Go, module.Path, origin.Version, origin.Clone, module.Files(), module.NextSteps(dir)}
	return a.reportNewGame(report, module.GameDir, origin.Describe()+"\n")
}

func (a *app) reportNewGame(report newGameReport, rules, note string) error {
	return a.report(report, func() {
		a.printf("Wrote the game %s into %s. Start with README.md; the rules are in %s.\n", report.Game, plain.Line(report.Dir), rules)
		a.printf("%sTo watch a match:\n\n", plain.Text(note))
		for _, line := range report.Next {
			a.printf("  %s\n", plain.Line(line))
		}
	})
}
