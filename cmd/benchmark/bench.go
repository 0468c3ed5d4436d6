package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

var games = []string{"farm", "galapagos", "dungeon", "vinyl"}

// bench holds the flags, and runs bout in a scratch folder.
type bench struct {
	ctx          context.Context
	dir, program string
	duration     time.Duration
	rounds       int
	matches      int
	step         time.Duration
}

func (b *bench) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "BOUT_CACHE="+filepath.Join(b.dir, "cache"))
	return cmd
}

// bout returns the standard output of a command of bout's.
func (b *bench) bout(args ...string) ([]byte, error) { return output(b.command(b.program, args...)) }

// output is cmd.Output, with the command and its standard error in the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	text, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, failed.Stderr)
	}
	return text, err
}

// wallTime returns how long a command of bout's takes.
func (b *bench) wallTime(args ...string) (time.Duration, error) {
	began := time.Now()
	_, err := b.bout(args...)
	return time.Since(began), err
}

// compareArgs returns the arguments that play some matches between two copies of a bot.
func compareArgs(game, bot string, matches int, flags ...string) []string {
	return append([]string{"compare", game, "a=" + bot, "b=" + bot, "--seed", "1", "--games", strconv.Itoa(matches)}, flags...)
}

// median sorts the samples, of which there is at least one.
func median(samples []float64) float64 {
	slices.Sort(samples)
	n := len(samples)
	return (samples[(n-1)/2] + samples[n/2]) / 2
}

// rounded keeps two significant digits, as runs differ by more than the third.
func rounded(value float64) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 2, 64), 64)
	return humanize.Commaf(value)
}
