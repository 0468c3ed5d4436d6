package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/plain"
)

type importOptions struct {
	api.ImportOptions
	output string
}

func (o *admin) importCommand() *cobra.Command {
	var options importOptions
	cmd := o.command("import FILE", "Add teams and their members from a spreadsheet, and write their tokens",
		func(ctx context.Context, c *client.Client, args []string) error {
			return o.importRoster(ctx, c, args[0], options)
		})
	cmd.Long = `Add teams and their members from a CSV file with a row for each member, and the columns team and member, and if you like, email and tags.
Nothing is changed unless every row is good. A second run adds only what is new, and adds the new tokens to those in the output file.`
	cmd.Example = examples("admin import teams.csv --dry-run", "admin import teams.csv -o tokens.csv")
	cmd.ValidArgsFunction = nil
	cmd.Flags().StringVarP(&options.output, "output", "o", "tokens.csv", "the `FILE` that the tokens are added to, or - for standard output")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "check the file, and say what would be done")
	cmd.Flags().BoolVar(&options.NewTokens, "new-tokens", false, "also replace the tokens of the file's members that the contest already has")
	return cmd
}

// readRoster stops just past the limit, for the server to refuse.
func readRoster(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileio.Unreadable(path, err)
	}
	defer file.Close()
	roster, err := io.ReadAll(io.LimitReader(file, api.MaxImportBytes+1))
	if err != nil {
		return nil, fileio.Unreadable(path, err)
	}
	return roster, nil
}

func (o *admin) importRoster(ctx context.Context, c *client.Client, path string, options importOptions) error {
	roster, err := readRoster(path)
	tokens := client.NewTokenFile()
	if err == nil && options.output != "-" && !options.DryRun {
		tokens, err = client.OpenTokenFile(options.output)
	}
	if err != nil {
		return err
	}
	// Once the file is sent, only the answer has the tokens, so an interrupt waits for it.
	result, err := c.Import(context.WithoutCancel(ctx), roster, options.ImportOptions)
	if client.IsUnreachable(err) && !options.DryRun {
		return fmt.Errorf("%w\nif the next run finds the members there without their tokens in the file, add --new-tokens", err)
	} else if err != nil {
		return fmt.Errorf("cannot import %s: %w", path, err)
	}
	if len(result.IgnoredColumns) > 0 {
		o.printNote("columns that were not read: " + plain.Shorten(strings.Join(result.IgnoredColumns, ", "), 500))
	}
	for _, t := range result.Teams {
		if t.Change == api.Updated && t.Unlisted > 0 {
			o.warn("%s was registered before, and has %s that the file does not list; make sure that it is the same team", t.Team, count(t.Unlisted, "token"))
		}
	}
	added := tokens.Add(result.Members)
	switch {
	case len(result.Problems) > 0:
		return errors.Join(o.report(result, func() {}), o.refuseRoster(path, result.Problems))
	case options.DryRun:
		return o.report(result, func() { o.printDryRun(&result) })
	case options.output == "-" && o.json:
		return o.report(result, nil)
	case options.output == "-":
		o.printNote(result.Summary())
		return tokens.Write(o.Out)
	}
	return o.saveTokens(tokens, options.output, added, &result)
}

func (o *admin) refuseRoster(path string, problems []api.RowProblem) error {
	lines := map[int]bool{}
	for _, p := range problems {
		lines[p.Line] = true
		o.printNote(fmt.Sprintf("%s, line %d: %s", path, p.Line, p.Message))
	}
	return fmt.Errorf("%s has %s, so nothing was changed", path, count(len(lines), "bad row"))
}

func (o *admin) printDryRun(result *api.Import) {
	members := map[string]tagList{}
	for _, m := range result.Members {
		if m.Change != api.Unchanged {
			members[m.Team] = append(members[m.Team], m.Member)
		}
	}
	var rows []table.Row
	for _, t := range result.Teams {
		if t.Change != api.Unchanged || len(members[t.Team]) > 0 {
			rows = append(rows, table.Row{plain.Line(t.Team), plain.Line(string(t.Change)), tagList(t.Tags), members[t.Team]})
		}
	}
	if len(rows) > 0 {
		o.printTable(table.Row{"team", "", "tags", "members added or updated"}, rows, "team", "", "tags", "members added or updated")
		o.printf("\n")
	}
	o.printLine("%s", result.Summary())
	o.printLine("This was a dry run, so nothing was changed.")
}

func (o *admin) saveTokens(tokens *client.TokenFile, path string, added int, result *api.Import) error {
	earlier, err := tokens.Save()
	if err != nil {
		return errors.Join(fmt.Errorf("the import is done, but %w; the tokens are printed above instead, so keep them now", err), tokens.Write(o.Out))
	}
	// The organiser's screen may be on show.
	for i := range result.Members {
		result.Members[i].Token = ""
	}
	return o.report(struct {
		*api.Import
		File    string `json:"file"`
		Earlier string `json:"earlierFile,omitempty"`
	}{result, path, earlier}, func() {
		o.printLine("%s", result.Summary())
		o.printLine("Added %s to %s.", count(added, "token"), path)
		if earlier != "" {
			o.printLine("The tokens that they replace are kept in %s.", earlier)
		}
		if added < len(result.Members) {
			o.printLine("The other members keep their tokens. To replace those, add --new-tokens.")
		}
	})
}
