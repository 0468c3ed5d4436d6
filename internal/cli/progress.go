package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	bar "github.com/jedib0t/go-pretty/v6/progress"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Plain lines come ever less often, so that a long run's log stays short.
const firstLineAfter, maxLineInterval = 2 * time.Second, time.Minute

// progress shows a run on standard error: as a bar on a terminal, and otherwise in plain lines.
type progress struct {
	w        io.Writer
	seed     int64
	terminal bool
	now      func() time.Time

	mu          sync.Mutex
	began       time.Time
	playedFirst int
	nextLine    time.Duration
	forfeited   map[string]bool
	// bar is nil unless one is being drawn.
	bar       *bar.Progress
	tracker   *bar.Tracker
	rendering sync.WaitGroup
}

func newProgress(w io.Writer, seed int64) *progress {
	terminal := isTerminal(w) && os.Getenv("TERM") != "dumb"
	return &progress{w: w, seed: seed, terminal: terminal, now: time.Now, nextLine: firstLineAfter, forfeited: map[string]bool{}}
}

// Played warns of each bot's first forfeit, so that a broken bot is noticed before the end.
func (p *progress) Played(e *runfolder.Entry) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := range e.Players {
		player := &e.Players[i]
		if player.Status == match.OK || p.forfeited[player.Name] {
			continue
		}
		p.forfeited[player.Name] = true
		lines := []string{plain.Line(fmt.Sprintf("warning: %s forfeited match %s, with seed %d: %s", player.Name, e.ID, e.Seed, player.Explain()))}
		for line := range strings.SplitSeq(player.LogTail, "\n") {
			if hint, ok := strings.CutPrefix(line, bot.HintPrefix); ok {
				lines = append(lines, plain.Line(hint))
			}
		}
		warning := strings.Join(lines, "\n  ")
		if p.bar != nil {
			p.bar.Log("%s", warning)
		} else {
			fmt.Fprintln(p.w, warning)
		}
	}
}

func (p *progress) Progress(at batch.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.began.IsZero() {
		p.start(at)
	}
	switch elapsed := p.now().Sub(p.began); {
	case p.bar != nil:
		p.tracker.UpdateTotal(int64(max(at.Total, at.Played)))
		p.tracker.SetValue(int64(at.Played))
		p.tracker.UpdateMessage(p.describe(at, elapsed))
	case elapsed >= p.nextLine:
		p.nextLine = elapsed + min(elapsed, maxLineInterval)
		fmt.Fprintln(p.w, p.describe(at, elapsed))
	}
}

func (p *progress) start(at batch.Progress) {
	p.began, p.playedFirst = p.now(), at.Played
	if at.Played > 0 {
		fmt.Fprintf(p.w, "resuming the run with seed %d, which has %s\n", p.seed, count(at.Played, "result"))
	} else {
		fmt.Fprintf(p.w, "starting the run with seed %d\n", p.seed)
	}
	if !p.terminal {
		return
	}
	// The library's own rate and time left would count the matches of an earlier attempt.
	style := bar.StyleBlocks
	style.Visibility, style.Options.Separator = bar.StyleVisibility{Tracker: true}, " "
	p.bar, p.tracker = new(bar.Progress), &bar.Tracker{AutoStopDisabled: true, RemoveOnCompletion: true}
	p.bar.SetStyle(style)
	p.bar.SetOutputWriter(p.w)
	p.bar.SetTrackerLength(12)
	// Stop does nothing before Render has begun; this ends it then.
	p.bar.SetAutoStop(true)
	p.bar.AppendTracker(p.tracker)
	p.rendering.Go(p.bar.Render)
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

// close erases the bar.
func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.tracker.MarkAsDone()
		p.bar.Stop()
		p.rendering.Wait()
		p.bar = nil
	}
}
