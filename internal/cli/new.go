package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/scaffold/starters"
	"github.com/bout-arena/bout/internal/text/plain"
)

type newReport struct {
	Dir      string   `json:"dir"`
	Language string   `json:"language"`
	Main     string   `json:"main"`
	Files    []string `json:"files"`
	Next     string   `json:"next"`
}

func (a *app) newCommand() *cobra.Command {
	var language string
	cmd := &cobra.Command{
		Use:     "new GAME DIR",
		Short:   "Write a starter bot",
		Long:    "Write a working bot into DIR, with typed views and actions. It needs only its language's own toolchain.\nNo file is ever overwritten.",
		Example: examples("new " + a.games[0].Name + " mybot --lang python"),
		Args:    argCount(2, 2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, begun string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return a.completeGame(cmd, args, begun)
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.newBot(args[0], args[1], language) },
	}
	cmd.Flags().StringVar(&language, "lang", starters.Languages()[0], "the bot's `language`: "+strings.Join(starters.Languages(), ", "))
	completeFlag(cmd, "lang", cobra.FixedCompletions(starters.Languages(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) newBot(name, dir, language string) error {
	g, err := a.findGame(name)
	if err != nil {
		return err
	}
	if dir == "" {
		return usage(errors.New("the folder's name is empty; use . for this one"))
	}
	starter, err := starters.NewIn(g, language, dir)
	if errors.Is(err, starters.ErrLanguage) {
		return usage(err)
	} else if err != nil {
		return err
	}
	if err := starter.Write(dir); err != nil {
		return err
	}
	report := newReport{dir, starter.Language, starter.Main, starter.Files(), starter.Command(dir)}
	return a.report(report, func() {
		a.printf("Wrote a %s bot for %s into %s. Its strategy is in %s.\n", report.Language, g.Name, plain.Text(dir), report.Main)
		a.printf("To watch it play:\n\n  %s\n", plain.Text(report.Next))
	})
}
