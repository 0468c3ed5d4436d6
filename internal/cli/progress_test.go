package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/batch"
)

// progressOver shows a resumed run that plays ten matches a second.
func progressOver(seconds int, columns func() int) string {
	var screen strings.Builder
	p, now := newProgress(&screen, 7), time.Unix(1, 0)
	p.columns, p.now = columns, func() time.Time { return now }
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
	if got := progressOver(7, nil); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestProgressBarFitsTheTerminalAndIsErased(t *testing.T) {
	for _, columns := range []int{1, 10, 60, 200} {
		screen := progressOver(5, func() int { return columns })
		draws := strings.Split(strings.Trim(screen[strings.Index(screen, "\n")+1:], "\r"), "\r")
		for _, line := range draws {
			if len([]rune(line)) >= columns || strings.ContainsAny(line, "\n\x1b") {
				t.Errorf("%d columns: drew %q", columns, line)
			}
		}
		if last := draws[len(draws)-1]; strings.TrimSpace(last) != "" {
			t.Errorf("%d columns: left %q", columns, last)
		}
		if columns == 200 && !strings.Contains(screen, strings.Repeat("█", 15)+"░░░░░ 150/200 matches, 10/s, 5s left") {
			t.Errorf("drew %q", screen)
		}
	}
}
