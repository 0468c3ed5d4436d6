// Package match is the match loop: it runs one match between players, keeps their clocks, and rules on
// forfeits.
package match

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
)

// Config is all that a match needs.
type Config struct {
	Rules *engine.Rules
	Seed  int64
	Clock game.Clock
	// Names and Players are by seat. No two names are the same.
	Names   []string
	Players []Player
	// From, if not nil, is the position to play on from, in place of the opening. The match changes it,
	// and leaves it to the caller to close.
	From engine.State
	// Prefix holds the actions of the first steps, by step and seat, for a match that continues a
	// recorded one. The players are first asked at the step after them.
	Prefix [][][]byte
	// Watchers may be empty, and then no frame is made.
	Watchers []Watcher
	// Echo, if not nil, is given the bots' logs as they are written, from any goroutine.
	Echo func(seat, step int, text []byte)
	// Lean is for a caller that wants only the Standings, of millions of steps. The Result then has no
	// checksum or fingerprint, nor think times for inline players.
	Lean bool
}

// Match is a match under way. After an error, the only call left is Close.
type Match struct {
	// KeepEvents may be set between steps, so that Events has those of the next.
	KeepEvents bool

	events []game.Event
	config Config
	state  engine.State
	seats  []*seat
	// steps counts the steps played, and so numbers the next.
	steps     int
	remaining int
	// actionHash is a hash of all the actions played.
	actionHash uint64
	// asked holds the seats that the frame in hand is about.
	asked []*seat
	// heartbeat is nil if no seat can run out of time.
	heartbeat *heartbeat
	recorder
}

// Run plays a whole match. A forfeit is part of the result. An error means that the match is void,
// and is not to be recorded.
func Run(ctx context.Context, config Config) (*Result, error) {
	m, err := Start(ctx, config)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	for !m.Over() {
		if err := m.Step(ctx); err != nil {
			return nil, err
		}
	}
	return m.Finish(ctx)
}

// Start sets a match up and readies its players, for a caller that plays it step by step.
func Start(ctx context.Context, config Config) (_ *Match, err error) {
	state := config.From
	if state == nil {
		if state, err = config.Rules.NewState(len(config.Players), config.Seed); err != nil {
			return nil, err
		}
	}
	m := &Match{config: config, state: state, remaining: len(config.Players)}
	for n, player := range config.Players {
		s := &seat{Seat: state.Seat(n), number: n, id: strconv.FormatUint(rand.Uint64(), 36), player: player, inline: player.Inline()}
		s.time = account{clock: config.Clock, bank: config.Clock.Bank}
		_, s.observesItself = player.(SelfObserver)
		s.echo = NewEcho(config.Echo, n)
		s.turn.Watched = m.watched() || s.echo != nil
		m.seats = append(m.seats, s)
		if !s.inline && m.heartbeat == nil && config.Clock != NoClock {
			m.heartbeat = startHeartbeat()
		}
	}
	if err := m.start(ctx); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func (m *Match) start(ctx context.Context) (err error) {
	defer engine.Recover(&err)
	m.asked = append(m.asked, m.seats...)
	for _, s := range m.asked {
		s.newTurn(BeforeFirstStep, min(m.config.Clock.Startup, forever))
	}
	err = m.serve(ctx, func(s *seat) error {
		setup := engine.Setup{Players: m.config.Names, Seed: engine.BotSeed(m.config.Seed, s.number), Clock: m.config.Clock}
		return s.player.Start(ctx, Seat{Seat: s.Seat, Setup: setup, Number: s.number, ID: s.id, Rules: m.config.Rules, Echo: s.echo}, &s.turn)
	})
	if err != nil {
		return err
	}
	return m.showStart()
}

// State returns the position, which the caller may inspect or replace between steps.
func (m *Match) State() engine.State { return m.state }

// Over reports whether the game has ended, or forfeits have left no contest.
func (m *Match) Over() bool { return m.abandoned() || len(m.state.ToAct()) == 0 }

func (m *Match) abandoned() bool { return m.remaining < min(2, len(m.seats)) }

// Errors says why orders in the seat's last action were ignored.
func (m *Match) Errors(seat int) []string { return m.seats[seat].turn.Errors }

// Events returns those of the last step, until the next.
func (m *Match) Events() []game.Event { return m.events }

// Fault says how the seat has forfeited, or is nil.
func (m *Match) Fault(seat int) *Fault { return m.seats[seat].fault }

// Step asks the seats that are to act, and plays their actions unless forfeits end the match first.
func (m *Match) Step(ctx context.Context) (err error) {
	defer engine.Recover(&err)
	m.asked, m.events = m.asked[:0], nil
	for _, n := range m.state.ToAct() {
		s := m.seats[n]
		if s.Clear(); s.fault == nil {
			if !s.observesItself {
				s.Observe()
			}
			s.newTurn(m.steps, s.time.begin())
			m.asked = append(m.asked, s)
		}
	}
	inPrefix := m.steps < len(m.config.Prefix)
	if inPrefix {
		for _, s := range m.asked {
			s.Decode(m.config.Prefix[m.steps][s.number])
		}
	} else if err := m.serve(ctx, (*seat).act); err != nil {
		return err
	}
	for _, s := range m.asked {
		s.time.record(s.turn.Took)
		if !s.inline {
			s.time.charge(s.turn.Took)
		}
	}
	if m.abandoned() {
		return m.showUnplayed()
	}
	if m.events, err = m.state.Step(m.watched() || m.KeepEvents); err != nil {
		return err
	}
	for _, s := range m.asked {
		s.turn.Errors = s.turn.Errors[:0]
		// The orders of a prefix are another bot's, so this one is neither told of them nor charged.
		if rejections := s.Rejections(); len(rejections) > 0 && !inPrefix {
			s.turn.Errors = AppendErrors(s.turn.Errors, rejections)
			s.rejected.add(rejections)
		}
		if !m.config.Lean {
			m.actionHash = s.HashAction(m.actionHash)
		}
	}
	m.steps++
	return m.showStep(m.events)
}

// Standings returns the scores and ranks as they stand. A forfeit ranks below all that play on, and
// below a later one.
func (m *Match) Standings() game.Result {
	result := m.state.Result()
	played := result.Ranks
	result.Scores = slices.Clone(result.Scores)
	result.Ranks = game.Ranks(len(m.seats), func(a, b int) bool {
		first, second := m.seats[a], m.seats[b]
		switch {
		case first.fault == nil && second.fault == nil:
			return played[a] < played[b]
		case first.fault != nil && second.fault != nil:
			return first.forfeitStep > second.forfeitStep
		}
		return first.fault == nil
	})
	return result
}

// Finish tells the players the result, and returns it.
func (m *Match) Finish(ctx context.Context) (result *Result, err error) {
	defer engine.Recover(&err)
	standings := m.Standings()
	m.asked = m.asked[:0]
	for _, s := range m.seats {
		if s.fault == nil {
			s.Observe()
			s.newTurn(m.steps, 0)
			m.asked = append(m.asked, s)
		}
	}
	err = m.serve(ctx, func(s *seat) error {
		s.player.End(&s.turn, standings)
		return nil
	})
	if err != nil {
		return nil, err
	}
	g := m.config.Rules.Game
	result = &Result{Game: g.Name, GameVersion: g.Version, Preset: m.config.Rules.Preset, Seed: m.config.Seed, Steps: m.steps}
	for _, s := range m.seats {
		result.Players = append(result.Players, s.result(m.config.Names[s.number], standings))
	}
	if !m.config.Lean {
		if result.Checksum, err = engine.Checksum(m.state); err != nil {
			return nil, err
		}
		result.Fingerprint = fingerprint(m.actionHash, result.Players)
	}
	result.Why = m.explain(result)
	return result, m.showEnd()
}

// Close ends the players, and frees the position.
func (m *Match) Close() {
	if m.config.From == nil {
		m.state.Close()
	}
	for _, s := range m.seats {
		s.player.Close()
	}
	if m.heartbeat != nil {
		m.heartbeat.stop()
	}
}
