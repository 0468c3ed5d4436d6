package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
)

// maxActionBytes bounds what one bot's actions add to a replay, whether or not one is kept.
const maxActionBytes = 16 << 20

// seat is the match's record of one player.
type seat struct {
	engine.Seat
	number int
	id     string
	player Player
	inline bool
	echo   *Echo
	// observesItself is true of a SelfObserver.
	observesItself bool

	turn Turn
	// began is when the player was asked, as the time since epoch.
	began time.Duration

	time        account
	rejected    tally
	metrics     metrics
	actionBytes int
	fault       *Fault
	forfeitStep int
	// asked counts the steps that it has played, and late those of them that passed for want of a reply.
	asked, late int
}

// newTurn resets the turn, except for the errors of the last one.
func (s *seat) newTurn(step int, allowed time.Duration) {
	s.echo.At(step)
	t := &s.turn
	t.Step, t.Time, t.Took, t.Late, t.ActionSize = step, allowed, 0, false, 0
	if len(t.Log)|len(t.Drawing)|len(t.RawDrawing)|len(t.Metrics) != 0 {
		t.Log, t.Drawing, t.RawDrawing, t.Metrics = t.Log[:0], t.Drawing[:0], t.RawDrawing[:0], t.Metrics[:0]
	}
}

func (s *seat) act() error {
	if err := s.player.Act(&s.turn); err != nil {
		return err
	}
	if s.asked++; s.turn.Late {
		s.late++
	}
	if s.actionBytes += s.turn.ActionSize; s.actionBytes > maxActionBytes {
		return &Fault{Status: OverLimit, Reason: fmt.Sprintf("sent more than %d MiB of actions in one match", maxActionBytes>>20)}
	}
	return nil
}

// chargedDuringSuspension reports whether the turn cost the seat time that bout did not see pass.
func (s *seat) chargedDuringSuspension(h *heartbeat) bool {
	free := s.time.clock.Step
	if s.turn.Step == BeforeFirstStep {
		free = s.turn.Time
	}
	if s.inline || s.turn.Took < max(free, maxHeartbeatGap-heartbeatInterval) {
		return false
	}
	return h.suspendedSince(epoch.Add(s.began))
}

func (s *seat) result(name string, standings game.Result) PlayerResult {
	r := PlayerResult{
		Name: name, Score: standings.Scores[s.number], Rank: standings.Ranks[s.number], Status: OK,
		Rejected: s.rejected.total, CommonErrors: s.rejected.common(), AlwaysLate: s.late > 0 && s.late == s.asked,
		ThinkMs: Millis(s.time.total), SlowestMs: Millis(s.time.slowest), Achievements: []string{}, Params: paramsOf(s.player),
	}
	if standings.Achievements != nil {
		r.Achievements = append(r.Achievements, standings.Achievements[s.number]...)
	}
	if s.fault != nil {
		r.Status, r.Reason, r.Quotes, r.LogTail = s.fault.Status, s.fault.Reason, s.fault.Quotes, s.fault.LogTail
		if s.forfeitStep != BeforeFirstStep {
			r.ForfeitStep = new(s.forfeitStep)
		}
	}
	return r
}

// epoch lets a turn be timed by the monotonic clock alone, which is half the cost of time.Now.
var epoch = time.Now()

// serve calls job for each seat that is asked, one after another. A match therefore needs one core,
// and no bot's clock runs while another thinks. Every view was taken beforehand, so the order gives
// no seat an advantage.
func (m *Match) serve(ctx context.Context, job func(*seat) error) error {
	for _, s := range m.asked {
		timed := !s.inline || !m.config.Lean
		if timed {
			s.began = time.Since(epoch)
		}
		err := job(s)
		if s.inline {
			if timed {
				s.turn.Took = time.Since(epoch) - s.began
			}
			s.echo.Write(s.turn.Log)
		}
		if err := m.judge(ctx, s, err); err != nil {
			return err
		}
	}
	return nil
}

// judge takes what a player returned. It turns a fault into a forfeit, and returns any other error.
func (m *Match) judge(ctx context.Context, s *seat, err error) error {
	// Bots die of Ctrl-C too, and that is not their fault.
	if err := ctx.Err(); err != nil {
		return err
	}
	if m.heartbeat != nil && s.chargedDuringSuspension(m.heartbeat) {
		return ErrSuspended
	}
	if err == nil {
		return nil
	}
	fault, isFault := errors.AsType[*Fault](err)
	if !isFault {
		return fmt.Errorf("bot %s: %w", m.config.Names[s.number], err)
	}
	s.fault, s.forfeitStep = fault, s.turn.Step
	s.Clear()
	s.player.Close()
	m.remaining--
	return nil
}
