package match_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/match"
)

// prompter is a puppet that notes which of its parts the referee calls. Its pipe never has input.
type prompter struct {
	*puppet
	pipe             *os.File
	refuses, clogged bool
	finds            match.Reception
	calls            *[]string
	name             string
	actionSize       int
}

func (p *prompter) note(call string) { *p.calls = append(*p.calls, p.name+"."+call) }

func (p *prompter) Prepare(*match.Turn) bool { return !p.refuses }

func (p *prompter) Send() (int, bool) {
	p.note("Send")
	return int(p.pipe.Fd()), !p.clogged
}

func (p *prompter) Receive(*match.Turn) match.Reception { return p.finds }

func (p *prompter) Take(turn *match.Turn) {
	p.note("Take")
	turn.ActionSize = p.actionSize
	_ = p.Act(turn)
}

func TestOnlyTheSeatsThatAnswerAtOnceAreSparedAct(t *testing.T) {
	silent, unwritten, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	defer unwritten.Close()
	quick := prompter{finds: match.Answered}
	for _, tc := range []struct {
		name  string
		a, b  prompter
		slowA bool
		want  string
	}{
		{"both answer", quick, quick, false, "a.Send b.Send a.Take b.Take a.Send b.Send a.Take b.Take"},
		{"one is silent", prompter{finds: match.Silent}, quick, false, "a.Send b.Send b.Take a.Send b.Send b.Take"},
		{"one says something else", quick, prompter{finds: match.Unusual}, false, "a.Send b.Send a.Take a.Send b.Send a.Take"},
		{"one's pipe is full", prompter{clogged: true}, quick, false, "a.Send b.Send a.Send b.Send"},
		{"one cannot be prompt", quick, prompter{refuses: true}, false, ""},
		{"one was slow in the step before", quick, quick, true, "a.Send b.Send a.Take b.Take"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var calls []string
			a, b := &tc.a, &tc.b
			a.puppet, a.pipe, a.calls, a.name = taking(1), silent, &calls, "a"
			b.puppet, b.pipe, b.calls, b.name = taking(2), silent, &calls, "b"
			if tc.slowA {
				a.takes = []time.Duration{time.Millisecond}
			}
			// Whichever way a seat was served, it acted once in each step.
			result := run(t, config(t, `{"turns":2}`, a, b))
			if got := strings.Join(calls, " "); got != tc.want || !slices.Equal(result.Standings().Scores, []float64{2, 4}) || len(a.allowed)+len(b.allowed) != 4 {
				t.Errorf("got %q and %v, want %q", got, result.Standings(), tc.want)
			}
		})
	}
}

func TestPromptActionsCountAgainstTheLimit(t *testing.T) {
	var calls []string
	fat := &prompter{puppet: taking(1), pipe: os.Stdin, finds: match.Answered, calls: &calls, actionSize: 8 << 20}
	lean := &prompter{puppet: taking(1), pipe: os.Stdin, finds: match.Answered, calls: &calls}
	// Two such actions are just 16 MiB.
	players := run(t, config(t, `{}`, fat, lean)).Players
	if p := players[0]; p.Status != match.OverLimit || *p.ForfeitStep != 2 || players[1].Status != match.OK {
		t.Errorf("got %+v", players)
	}
}
