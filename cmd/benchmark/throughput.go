package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/bout-arena/bout/internal/scaffold/starters"
)

//go:embed sim.py
var simScript string

func measureGames(b *bench, t table.Writer) error {
	t.AppendHeader(table.Row{"Game", "House bots, matches/s", "Python starters, matches/s", "`bout sim` from Python, steps/s", "Replay, KB"})
	for _, game := range games {
		starter, err := b.newStarter(game, "python")
		if err != nil {
			return err
		}
		house, houseErr := b.matchRate(game, "house:greedy")
		python, pythonErr := b.matchRate(game, starter)
		sim, simErr := b.simRate(game)
		size, sizeErr := b.replayBytes(game)
		if err := cmp.Or(houseErr, pythonErr, simErr, sizeErr); err != nil {
			return err
		}
		t.AppendRow(table.Row{game, rounded(house), rounded(python), rounded(sim), rounded(size / 1000)})
	}
	return nil
}

// measureLanguages leaves out a starter that cannot be built or sandboxed here, and says why.
func measureLanguages(b *bench, t table.Writer) error {
	t.AppendHeader(table.Row{"Starter", "One match, ms", "Matches/s"})
	measure := func(label, starter string, flags ...string) error {
		play := append([]string{"play", "farm", "a=" + starter, "b=" + starter, "--seed", "1"}, flags...)
		// The first match builds the bot.
		if _, err := b.bout(play...); err != nil {
			fmt.Fprintf(os.Stderr, "%s is not measured: %v\n", label, err)
			return nil
		}
		once, playErr := b.wallTime(play...)
		rate, err := b.matchRate("farm", starter, flags...)
		if err = cmp.Or(playErr, err); err == nil {
			t.AppendRow(table.Row{label, rounded(once.Seconds() * 1000), rounded(rate)})
		}
		return err
	}
	for _, language := range starters.Languages() {
		starter, err := b.newStarter("farm", language)
		if err == nil {
			err = measure(language, starter)
		}
		if err == nil && language == "python" {
			err = measure("python, sandboxed", starter, "--sandbox")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) newStarter(game, language string) (dir string, err error) {
	if dir, err = os.MkdirTemp(b.dir, language); err == nil {
		_, err = b.bout("new", game, dir, "--lang", language)
	}
	return dir, err
}

// matchRate returns the matches a second of a comparison that plays one at a time. It lengthens the
// comparison until it takes most of the time allowed.
func (b *bench) matchRate(game, bot string, flags ...string) (float64, error) {
	for pairs := 1; ; {
		args := compareArgs(game, bot, 2*pairs, append(flags, "-j", "1")...)
		took, err := b.wallTime(args...)
		if err != nil {
			return 0, err
		}
		// The first run may include a build.
		if pairs > 1 && took >= b.duration*2/3 {
			return float64(2*pairs) / took.Seconds(), nil
		}
		pairs = max(2*pairs, int(float64(pairs)*b.duration.Seconds()/took.Seconds()))
	}
}

func (b *bench) simRate(game string) (float64, error) {
	text, err := output(b.command("python3", "-c", simScript, b.program, game, fmt.Sprint(b.duration.Seconds()), "house:greedy"))
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
}

// replayBytes returns the mean size of the replays of greedy against itself.
func (b *bench) replayBytes(game string) (float64, error) {
	const matches = 20
	results, dir, err := b.playKept(compareArgs(game, "house:greedy", matches))
	if err != nil {
		return 0, err
	}
	var total int64
	for _, result := range results {
		info, err := os.Stat(filepath.Join(dir, result.Replay))
		if err != nil {
			return 0, err
		}
		total += info.Size()
	}
	return float64(total) / float64(len(results)), nil
}

// result is a part of a line of matches.jsonl.
type result struct {
	Replay  string
	Players []struct {
		Name, Status string
		SlowestMs    float64
	}
}

// playKept runs a comparison or a tournament into a new folder, and returns its results.
func (b *bench) playKept(args []string) (results []result, dir string, err error) {
	if dir, err = os.MkdirTemp(b.dir, "run"); err != nil {
		return nil, "", err
	}
	if _, err := b.bout(append(args, "--out", dir)...); err != nil {
		return nil, "", err
	}
	text, err := os.ReadFile(filepath.Join(dir, "matches.jsonl"))
	for line := range strings.Lines(string(text)) {
		var r result
		err = cmp.Or(err, json.Unmarshal([]byte(line), &r))
		results = append(results, r)
	}
	return results, dir, err
}
