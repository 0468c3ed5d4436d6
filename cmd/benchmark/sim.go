package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
)

// measureSim drives `bout sim` through greedy matches, waiting for each answer before the next step.
func measureSim(b *bench) error {
	for _, g := range games() {
		_, recordings, err := recordSeeds(b.ctx, g, "greedy", b.size(4))
		if err != nil {
			return err
		}
		cmd, err := b.bout("sim", "-")
		if err != nil {
			return err
		}
		rate, bare, err := simRates(b, cmd, g.Name, recordings)
		if err != nil {
			return fmt.Errorf("%s: %w", g.Name, err)
		}
		b.report(row{figure: g.Name + ": `bout sim`, step by step", value: rate, unit: "steps/s", baseline: bare, against: "the pipes alone", target: atLeast(10_000)})
	}
	return nil
}

// simRates returns the lines a second that a simulator answers, and that a program does which only repeats its answers.
func simRates(b *bench, cmd *exec.Cmd, gameName string, recordings []*recording) (rate, bare float64, err error) {
	simulator, err := startPeer(cmd)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = cmp.Or(simulator.close(), err) }()
	simulator.send(fmt.Appendf(nil, "{\"game\":%q}\n", gameName))
	var lines [][]byte
	var answers []byte
	for _, r := range recordings {
		var last []byte
		for _, line := range simLines(r) {
			simulator.send(line)
			last = simulator.receive()
			lines, answers = append(lines, line), append(answers, last...)
		}
		var end struct{ Result game.Result }
		if json.Unmarshal(last, &end) != nil || !slices.Equal(end.Result.Scores, r.result.Standings().Scores) {
			return 0, 0, fmt.Errorf("seed %d did not play as recorded", r.seed)
		}
	}
	parrot, err := startParrot(b, answers)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = cmp.Or(parrot.close(), err) }()
	var rates, bares []float64
	for range b.size(9) {
		rates, bares = append(rates, linesPerSecond(simulator, lines)), append(bares, linesPerSecond(parrot, lines))
	}
	return median(rates), median(bares), nil
}

// simLines returns the script of a match.
func simLines(r *recording) [][]byte {
	lines := [][]byte{fmt.Appendf(nil, "{\"reset\":{\"seed\":%d}}\n", r.seed)}
	for _, step := range r.steps {
		lines = append(lines, fmt.Appendf(nil, "{\"actions\":[%s,%s]}\n", cmp.Or(step[0].action, "null"), cmp.Or(step[1].action, "null")))
	}
	return lines
}

func linesPerSecond(p *peer, lines [][]byte) float64 {
	began := time.Now()
	for _, line := range lines {
		p.send(line)
		p.receive()
	}
	return float64(len(lines)) / time.Since(began).Seconds()
}

func startParrot(b *bench, answers []byte) (*peer, error) {
	path := filepath.Join(b.dir, "answers")
	argv, err := child("parrot", path)
	if err = cmp.Or(err, os.WriteFile(path, answers, 0o600)); err != nil {
		return nil, err
	}
	return startPeer(exec.CommandContext(b.ctx, argv[0], argv[1:]...))
}

// parrot is a child that answers each line with the next of a file's, round and round.
func parrot(args []string) error {
	text, err := os.ReadFile(args[0])
	answers := slices.Collect(bytes.Lines(text))
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 64<<10), 1<<20)
	for n := 0; err == nil && lines.Scan(); n++ {
		_, err = os.Stdout.Write(answers[n%len(answers)])
	}
	return err
}
