package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/match/protocol"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/program"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the versions of bout, its formats and its games",
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			v := struct {
				Version      string         `json:"version"`
				Go           string         `json:"go"`
				Platform     string         `json:"platform"`
				Protocol     int            `json:"protocol"`
				ReplayFormat int            `json:"replayFormat"`
				Games        map[string]int `json:"games"`
			}{program.Version(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH, protocol.Version, replay.FormatVersion, map[string]int{}}
			for _, g := range a.games {
				v.Games[g.Name] = g.Version
			}
			return a.report(v, func() {
				a.printf("bout %s (%s, %s)\nprotocol %d, replay format %d", v.Version, v.Go, v.Platform, v.Protocol, v.ReplayFormat)
				for _, g := range a.games {
					a.printf(", %s %d", g.Name, g.Version)
				}
				a.printf("\n")
			})
		},
	}
}
