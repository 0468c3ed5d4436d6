package match

import (
	"fmt"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// recorder holds the memory that a match's frames reuse.
type recorder struct {
	frame    Frame
	snapshot Snapshot
	actions  []byte
}

func (m *Match) watched() bool { return len(m.config.Watchers) > 0 }

func (m *Match) showStart() error {
	if !m.watched() {
		return nil
	}
	c := &m.config
	rules, err := c.Rules.JSON()
	if err != nil {
		return fmt.Errorf("encode the rules: %w", err)
	}
	m.newFrame(StartFrame, BeforeFirstStep)
	m.frame.Setup = &Setup{
		Game: c.Rules.Game.Name, GameVersion: c.Rules.Game.Version, Preset: c.Rules.Preset,
		Seed: c.Seed, Players: c.Names, Rules: rules, Clock: InMs(c.Clock),
	}
	for _, s := range m.seats {
		m.frame.Setup.IDs = append(m.frame.Setup.IDs, s.id)
	}
	return m.showWithPosition()
}

func (m *Match) showStep(events []game.Event) (err error) {
	if !m.watched() {
		return nil
	}
	m.newFrame(StepFrame, m.steps-1)
	m.actions = m.actions[:0]
	for i, s := range m.asked {
		d := &m.frame.Seats[i]
		if len(s.turn.Errors) > 0 {
			d.Errors, d.Rejected = s.turn.Errors, len(s.Rejections())
		}
		if action := s.Action(); action != nil {
			start := len(m.actions)
			if m.actions, err = codec.Append(m.actions, action); err != nil {
				return fmt.Errorf("encode the action of bot %s: %w", m.config.Names[s.number], err)
			}
			d.Action = m.actions[start:]
		}
	}
	if m.frame.Events, err = m.snapshot.Events(events); err != nil {
		return err
	}
	return m.showWithPosition()
}

func (m *Match) showUnplayed() error { return m.showBare(StepFrame) }
func (m *Match) showEnd() error      { return m.showBare(EndFrame) }

func (m *Match) showBare(frameType string) error {
	if !m.watched() {
		return nil
	}
	m.newFrame(frameType, m.steps)
	return m.show()
}

// newFrame starts a frame with what every kind says about the seats that were asked.
func (m *Match) newFrame(frameType string, step int) {
	seats := m.frame.Seats[:0]
	for _, s := range m.asked {
		t := &s.turn
		if len(t.Drawing) > 0 {
			// A drawing that cannot be encoded, as with a NaN, is left out like any malformed one.
			t.RawDrawing, _ = codec.Append(t.RawDrawing[:0], t.Drawing)
		}
		// This may add to the log.
		metrics := s.metrics.keep(&t.Turn)
		seats = append(seats, Decision{
			Seat: s.number, ThinkMs: Millis(t.Took), TimeMs: t.Time.Milliseconds(),
			Log: strings.ToValidUTF8(string(t.Log), "\uFFFD"), Draw: t.RawDrawing, Metrics: metrics, Forfeit: s.fault,
		})
	}
	m.frame = Frame{Type: frameType, Step: step, Seats: seats}
}

func (m *Match) showWithPosition() (err error) {
	if m.frame.State, err = m.snapshot.State(m.state); err != nil {
		return err
	}
	m.frame.Scores = m.state.Result().Scores
	return m.show()
}

func (m *Match) show() error {
	for _, watch := range m.config.Watchers {
		if err := watch(&m.frame); err != nil {
			return err
		}
	}
	return nil
}
