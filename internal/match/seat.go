package match

import (
	"fmt"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
)

// maxActionBytes bounds what one bot's actions add to a replay, whether or not one is kept.
const maxActionBytes = 16 << 20

// seat is the referee's record of one player.
type seat struct {
	engine.Seat
	number int
	id     string
	player Player
	inline bool
	// prompt is the player, if it is a Prompt.
	prompt Prompt
	echo   *Echo

	turn Turn
	// err is what the player returned for the turn.
	err error
	// began is when a player that is not inline was asked.
	began time.Time
	// jobs is nil until the seat needs a goroutine.
	jobs chan func(*seat) error

	time        account
	rejected    tally
	actionBytes int
	fault       *Fault
	forfeitStep int
}

// newTurn resets the turn, but for the errors of the last one.
func (s *seat) newTurn(step int, allowed time.Duration) {
	s.echo.At(step)
	t := &s.turn
	t.Step, t.Time, t.Took, t.ActionSize = step, allowed, 0, 0
	if len(t.Log)|len(t.Drawing)|len(t.RawDrawing) != 0 {
		t.Log, t.Drawing, t.RawDrawing = t.Log[:0], t.Drawing[:0], t.RawDrawing[:0]
	}
}

func (s *seat) act() error {
	if err := s.player.Act(&s.turn); err != nil {
		return err
	}
	return s.countAction()
}

func (s *seat) countAction() error {
	if s.actionBytes += s.turn.ActionSize; s.actionBytes > maxActionBytes {
		return &Fault{Status: OverLimit, Reason: fmt.Sprintf("sent more than %d MiB of actions in one match", maxActionBytes>>20)}
	}
	return nil
}

// chargedDuringSuspension reports whether the turn cost the seat time that bout did not see pass.
func (s *seat) chargedDuringSuspension(p *pulse) bool {
	free := s.time.clock.Step
	if s.turn.Step == BeforeFirstStep {
		free = s.turn.Time
	}
	if s.inline || s.turn.Took < max(free, longestGap-pulseInterval) {
		return false
	}
	return p.suspendedSince(s.began)
}

func (s *seat) result(name string, standings game.Result) PlayerResult {
	r := PlayerResult{
		Name: name, Score: standings.Scores[s.number], Rank: standings.Ranks[s.number], Status: OK,
		Rejected: s.rejected.total, CommonErrors: s.rejected.common(),
		ThinkMs: Millis(s.time.total), SlowestMs: Millis(s.time.slowest), Achievements: []string{},
	}
	if standings.Achievements != nil {
		r.Achievements = append(r.Achievements, standings.Achievements[s.number]...)
	}
	if s.fault != nil {
		r.Status, r.Reason, r.LogTail = s.fault.Status, s.fault.Reason, s.fault.LogTail
		if s.forfeitStep != BeforeFirstStep {
			r.ForfeitStep = new(s.forfeitStep)
		}
	}
	return r
}

// epoch lets inline players be timed with one reading of the monotonic clock each.
var epoch = time.Now()

// serve does a job for each seat that is asked. Inline players go first, before any clock runs. The
// rest are served at the same time, so that one that hangs costs the others nothing.
func (m *Match) serve(job func(*seat) error) { m.serveTogether(m.serveInline(job), job) }

// serveStep is serve for a step's actions.
func (m *Match) serveStep() {
	if others := m.serveInline((*seat).act); len(others) > 0 {
		m.serveTogether(m.servePromptly(others), (*seat).act)
		m.takeAnswers()
	}
}

// serveInline returns the seats that are asked and not inline.
func (m *Match) serveInline(job func(*seat) error) (others []*seat) {
	others = m.others[:0]
	var before time.Duration
	for _, s := range m.asked {
		if !s.inline {
			others, s.began = append(others, s), time.Time{}
			continue
		}
		usual, quick := s.time.estimate()
		untimed := quick && !m.watched()
		if before == 0 && !untimed {
			before = time.Since(epoch)
		}
		s.err = job(s)
		s.echo.Write(s.turn.Log)
		if untimed {
			s.turn.Took, before = usual, 0
			continue
		}
		after := time.Since(epoch)
		s.turn.Took, before = after-before, after
	}
	return others
}

func (m *Match) serveTogether(seats []*seat, job func(*seat) error) {
	if len(seats) == 0 {
		return
	}
	last := len(seats) - 1
	for _, s := range seats[:last] {
		m.delegate(s, job)
	}
	seats[last].do(job)
	m.delegated.Wait()
}

// delegate hands a job to the seat's own goroutine. A new goroutine for each step would spend more
// on growing its stack than on the step.
func (m *Match) delegate(s *seat, job func(*seat) error) {
	if s.jobs == nil {
		jobs := make(chan func(*seat) error, 1)
		s.jobs = jobs
		go func() {
			for job := range jobs {
				s.do(job)
				m.delegated.Done()
			}
		}()
	}
	m.delegated.Add(1)
	s.jobs <- job
}

func (s *seat) do(job func(*seat) error) {
	defer engine.Recover(&s.err)
	if s.began.IsZero() {
		s.began = time.Now()
	}
	s.err = job(s)
}
