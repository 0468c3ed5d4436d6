package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
)

type gameListing struct {
	Name      string            `json:"name"`
	Summary   string            `json:"summary"`
	Version   int               `json:"version"`
	MinSeats  int               `json:"minSeats"`
	MaxSeats  int               `json:"maxSeats"`
	Presets   []string          `json:"presets"`
	HouseBots []engine.HouseBot `json:"houseBots"`
	Maps      []string          `json:"maps"`
	Legacy    bool              `json:"legacy"`
}

func (a *app) gamesCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "games [GAME]",
		Short:             "List the games, with their presets and house bots",
		Example:           examples("games", "games ./paint"),
		Args:              argCount(0, 1),
		ValidArgsFunction: a.completeGame,
		RunE: func(_ *cobra.Command, args []string) error {
			games, which := a.games, "GAME"
			if len(args) > 0 {
				g, err := a.findGame(args[0])
				if err != nil {
					return err
				}
				games, which = engine.Games{g}, g.Arg()
			}
			var list []gameListing
			for _, g := range games {
				list = append(list, gameListing{g.Name, g.Summary, g.Version, g.MinSeats, g.MaxSeats, g.Presets, g.House, g.Maps(), g.Legacy != nil})
			}
			return a.report(list, func() {
				a.printGames(games)
				a.printf("For a game's rulebook: %s %s\n", program.Command("rules"), which)
			})
		},
	}
}

func (a *app) printGames(games engine.Games) {
	for _, g := range games {
		a.printLine("%s: %s", g.Name, g.Summary)
		a.printf("  %-16s%s\n", "players", g.Seats())
		a.printLine("  %-16s%s", "presets", strings.Join(g.Presets, ", "))
		if maps := g.Maps(); len(maps) > 0 {
			a.printLine("  %-16s%s", "maps", strings.Join(maps, ", "))
		}
		for _, bot := range g.House {
			a.printLine("  %-15s %s", "house:"+bot.Name, bot.Summary)
		}
		a.printf("\n")
	}
}

func (a *app) rulesCommand() *cobra.Command {
	var flags ruleFlags
	var asSchema bool
	cmd := &cobra.Command{
		Use:               "rules GAME",
		Short:             "Print a game's rulebook, or with --json the constants in force",
		Example:           examples("rules "+a.games[0].Name, "rules "+a.games[0].Name+" --json > rules.json"),
		Args:              argCount(1, 1),
		ValidArgsFunction: a.completeGame,
		RunE:              func(_ *cobra.Command, args []string) error { return a.rules(args[0], &flags, asSchema) },
	}
	cmd.Flags().BoolVar(&asSchema, "schema", false, "print the JSON Schemas of the rules, the view, the action and the events")
	flags.add(a, cmd)
	return cmd
}

func (a *app) rules(name string, flags *ruleFlags, asSchema bool) error {
	g, err := a.findGame(name)
	if err != nil {
		return err
	}
	rules, err := flags.resolve(g, g.MinSeats)
	if err != nil {
		return err
	}
	if asSchema {
		return a.printSchemas(g)
	}
	if !a.json {
		rulebook, err := g.Rulebook()
		a.printf("%s", rulebook)
		return err
	}
	data, err := rules.JSON()
	if err != nil {
		return err
	}
	// Indented, it is a file to edit and pass to --rules.
	var indented bytes.Buffer
	if err := json.Indent(&indented, data, "", "  "); err != nil {
		return err
	}
	a.printf("%s\n", indented.Bytes())
	return nil
}

func (a *app) printSchemas(g *engine.Game) error {
	model, err := g.Schema()
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(a.Out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(model.JSON())
}

// findGame returns the game that an argument names or is the folder of, if it is fit to play.
func (a *app) findGame(name string) (*engine.Game, error) {
	if namesFolder(name) {
		g, err := a.openFolder(name, referee.Shared)
		if err != nil {
			return nil, err
		}
		return g, g.Check()
	}
	g, err := a.games.Find(name)
	if err == nil {
		return g, g.CheckPresets()
	}
	if fileio.IsFile(filepath.Join(name, referee.Manifest)) {
		err = fmt.Errorf("%w\nfor the game in that folder, write ./%s", err, name)
	} else if filepath.Base(name) == referee.Manifest {
		err = fmt.Errorf("%w\ngive the game's folder, and not that file", err)
	} else if _, absent := os.Stat(name); absent == nil || strings.ContainsAny(name, `:./\=`) {
		err = fmt.Errorf("%w\nthat looks like a bot or a file; the game's name comes first", err)
	} else if logins, _ := client.Logins(); len(logins) > 0 {
		err = fmt.Errorf("%w\nif it is your contest's own, its site says how to get it; a game that is a folder comes with: %s", err, program.Command("download --game"))
	}
	return nil, usage(err)
}
