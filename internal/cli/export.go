package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/suggest"
	"github.com/bout-arena/bout/internal/viewer"
)

type exporter func(ctx context.Context, reader *replay.Reader, w io.Writer) error

func (a *app) exporters() map[string]exporter {
	return map[string]exporter{
		"html": func(_ context.Context, reader *replay.Reader, w io.Writer) error {
			a.warnIfUndrawn(reader)
			return viewer.New(a.games).Export(w, reader)
		},
		"jsonl": func(_ context.Context, reader *replay.Reader, w io.Writer) error { return reader.ExportJSONL(w) },
		"legacy": func(ctx context.Context, reader *replay.Reader, w io.Writer) error {
			return reader.ExportLegacy(ctx, a.games, w)
		},
	}
}

func (a *app) exportCommand() *cobra.Command {
	var format, output string
	exporters := a.exporters()
	formats := slices.Sorted(maps.Keys(exporters))
	cmd := replaySubcommand("export FILE --format FORMAT -o OUT", "Convert a replay to another format",
		func(ctx context.Context, reader *replay.Reader) error {
			export := exporters[format]
			if export == nil {
				return usage(suggest.Unknown("--format", format, formats))
			}
			return a.writeOutput(output, func(w io.Writer) error { return export(ctx, reader, w) })
		})
	cmd.Long = `Convert a replay to another format:
  html     one page with the viewer in it, which works offline
  jsonl    its header and frames as plain JSON, one to a line
  legacy   the log of the game's original contest, for that contest's viewer`
	cmd.Example = examples("replay export match.bout --format html -o match.html")
	cmd.Flags().StringVar(&format, "format", "jsonl", "the `FORMAT` to write")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write, or - for standard output")
	completeFlag(cmd, "format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// writeOutput serves the -o flag.
func (a *app) writeOutput(path string, write func(io.Writer) error) error {
	switch path {
	case "":
		return usage(errors.New("say where to write with -o FILE, or -o - for standard output"))
	case "-":
		buffered := bufio.NewWriter(a.Out)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	}
	return fileio.WriteAtomic(path, write)
}
