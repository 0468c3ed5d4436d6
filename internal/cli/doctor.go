package cli

import (
	"cmp"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/doctor"
	"github.com/bout-arena/bout/internal/plain"
)

var _ = register((*app).doctorCommand)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "doctor",
		Short:             "Say what this machine can build and run, and how to get the rest",
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := struct {
				Checks []doctor.Finding `json:"checks"`
			}{doctor.Examine(cmd.Context())}
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			return a.report(report, func() { a.printFindings(report.Checks) })
		},
	}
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
		a.printf("\nYou need only the languages that your bots use, and a sandbox only for strangers' bots. To get the rest:\n%s", &remedies)
	}
}
