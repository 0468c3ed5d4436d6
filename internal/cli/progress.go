package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/jedib0t/go-pretty/v6/text"
	"golang.org/x/term"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	barCells = 20
	// Plain lines come ever less often, so that a long run's log stays short.
	firstLineAfter, longestBetweenLines = 2 * time.Second, time.Minute
)

// progress shows a run on standard error: as a bar on a terminal, and otherwise in plain lines.
type progress struct {
	w    io.Writer
	seed int64
	// columns returns the terminal's width. It is nil if w is no terminal.
	columns func() int
	now     func() time.Time

	mu          sync.Mutex
	began       time.Time
	playedFirst int
	nextLine    time.Duration
	// drawn is the width of the bar's line, while it is on the screen.
	drawn     int
	forfeited map[string]bool
}

func newProgress(w io.Writer, seed int64) *progress {
	p := &progress{w: w, seed: seed, now: time.Now, nextLine: firstLineAfter, forfeited: map[string]bool{}}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		p.columns = func() int {
			if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
				return width
			}
			return 80
		}
	}
	return p
}

// Played warns of each bot's first forfeit, so that a broken bot is noticed before the end.
func (p *progress) Played(e *runfolder.Entry) {
	for i := range e.Players {
		player := &e.Players[i]
		if player.Status == match.OK {
			continue
		}
		p.mu.Lock()
		if !p.forfeited[player.Name] {
			p.forfeited[player.Name] = true
			p.draw("")
			fmt.Fprintln(p.w, plain.Line(fmt.Sprintf("warning: %s forfeited match %s, with seed %d: %s", player.Name, e.ID, e.Seed, player.Reason)))
		}
		p.mu.Unlock()
	}
}

func (p *progress) Progress(at batch.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.began.IsZero() {
		p.began, p.playedFirst = p.now(), at.Played
		if at.Played > 0 {
			fmt.Fprintf(p.w, "resuming the run with seed %d, which has %s\n", p.seed, count(at.Played, "result"))
		} else {
			fmt.Fprintf(p.w, "starting the run with seed %d\n", p.seed)
		}
	}
	switch elapsed := p.now().Sub(p.began); {
	case p.columns != nil:
		p.draw(withBar(at, p.describe(at, elapsed), p.columns()-1))
	case elapsed >= p.nextLine:
		p.nextLine = elapsed + min(elapsed, longestBetweenLines)
		fmt.Fprintln(p.w, p.describe(at, elapsed))
	}
}

func (p *progress) describe(at batch.Progress, elapsed time.Duration) string {
	about := ""
	if at.Guessed {
		about = "~"
	}
	line := fmt.Sprintf("%d/%s%d matches", at.Played, about, at.Total)
	if played := at.Played - p.playedFirst; played > 0 && elapsed > 0 {
		rate := float64(played) / elapsed.Seconds()
		left := time.Duration(min(float64(at.Total-at.Played)/rate+0.5, 1e9)) * time.Second
		switch {
		case rate >= 10:
			line += fmt.Sprintf(", %.0f/s", rate)
		case rate >= 0.1:
			line += fmt.Sprintf(", %.1f/s", rate)
		default:
			line += fmt.Sprintf(", %.1f/min", 60*rate)
		}
		line += fmt.Sprintf(", %s%v left", about, left)
	}
	if at.Estimate != "" {
		line += ", " + plain.Line(at.Estimate)
	}
	return line
}

// withBar puts as much of a bar before the words as there is room for. A line that wrapped could not be redrawn.
func withBar(at batch.Progress, words string, width int) string {
	cells := min(barCells, max(barCells/4, width-text.StringWidthWithoutEscSequences(words)-1))
	full := min(cells, cells*at.Played/max(at.Total, 1))
	line := []rune(strings.Repeat("█", full) + strings.Repeat("░", cells-full) + " " + words)
	for len(line) > 0 && text.StringWidthWithoutEscSequences(string(line)) > width {
		line = line[:len(line)-1]
	}
	return string(line)
}

// draw replaces the bar's line. It uses no escape codes, which not every console knows.
func (p *progress) draw(line string) {
	if line == "" && p.drawn == 0 {
		return
	}
	width := text.StringWidthWithoutEscSequences(line)
	fmt.Fprintf(p.w, "\r%s%s\r", line, strings.Repeat(" ", max(0, p.drawn-width)))
	p.drawn = width
}

func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.draw("")
}
