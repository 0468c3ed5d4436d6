// Benchmark measures bout's speed, and prints each figure beside its baseline and its target.
//
//	go run ./cmd/benchmark [FIGURE…]
//
// Run it inside the module, on an idle machine. docs/performance.md describes the method.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"

	"github.com/bout-arena/bout/internal/text/suggest"
)

// group is some figures that are measured together. It reports each with bench.report.
type group struct {
	name    string
	measure func(*bench) error
}

// groups is in the order of the table.
var groups = []group{
	{"exchange", measureExchange},
	{"match", measureMatch},
	{"batch", measureBatch},
	{"engines", measureEngines},
	{"sim", measureSim},
	{"play", measurePlay},
	{"replays", measureReplays},
	{"scaling", measureScaling},
	{"memory", measureMemory},
	{"starters", measureStarters},
}

// children are the helper programs that groups need, by name; see child.
var children = map[string]func(args []string) error{
	"cost":     costChild,
	"exchange": exchangeChild,
	"instant":  instant,
	"parrot":   parrot,
}

const childFlag = "-child"

func main() {
	runIfChild()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, os.Args[1:])
	stop()
	exit(err)
}

// runIfChild does not return in a process that was started as one of the children.
func runIfChild() {
	if len(os.Args) > 2 && os.Args[1] == childFlag {
		exit(children[os.Args[2]](os.Args[3:]))
	}
}

func exit(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// run measures the named groups, or all of them. A missed target is marked, and is not an error.
func run(ctx context.Context, out io.Writer, names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "bout-benchmark-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	table := newTable(out)
	b := &bench{ctx: ctx, dir: dir, report: table.add}
	var failures []error
	for _, g := range chosen {
		err := g.measure(b)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case unmeasurable(err):
			b.report(row{figure: g.name, skipped: err.Error()})
		case err != nil:
			failures = append(failures, fmt.Errorf("%s: %w", g.name, err))
		}
	}
	table.finish()
	return errors.Join(failures...)
}

// unmeasurable reports whether a group needs what this system lacks. Linux lacks nothing, so there
// a system call that answers "not supported" is a failure like any other.
func unmeasurable(err error) bool {
	return runtime.GOOS != "linux" && errors.Is(err, errors.ErrUnsupported)
}

func choose(names []string) ([]group, error) {
	if len(names) == 0 {
		return groups, nil
	}
	var known []string
	for _, g := range groups {
		known = append(known, g.name)
	}
	var chosen []group
	for _, name := range names {
		i := slices.Index(known, name)
		if i < 0 {
			return nil, suggest.Unknown("figure", name, known)
		}
		chosen = append(chosen, groups[i])
	}
	return chosen, nil
}
