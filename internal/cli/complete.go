package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/match/replay"
)

// completeGame completes a command's first argument.
func (a *app) completeGame(_ *cobra.Command, args []string, begun string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	if referee.IsPath(begun) {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return a.games.Names(), cobra.ShellCompDirectiveNoFileComp
}

// completeGameAndBots offers house bots once their prefix is begun, and files otherwise.
func (a *app) completeGameAndBots(cmd *cobra.Command, args []string, begun string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return a.completeGame(cmd, args, begun)
	}
	return a.completeFromGame(cobra.ShellCompDirectiveDefault, func(g *engine.Game) (bots []string) {
		for _, bot := range g.House {
			if begun != "" {
				bots = append(bots, cobra.CompletionWithDesc("house:"+bot.Name, bot.Summary))
			}
		}
		return bots
	})(cmd, args, begun)
}

// completeFromGame offers names that depend on the game in the first argument.
func (a *app) completeFromGame(directive cobra.ShellCompDirective, names func(*engine.Game) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, begun string) (offers []string, _ cobra.ShellCompDirective) {
		if len(args) == 0 {
			return nil, directive
		}
		g, err := a.games.Find(args[0])
		if referee.IsPath(args[0]) {
			g, err = a.openGame(args[0], referee.Options{})
		}
		if err == nil {
			for _, name := range names(g) {
				if strings.HasPrefix(name, begun) {
					offers = append(offers, name)
				}
			}
		}
		return offers, directive
	}
}

func (a *app) completeRuleFlags(cmd *cobra.Command) {
	const noFiles = cobra.ShellCompDirectiveNoFileComp
	completeFlag(cmd, "preset", a.completeFromGame(noFiles, func(g *engine.Game) []string { return g.Presets }))
	completeFlag(cmd, "map", a.completeFromGame(cobra.ShellCompDirectiveDefault, (*engine.Game).Maps))
	completeFlag(cmd, "set", a.completeFromGame(noFiles|cobra.ShellCompDirectiveNoSpace, func(g *engine.Game) (keys []string) {
		model, err := g.Schema()
		if err != nil || model.Rules.Def == nil {
			return nil
		}
		for _, rule := range model.Rules.Def.Fields {
			keys = append(keys, cobra.CompletionWithDesc(rule.Key+"=", rule.Doc))
		}
		return keys
	}))
}

// completeFlag panics if the flag does not exist, which is a bug.
func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err)
	}
}

var completeReplay = cobra.FixedCompletions([]string{strings.TrimPrefix(replay.Extension, ".")}, cobra.ShellCompDirectiveFilterFileExt)
