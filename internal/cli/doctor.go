package cli

import (
	"cmp"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/bot/doctor"
	"github.com/bout-arena/bout/internal/text/plain"
)

func (a *app) doctorCommand() *cobra.Command {
	var server string
	cmd := &cobra.Command{
		Use:               "doctor",
		Short:             "Say what this machine, or a contest, can build and run",
		Args:              argCount(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("server") {
				return a.examineContest(cmd.Context(), cmp.Or(append(args, server)...))
			}
			if len(args) > 0 {
				return argCount(0, 0)(cmd, args)
			}
			report := struct {
				Checks []doctor.Finding `json:"checks"`
			}{doctor.Examine(cmd.Context())}
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			return a.report(report, func() { a.printFindings(report.Checks) })
		},
	}
	cmd.Flags().StringVar(&server, "server", "", "ask the contest at `URL` instead; with no URL, that of $BOUT_SERVER or the saved login")
	cmd.Flags().Lookup("server").NoOptDefVal = ownContest
	return cmd
}

func (a *app) printFindings(findings []doctor.Finding) {
	var rows []table.Row
	var remedies strings.Builder
	for _, f := range findings {
		rows = append(rows, table.Row{f.Group, f.Name, f.Status, f.Version, plain.Line(cmp.Or(f.Detail, f.Path))})
		if f.Remedy != "" {
			remedies.WriteString("  " + f.Name + ": " + f.Remedy + "\n")
		}
	}
	a.printTable(table.Row{"kind", "name", "status", "version", "details"}, rows, "kind", "name", "status", "version", "details")
	if remedies.Len() > 0 {
		a.printf("\nYou need only the languages that your bots use, and a sandbox only for untrusted bots. To get the rest:\n%s", &remedies)
	}
}
