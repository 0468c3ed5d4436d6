package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/batch/dataset"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/suggest"
	"github.com/bout-arena/bout/internal/viewer"
)

type exporter func(ctx context.Context, reader *replay.Reader, w io.Writer) error

func (a *app) exporters() map[string]exporter {
	return map[string]exporter{
		"html": func(_ context.Context, reader *replay.Reader, w io.Writer) error {
			a.warnIfUndrawn(reader.Header.Game)
			return viewer.New(a.games).Export(w, reader)
		},
		"jsonl": func(_ context.Context, reader *replay.Reader, w io.Writer) error { return reader.ExportJSONL(w) },
		"legacy": func(ctx context.Context, reader *replay.Reader, w io.Writer) error {
			return reader.ExportLegacy(ctx, a.games, w)
		},
	}
}

// formatsByExtension gives the format that a file's name asks for.
var formatsByExtension = map[string]string{".html": "html", ".htm": "html", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".glog": "legacy"}

type exportOptions struct{ format, table, output string }

func (a *app) exportCommand() *cobra.Command {
	var o exportOptions
	exporters := a.exporters()
	formats := slices.Sorted(maps.Keys(exporters))
	cmd := replaySubcommand("export FILE|RUN... -o OUT", "Convert a replay, or write many as a table",
		func(ctx context.Context, reader *replay.Reader) error {
			format, err := o.chooseFormat(formats)
			if err != nil {
				return usage(err)
			}
			return a.writeOutput(o.output, func(w io.Writer) error { return exporters[format](ctx, reader, w) })
		})
	convert := cmd.RunE
	cmd.Args = argCount(1, unlimited)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("table") {
			return a.exportTable(cmd.Context(), args, &o)
		}
		if info, err := os.Stat(args[0]); err == nil && info.IsDir() || len(args) > 1 || o.wantedFormat() == string(dataset.CSV) {
			return usage(errors.New("a folder, several replays and CSV are exported as a table; add --table " + strings.Join(dataset.Tables(), "|")))
		}
		return convert(cmd, args)
	}
	cmd.Long = `Convert one replay. The format follows OUT's extension, or --format:
  html       one page with the viewer in it, which works offline
  jsonl      its header and frames as plain JSON, one to a line
  legacy     the log of the game's original contest, for that contest's viewer

With --table, write runs, folders of replays or replays as one table, in csv or jsonl. A row is:
  matches    a match
  seats      a bot's result in a match
  steps      a seat's score after a step
  events     an event
  decisions  a view, the action that answered it, and the outcome`
	cmd.Example = examples("replay export match.bout -o match.html", "replay export runs/v2 --table events -o events.csv")
	cmd.Flags().StringVar(&o.format, "format", "", "the `FORMAT` to write (default: by OUT's extension)")
	cmd.Flags().StringVar(&o.table, "table", "", "the `TABLE` to write")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "the `FILE` to write, or - for standard output")
	completeFlag(cmd, "format", cobra.FixedCompletions(append([]string{string(dataset.CSV)}, formats...), cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "table", cobra.FixedCompletions(dataset.Tables(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// wantedFormat is empty if neither --format nor the extension names one.
func (o *exportOptions) wantedFormat() string {
	return cmp.Or(o.format, formatsByExtension[strings.ToLower(filepath.Ext(o.output))])
}

// chooseFormat returns one of the formats. With no extension to go by, as on standard output, it is JSON Lines.
func (o *exportOptions) chooseFormat(formats []string) (string, error) {
	switch format := o.wantedFormat(); {
	case slices.Contains(formats, format):
		return format, nil
	case o.format != "":
		return "", suggest.Unknown("--format", format, formats)
	case filepath.Ext(o.output) != "":
		return "", fmt.Errorf("the extension of %s is not that of a format that this can be written in; change it, or add --format %s", o.output, strings.Join(formats, "|"))
	}
	return string(dataset.JSONL), nil
}

func (a *app) exportTable(ctx context.Context, paths []string, o *exportOptions) error {
	if !slices.Contains(dataset.Tables(), o.table) {
		return usage(suggest.Unknown("--table", o.table, dataset.Tables()))
	}
	format, err := o.chooseFormat([]string{string(dataset.CSV), string(dataset.JSONL)})
	if err != nil {
		return usage(err)
	}
	if err := dataset.CheckOutput(o.output); err != nil {
		return usage(err)
	}
	export := &dataset.Export{Corpus: &corpus.Corpus{Paths: paths}, Table: dataset.Table(o.table), Format: dataset.Format(format), Games: a.games}
	var rows int
	err = a.writeOutput(o.output, func(w io.Writer) (err error) {
		rows, err = export.Write(ctx, w)
		return err
	})
	if err != nil || o.output == "-" {
		return err
	}
	return a.report(map[string]any{"file": o.output, "rows": rows}, func() {
		fmt.Fprintf(a.Err, "wrote %s to %s\n", count(rows, "row"), plain.Line(o.output))
	})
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
