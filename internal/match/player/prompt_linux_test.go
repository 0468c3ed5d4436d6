package player_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// plainly hides that a player is a match.Prompt.
type plainly struct{ match.Player }

// patiently takes the parts of a prompt step as the referee does, but waits for as long as a busy machine needs.
type patiently struct {
	match.Player
	taken int
}

func (p *patiently) Act(turn *match.Turn) error {
	prompt := p.Player.(match.Prompt)
	if !prompt.Prepare(turn) {
		return prompt.Act(turn)
	}
	_, sent := prompt.Send()
	for found := match.Silent; sent && found == match.Silent; time.Sleep(time.Millisecond) {
		if found = prompt.Receive(turn); found == match.Answered {
			p.taken++
			prompt.Take(turn)
			return nil
		}
	}
	return prompt.Act(turn)
}

// outcome returns all that a match shows of its first seat, but for times.
func outcome(t *testing.T, rules string, p match.Player) (match.PlayerResult, []match.Decision) {
	t.Helper()
	r, err := toyGame.RestoreRules("standard", []byte(rules))
	if err != nil {
		t.Fatal(err)
	}
	var decisions []match.Decision
	result, err := match.Run(t.Context(), match.Config{
		Rules: r, Clock: game.Clock{Startup: time.Minute, Step: time.Minute}, Names: []string{"a", "b"}, Players: []match.Player{p, player.House("idle")},
		Watchers: []match.Watcher{func(f *match.Frame) error {
			if d := f.Seats[0]; d.Seat == 0 {
				decisions = append(decisions, match.Decision{Action: []byte(string(d.Action)), Errors: append([]string{}, d.Errors...), Log: d.Log, Forfeit: d.Forfeit})
			}
			return nil
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	result.Players[0].ThinkMs, result.Players[0].SlowestMs = 0, 0
	return result.Players[0], decisions
}

func TestAPromptStepEndsAsAPlainOneDoes(t *testing.T) {
	for _, tc := range []struct {
		habit   string
		padding int
		// taken is how many of the five steps need no Act, or -1 if that is up to the scheduler.
		taken int
	}{
		{"good", 0, 5}, {"logs", 0, 5}, {"wrong-shape", 0, 5}, {"exit-after-last", 0, 5}, {"good", 300_000, -1},
		{"twice", 0, 0}, {"late-duplicate", 0, 0}, {"debug-prefix", 0, 0}, {"windows", 0, 0}, {"bad-utf8", 0, 0}, {"split", 0, -1},
		{"nan", 0, 0}, {"no-step", 0, 0}, {"deep", 0, 0}, {"line-too-long", 0, 0}, {"crash", 0, 0},
		{"close-output", 0, 0}, {"close-input", 0, 1}, {"endless-line", 0, 0},
	} {
		t.Run(fmt.Sprint(tc.habit, tc.padding), func(t *testing.T) {
			t.Parallel()
			command, rules := sandbox.Command{Argv: testbot.Argv("bot", tc.habit)}, fmt.Sprintf(`{"padding":%d}`, tc.padding)
			want, wantDecisions := outcome(t, rules, plainly{player.Process(command, nil)})
			prompt := &patiently{Player: player.Process(command, nil)}
			got, decisions := outcome(t, rules, prompt)
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(decisions, wantDecisions) {
				t.Errorf("got %.2000s\nwant %.2000s", fmt.Sprintf("%+v %+v", got, decisions), fmt.Sprintf("%+v %+v", want, wantDecisions))
			}
			if tc.taken >= 0 && prompt.taken != tc.taken {
				t.Errorf("%d steps were prompt, want %d", prompt.taken, tc.taken)
			}
		})
	}
}

func TestABotThatHangsAfterPromptStepsTimesOutAlone(t *testing.T) {
	t.Parallel()
	result, _ := recorded(t, toyGame, bot("stalls-later"), bot("good"), "--step-time", "3s", "--bank-time", "0s")
	if late, other := result.Players[0], result.Players[1]; late.Status != match.Timeout || !strings.Contains(late.Reason, "no reply within 3s") ||
		late.SlowestMs < 3000 || other.Status != match.OK || other.SlowestMs >= late.SlowestMs {
		t.Errorf("got %+v", result.Players)
	}
}

// interrupted ends the match's context between the parts of a prompt step, and has a stranger's
// pipe take the number of the descriptor that this closes.
type interrupted struct {
	match.Player
	t      *testing.T
	cancel func()
}

func (p *interrupted) Act(turn *match.Turn) error {
	stranger, w, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stranger.Close()
	const text = `{"step":0,"action":null}` + "\n"
	if _, err := w.WriteString(text); errors.Join(err, w.Close()) != nil {
		return errors.New("cannot fill the pipe")
	}
	prompt := p.Player.(match.Prompt)
	if !prompt.Prepare(turn) {
		return errors.New("the step is not prompt")
	}
	descriptor, _ := prompt.Send()
	p.cancel()
	for taken := -1; taken != descriptor; {
		time.Sleep(time.Millisecond)
		// This gives the lowest free number from the descriptor's up.
		if taken, err = unix.FcntlInt(stranger.Fd(), unix.F_DUPFD_CLOEXEC, descriptor); err != nil {
			return err
		}
		if taken != descriptor {
			_ = unix.Close(taken)
		}
	}
	defer unix.Close(descriptor)
	found := prompt.Receive(turn)
	err = prompt.Act(turn)
	if left := sandbox.Unread(stranger); found != match.Unusual || left != len(text) {
		p.t.Errorf("Receive found %v, and left %d bytes of the stranger's %d", found, left, len(text))
	}
	return err
}

// It is not parallel, so that no other test takes the number.
func TestAnInterruptedPromptStepReadsNoDescriptorThatWasClosed(t *testing.T) {
	rules, err := toyGame.Rules("")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := &interrupted{player.Process(sandbox.Command{Argv: testbot.Argv("bot", "no-flush")}, nil), t, cancel}
	result, err := match.Run(ctx, match.Config{Rules: rules, Clock: match.NoClock, Names: []string{"a", "b"}, Players: []match.Player{p, player.House("idle")}})
	if result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", result, err)
	}
}
