package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/jedib0t/go-pretty/v6/table"
)

// maxFolderRatio is the most that a step of a game folder may cost bout, as a multiple of the same step in Go.
const maxFolderRatio = 3

var errFolderCost = fmt.Errorf("costs more than %v times as much as a folder", maxFolderRatio)

// measureFolders finds the CPU that bout spends on a step between bots that pass at once: with each game
// in Go, and with a folder whose referee sends the same views at once.
func measureFolders(b *bench, t table.Writer) error {
	t.AppendHeader(table.Row{"Game", "Views in a step, bytes", "In Go, µs", "As a folder, µs", "Ratio"})
	var misses []error
	for _, game := range games {
		statuses, size, err := b.recordStatuses(game)
		if err != nil {
			return err
		}
		folder, err := b.writeFolder(game, statuses)
		if err != nil {
			return err
		}
		steps := len(statuses) - 1
		matches := 2 * (1 + int(b.duration/(2*roughExchangeTime))/steps/2)
		var inGo, asFolder []float64
		for range b.rounds {
			first, firstErr := pinnedCPU(b.command(b.program, compareArgs(game, childBot("instant"), matches, "-j", "1")...))
			second, secondErr := pinnedCPU(b.command(b.program, compareArgs(folder, childBot("instant"), matches, "-j", "1")...))
			if err := cmp.Or(firstErr, secondErr); err != nil {
				return err
			}
			inGo, asFolder = append(inGo, first.Seconds()), append(asFolder, second.Seconds())
		}
		scale, ratio := 1e6/float64(matches*steps), median(asFolder)/median(inGo)
		t.AppendRow(table.Row{game, rounded(float64(size) / float64(steps)), rounded(median(inGo) * scale), rounded(median(asFolder) * scale), fmt.Sprintf("%.1f", ratio)})
		if ratio > maxFolderRatio {
			misses = append(misses, fmt.Errorf("%s %w", game, errFolderCost))
		}
	}
	return errors.Join(misses...)
}

// measureFolderGrowth plays more and more matches of ten steps in one command, two at a time.
func measureFolderGrowth(b *bench, t table.Writer) error {
	t.AppendHeader(table.Row{"Matches", "Peak memory, MB", "Referees started", "Most states held by one"})
	statuses, _, err := b.recordStatuses(games[0])
	if err != nil {
		return err
	}
	folder, err := b.writeFolder(games[0], append(statuses[:10:10], statuses[len(statuses)-1]))
	if err != nil {
		return err
	}
	for _, matches := range []int{b.matches / 2, b.matches * 5} {
		_ = os.Remove(filepath.Join(b.dir, heldFile)) // It is not there at first.
		cmd := b.command(b.program, compareArgs(folder, childBot("instant"), max(matches, 2), "-j", "2")...)
		if _, err := output(cmd); err != nil {
			return err
		}
		held, err := os.ReadFile(filepath.Join(b.dir, heldFile))
		if err != nil {
			return err
		}
		most := 0
		for line := range bytes.FieldsSeq(held) {
			n, _ := strconv.Atoi(string(line))
			most = max(most, n)
		}
		t.AppendRow(table.Row{matches, rounded(peakMemory(cmd.ProcessState) / 1e6), len(bytes.Fields(held)), most})
	}
	return nil
}

type status struct {
	ToAct  []int             `json:"toAct"`
	Views  []json.RawMessage `json:"views"`
	Scores [2]float64        `json:"scores"`
}

// recordStatuses returns what a referee would say before each step of a match, and at its end; and the bytes of its views.
func (b *bench) recordStatuses(game string) (statuses []status, size int, err error) {
	inputs, _, err := b.recordInputs(game)
	for seat, input := range inputs {
		text, readErr := os.ReadFile(input)
		err = cmp.Or(err, readErr)
		for line := range bytes.Lines(text) {
			var message struct {
				Step int             `json:"step"`
				View json.RawMessage `json:"view"`
			}
			if err = cmp.Or(err, jsonv1.Unmarshal(line, &message)); message.View == nil {
				continue
			}
			for len(statuses) <= message.Step {
				statuses = append(statuses, status{})
			}
			s := &statuses[message.Step]
			s.ToAct, s.Views, size = append(s.ToAct, seat), append(s.Views, message.View), size+len(message.View)
		}
	}
	return append(statuses, status{ToAct: []int{}}), size, err
}

const (
	statusFile = "statuses.jsonl"
	heldFile   = "held.txt"
)

// writeFolder makes a game folder with a game's own view and action.
func (b *bench) writeFolder(game string, statuses []status) (dir string, err error) {
	printed, err := b.bout("rules", game, "--schema")
	var schemas map[string]json.RawMessage
	if err := cmp.Or(err, jsonv1.Unmarshal(printed, &schemas)); err != nil {
		return "", err
	}
	command, err := jsonv1.Marshal(childArgv("referee", filepath.Join(b.dir, heldFile)))
	files := map[string][]byte{
		"game.toml": fmt.Appendf(nil, "name = %q\nversion = 1\nreferee = %s\n", game, command), "rulebook.md": nil,
		"rules.schema.json": []byte(`{"type":"object"}`), "view.schema.json": schemas["view"], "action.schema.json": schemas["action"],
	}
	for _, s := range statuses {
		line, lineErr := jsonv1.Marshal(s)
		files[statusFile], err = append(append(files[statusFile], line...), '\n'), cmp.Or(err, lineErr)
	}
	dir, dirErr := os.MkdirTemp(b.dir, game)
	for name, content := range files {
		err = cmp.Or(err, dirErr, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	return dir, err
}

// instantReferee repeats the recorded statuses, one match at a time. As it exits, it adds the most states that it held
// to the file that it is given.
func instantReferee(args []string) error {
	text, err := os.ReadFile(statusFile)
	if err != nil {
		return err
	}
	statuses := bytes.Split(text, []byte("\n"))
	var opening status
	if err := jsonv1.Unmarshal(statuses[0], &opening); err != nil {
		return err
	}
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 64<<10), 1<<20)
	var reply []byte
	step, held, most := 0, 0, 0
	for err == nil && lines.Scan() {
		kind, rest, _ := bytes.Cut(bytes.TrimPrefix(lines.Bytes(), []byte(`{"type":"`)), []byte(`"`))
		reply = fmt.Appendf(reply[:0], `{"type":"%s",`, kind)
		switch string(kind) {
		case "new":
			step, held = 0, held+1
			most, reply = max(most, held), append(reply, statuses[0][1:]...)
		case "step":
			step++
			reply = append(reply, statuses[step][1:]...)
		case "view":
			reply = fmt.Appendf(reply, `"view":%s}`, opening.Views[0])
		case "drop":
			held -= bytes.Count(rest, []byte(","))
			fallthrough
		default:
			reply = append(reply, `"position":{}}`...)
		}
		_, err = os.Stdout.Write(append(reply, '\n'))
	}
	file, openErr := os.OpenFile(args[0], os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err = cmp.Or(err, openErr); err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, most)
	return cmp.Or(err, file.Close())
}
