package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
)

// progressOver shows a resumed run that plays ten matches a second.
func progressOver(seconds int, terminal bool) string {
	var screen strings.Builder
	p, now := newProgress(&screen, 7), time.Unix(1, 0)
	p.terminal, p.now = terminal, func() time.Time { return now }
	for second := range seconds + 1 {
		p.Progress(batch.Progress{Played: 100 + 10*second, Total: 200, Estimate: "\x1b[31m leads"})
		now = now.Add(time.Second)
	}
	p.close()
	return screen.String()
}

func TestProgressInPlainLines(t *testing.T) {
	const want = `resuming the run with seed 7, which has 100 results
120/200 matches, 10/s, 8s left, \x1b[31m leads
140/200 matches, 10/s, 6s left, \x1b[31m leads
`
	if got := progressOver(7, false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// screen is a terminal that tells of each frame that it is sent.
type screen chan string

func (s screen) Write(frame []byte) (int, error) {
	s <- string(frame)
	return len(frame), nil
}

func TestProgressBarIsDrawnBelowWarningsAndErased(t *testing.T) {
	frames := make(screen, 1000)
	p := newProgress(frames, 7)
	p.terminal = true
	p.Progress(batch.Progress{Played: 100, Total: 200, Estimate: "\x1b[31m leads"})
	for frame := range frames {
		if strings.Contains(frame, `█████░░░░░║ 100/200 matches, \x1b[31m leads`) {
			break
		}
	}
	crashed := match.PlayerResult{Name: "ann", Status: match.Crashed, Reason: "exited", Quotes: match.Quotes{LastLine: "100%d"}}
	for range 2 {
		p.Played(&runfolder.Entry{ID: "3", Result: match.Result{Seed: 9, Players: []match.PlayerResult{crashed}}})
	}
	p.close()
	close(frames)
	var rest, last string
	for last = range frames {
		rest += last
	}
	const warning, eraseLine = "warning: ann forfeited match 3, with seed 9: exited; its last line was `100%d`\n", "\x1b[K"
	if strings.Count(rest, warning) != 1 || !strings.Contains(last, eraseLine) || strings.Contains(last, "█") {
		t.Errorf("the terminal was sent %q", rest)
	}
}

func TestARunThatEndsAtOnceLeavesNoBar(t *testing.T) {
	if got := progressOver(0, true); strings.Contains(got, "█") && !strings.HasSuffix(got, "\x1b[K") {
		t.Errorf("the terminal was sent %q", got)
	}
}
