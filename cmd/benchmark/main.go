// Benchmark measures the bout program as its users run it, and prints the tables of docs/performance.md.
//
//	go run ./cmd/benchmark [FLAG…] [TABLE…]
//
// Run it inside the module, on an idle Linux machine.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/bout-arena/bout/internal/text/suggest"
)

// tables holds each measurement by name. It fills in its table, and fails if a limit is passed.
var tables = map[string]func(*bench, table.Writer) error{
	"games": measureGames, "languages": measureLanguages, "exchange": measureExchange, "forfeits": measureForfeits, "env": measureEnv,
	"folders": measureFolders, "growth": measureFolderGrowth,
}

// defaultTables leaves out forfeits, which takes many minutes, and env, which needs the Python package.
var defaultTables = []string{"games", "languages", "exchange", "folders", "growth"}

func main() {
	runIfChild()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, os.Args[1:])
	stop()
	exit(err)
}

func exit(err error) {
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func run(ctx context.Context, out io.Writer, args []string) (err error) {
	b := &bench{ctx: ctx}
	flags := flag.NewFlagSet("benchmark", flag.ContinueOnError)
	flags.StringVar(&b.program, "bout", "", "measure the `program` at this path (default: build it from this module)")
	flags.DurationVar(&b.duration, "time", time.Second, "how long to measure each figure")
	flags.IntVar(&b.rounds, "rounds", 3, "exchange and folders: the measurements of which a figure is the median")
	flags.IntVar(&b.matches, "matches", 2000, "forfeits: the matches to play against each opponent; growth plays half and five times as many")
	flags.DurationVar(&b.step, "step", 100*time.Millisecond, "forfeits: the time for a step")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if b.rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	names := flags.Args()
	if len(names) == 0 {
		names = defaultTables
	}
	for _, name := range names {
		if tables[name] == nil {
			return suggest.Unknown("table", name, slices.Sorted(maps.Keys(tables)))
		}
	}
	if b.dir, err = os.MkdirTemp("", "bout-benchmark-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.findProgram(); err != nil {
		return err
	}
	var failures []error
	for _, name := range names {
		t := table.NewWriter()
		if err := tables[name](b, t); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
		fmt.Fprintf(out, "%s\n\n", t.RenderMarkdown())
	}
	return errors.Join(failures...)
}

func (b *bench) findProgram() (err error) {
	if b.program != "" {
		b.program, err = filepath.Abs(b.program)
		return err
	}
	// Windows needs the suffix, and the others ignore it. It is linked as a release is.
	b.program = filepath.Join(b.dir, "bout.exe")
	_, err = output(exec.CommandContext(b.ctx, "go", "build", "-ldflags=-s", "-o", b.program, "github.com/bout-arena/bout/cmd/bout"))
	return err
}
