package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"

	"github.com/bout-arena/bout/internal/engine"
)

// instantBot returns the command of a bot that answers at once, with the recorded actions.
func instantBot(dir string, recordings []*recording) ([]string, error) {
	// A bot knows its match and seat by the seed that it is sent.
	replies := map[int64][]string{}
	for _, r := range recordings {
		for n, step := range r.steps {
			for seat, e := range step {
				if seed := engine.BotSeed(r.seed, seat); e.line != nil {
					replies[seed] = append(replies[seed], fmt.Sprintf("{\"step\":%d,\"action\":%s}\n", n, e.action))
				}
			}
		}
	}
	file, err := os.CreateTemp(dir, "replies-")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := json.NewEncoder(file).Encode(replies); err != nil {
		return nil, err
	}
	return child("instant", file.Name())
}

// instant is the child that instantBot names.
func instant(args []string) error {
	data, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	var replies map[int64][]string
	if err := json.Unmarshal(data, &replies); err != nil {
		return err
	}
	var next []string
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(make([]byte, 64<<10), 1<<20)
	for err == nil && lines.Scan() {
		switch line := lines.Bytes(); {
		case bytes.HasPrefix(line, []byte(`{"type":"step"`)):
			_, err = os.Stdout.WriteString(next[0])
			next = next[1:]
		case bytes.HasPrefix(line, []byte(`{"type":"start"`)):
			var start struct{ Seed int64 }
			if err = json.Unmarshal(line, &start); err == nil {
				next = replies[start.Seed]
				_, err = os.Stdout.WriteString("{\"ready\":true,\"reusable\":true}\n")
			}
		}
	}
	return err
}
