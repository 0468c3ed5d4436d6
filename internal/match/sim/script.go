package sim

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/bout-arena/bout/internal/fileio"
)

// maxLine bounds one line of a script.
const maxLine = 32 << 20

// Setup is a script's first line.
type Setup struct {
	Game    string          `json:"game" bout:"required"`
	Preset  string          `json:"preset"`
	Rules   json.RawMessage `json:"rules"`
	Seed    *int64          `json:"seed"`
	Players *int            `json:"players"`
	// Want is the default for later lines.
	Want []Key `json:"want"`

	About     json.RawMessage `json:"about"`
	Tolerance *float64        `json:"tolerance"`
}

// Line is any later line. Its keys take effect in this order.
type Line struct {
	Reset    *Reset            `json:"reset"`
	Load     *int              `json:"load" bout:"range=0..9999"`
	State    json.RawMessage   `json:"state"`
	View     json.RawMessage   `json:"view"`
	Actions  []json.RawMessage `json:"actions"`
	Save     *int              `json:"save" bout:"range=0..9999"`
	Playouts *Playouts         `json:"playouts"`
	Want     []Key             `json:"want"`
	Observe  bool              `json:"observe"`

	// A trace's comment and answers mean nothing to the simulator.
	About        json.RawMessage            `json:"about"`
	Expect       json.RawMessage            `json:"expect"`
	ExpectView   map[string]json.RawMessage `json:"expectView"`
	ExpectResult json.RawMessage            `json:"expectResult"`
}

func (l *Line) isIdle() bool {
	return l.Reset == nil && l.Load == nil && l.State == nil && l.View == nil && l.Actions == nil && l.Save == nil &&
		l.Playouts == nil && l.Want == nil && !l.Observe
}

// Reset starts a new match.
type Reset struct {
	// Seed defaults to that of the match before.
	Seed *int64 `json:"seed"`
	// Bots holds, by seat, the bot that plays it, or null.
	Bots []*string `json:"bots"`
}

// ReadLines calls each with every line of a script that is not blank, as soon as it arrives. The
// script may be gzipped. An error names the line.
func ReadLines(r io.Reader, each func(line []byte) error) error {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return fmt.Errorf("the gzip file is damaged: %w", err)
		}
		r = unzipped
	}
	lines := bufio.NewScanner(fileio.NewTextReader(r))
	lines.Buffer(make([]byte, 64<<10), maxLine)
	number := 1
	for ; lines.Scan(); number++ {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			if !fileio.IsText(line) {
				return fmt.Errorf("line %d: %w", number, fileio.ErrNotUTF8)
			}
			if err := each(line); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d MiB", number, maxLine>>20)
	}
	return lines.Err()
}
