package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
)

const (
	// maxExchangeRatio is the most that an exchange may cost, as a multiple of the bare loop's.
	maxExchangeRatio = 3.5
	// roughExchangeTime sets the number of matches for a given time.
	roughExchangeTime = 30 * time.Microsecond
)

// measureExchange finds the CPU that bout spends on one step's message and its reply, between bots that pass at once.
func measureExchange(b *bench, t table.Writer) error {
	t.AppendHeader(table.Row{"Game", "`bout compare`, µs", "Bare loop, µs", "Ratio"})
	var misses []error
	for _, game := range games {
		cost, bare, err := b.exchangeCost(game)
		if err != nil {
			return err
		}
		t.AppendRow(table.Row{game, rounded(cost), rounded(bare), fmt.Sprintf("%.1f", cost/bare)})
		if cost > maxExchangeRatio*bare {
			misses = append(misses, fmt.Errorf("%s %w", game, errOverLimit))
		}
	}
	return errors.Join(misses...)
}

var errOverLimit = fmt.Errorf("costs more than %v times the bare loop", maxExchangeRatio)

// exchangeCost returns microseconds for an exchange, of bout and of the bare loop.
func (b *bench) exchangeCost(game string) (cost, bare float64, err error) {
	// When both bots pass, every match of a game has the same number of steps.
	inputs, exchanges, err := b.recordInputs(game)
	if err != nil {
		return 0, 0, err
	}
	matches := 2 * (1 + int(b.duration/roughExchangeTime)/exchanges/2)
	loop := childArgv("bare", slices.Concat([]string{strconv.Itoa(matches)}, inputs)...)
	compare := compareArgs(game, childBot("instant"), matches, "-j", "1")
	var costs, bares []float64
	// Alternating spreads the machine's changes of pace over both.
	for range b.rounds {
		cost, costErr := pinnedCPU(b.command(b.program, compare...))
		bare, bareErr := pinnedCPU(b.command(loop[0], loop[1:]...))
		if err := cmp.Or(costErr, bareErr); err != nil {
			return 0, 0, err
		}
		costs, bares = append(costs, cost.Seconds()), append(bares, bare.Seconds())
	}
	scale := 1e6 / float64(matches*exchanges)
	return median(costs) * scale, median(bares) * scale, nil
}

// recordInputs plays a match, and returns a file for each seat with what it was sent.
func (b *bench) recordInputs(game string) (files []string, exchanges int, err error) {
	replay := filepath.Join(b.dir, game+".bout")
	if _, err := b.bout("play", game, "a="+childBot("instant"), "b="+childBot("instant"), "--seed", "1", "--replay", replay); err != nil {
		return nil, 0, err
	}
	for _, seat := range []string{"0", "1"} {
		lines, err := b.bout("replay", "feed", replay, "--seat", seat)
		if err = cmp.Or(err, os.WriteFile(replay+seat, lines, 0o600)); err != nil {
			return nil, 0, err
		}
		files, exchanges = append(files, replay+seat), exchanges+bytes.Count(lines, stepPrefix)
	}
	if exchanges == 0 {
		return nil, 0, fmt.Errorf("no message of %s starts with %s", game, stepPrefix)
	}
	return files, exchanges, nil
}

// bareLoop is the baseline: it writes recorded messages to instant bots and reads their replies, in the
// plainest way that Go has. It takes a number of matches, and a file of messages for each seat.
func bareLoop(args []string) error {
	matches, err := strconv.Atoi(args[0])
	if err != nil {
		return err
	}
	type seat struct {
		lines [][]byte
		in    io.Writer
		out   *bufio.Reader
	}
	var seats []seat
	longest := 0
	for _, file := range args[1:] {
		argv := childArgv("instant")
		cmd := exec.Command(argv[0], argv[1:]...)
		text, readErr := os.ReadFile(file)
		in, inErr := cmd.StdinPipe()
		out, outErr := cmd.StdoutPipe()
		if err := cmp.Or(readErr, inErr, outErr, cmd.Start()); err != nil {
			return err
		}
		defer func() { _, _ = in.Close(), cmd.Wait() }()
		lines := slices.Collect(bytes.Lines(text))
		seats, longest = append(seats, seat{lines, in, bufio.NewReader(out)}), max(longest, len(lines))
	}
	for n := range matches * longest {
		for _, s := range seats {
			i := n % longest
			if i < len(s.lines) {
				_, err = s.in.Write(s.lines[i])
			}
			// The last message gives the result, and has no reply.
			if i < len(s.lines)-1 && err == nil {
				_, err = s.out.ReadSlice('\n')
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
