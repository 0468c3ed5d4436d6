package env

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
)

// slot plays one match after another. It touches only its own rows, so threads change no result.
type slot struct {
	env      *Env
	firstRow int
	agents   []*agent

	// firstSeed is that of episode 0.
	firstSeed int64
	episode   int
	// match is nil once the episode's end has been reported.
	match *match.Match
	names []string
	steps int

	// recording is the episode under way, and recorded the last that finished, with its result.
	recording, recorded *replay.Recorder
	result              *match.Result
}

func newSlot(e *Env, firstRow int) *slot {
	s := &slot{env: e, firstRow: firstRow, firstSeed: engine.RandomSeed()}
	for i := range e.config.rowsPerMatch() {
		s.agents = append(s.agents, newAgent(e, firstRow+i))
	}
	return s
}

func (s *slot) reset(ctx context.Context) error {
	switch seed := s.env.NextSeeds[s.firstRow]; seed {
	case KeepEpisode:
		return nil
	case NextEpisode:
	default:
		s.firstSeed, s.episode = seed, 0
	}
	return s.begin(ctx)
}

func (s *slot) step(ctx context.Context) error {
	if s.match == nil {
		return s.begin(ctx)
	}
	// A match can be over before the caller's first turn.
	if !s.match.Over() {
		s.steps++
		if err := s.match.Step(ctx); err != nil {
			return err
		}
	}
	if err := s.advance(ctx); err != nil {
		return err
	}
	if s.env.config.Reward == Margin {
		scores := s.match.State().Result().Scores
		for _, a := range s.agents {
			now := margin(scores, a.seat.Number)
			s.env.Rewards[a.row], a.margin = float32(now-a.margin), now
		}
	}
	if s.match.Over() {
		return s.finish(ctx)
	}
	return nil
}

// begin starts the next episode.
func (s *slot) begin(ctx context.Context) (err error) {
	s.abandon()
	e, seed := s.env, s.firstSeed
	if s.episode > 0 {
		seed = engine.NthSeed(s.firstSeed, s.episode)
	}
	s.episode, s.steps = s.episode+1, 0
	config := match.Config{Rules: e.config.Rules, Seed: seed, Clock: e.config.Rules.Clock(), Lean: !e.config.Record}
	config.Names, config.Players = s.lineUp(seed)
	if e.config.Record {
		if s.recording, err = replay.NewRecorder(); err != nil {
			return err
		}
		config.Watchers = []match.Watcher{s.recording.Watch}
	}
	if s.match, err = match.Start(ctx, config); err != nil {
		return err
	}
	s.names = config.Names
	for seat, name := range s.names {
		if fault := s.match.Fault(seat); fault != nil {
			return fmt.Errorf("the opponent %s %w\n%s", name, fault, fault.LogTail)
		}
	}
	for _, a := range s.agents {
		e.Seeds[a.row], e.Seats[a.row], e.Rewards[a.row] = seed, int64(a.seat.Number), 0
		e.Terminated[a.row], e.Outcomes[a.row], e.Scores[a.row], e.Forfeits[a.row] = false, 0, 0, false
		if e.config.Reward == Margin {
			a.margin = margin(s.match.State().Result().Scores, a.seat.Number)
		}
	}
	return s.advance(ctx)
}

// lineUp seats the caller, and the opponents in order around it.
func (s *slot) lineUp(seed int64) (names []string, players []match.Player) {
	e := s.env
	names, players = make([]string, 0, e.config.Players), make([]match.Player, 0, e.config.Players)
	for _, opponent := range e.opponents {
		names, players = append(names, opponent.Name), append(players, opponent.Player(e.pool))
	}
	first := max(e.config.Seat, 0)
	if e.config.Seat == RandomSeat {
		first = int(seed % int64(e.config.Players))
	}
	for i, a := range s.agents {
		name := "agent"
		for n := 2; slices.Contains(names, name); n++ {
			name = "agent#" + strconv.Itoa(n)
		}
		names, players = slices.Insert(names, first+i, name), slices.Insert(players, first+i, match.Player(a))
	}
	return names, players
}

// advance plays the steps that are the opponents' alone, and then fills the rows.
func (s *slot) advance(ctx context.Context) error {
	for !s.match.Over() && !slices.ContainsFunc(s.agents, s.isToAct) {
		s.steps++
		if err := s.match.Step(ctx); err != nil {
			return err
		}
	}
	for _, a := range s.agents {
		if s.match.Over() || !s.isToAct(a) {
			a.wait()
		} else if err := a.ask(s.steps); err != nil {
			return err
		}
	}
	return nil
}

func (s *slot) isToAct(a *agent) bool { return slices.Contains(s.match.State().ToAct(), a.seat.Number) }

// finish reports the end of the episode.
func (s *slot) finish(ctx context.Context) (err error) {
	e, standings, forfeit := s.env, s.match.Standings(), false
	for seat, name := range s.names {
		if fault := s.match.Fault(seat); fault != nil {
			forfeit = true
			e.warned.Do(func() {
				fmt.Fprintln(e.config.Notes, plain.Line(fmt.Sprintf(
					`warning: the opponent %s forfeited the match with seed %d: it %v; info["forfeit"] marks such episodes`, name, e.Seeds[s.firstRow], fault)))
			})
		}
	}
	for _, a := range s.agents {
		a.observe()
		a.wait()
		e.Terminated[a.row], e.Forfeits[a.row] = true, forfeit
		e.Outcomes[a.row], e.Scores[a.row] = outcome(standings.Ranks, a.seat.Number), standings.Scores[a.seat.Number]
		if e.config.Reward == Outcome {
			e.Rewards[a.row] = float32(e.Outcomes[a.row])
		}
	}
	result, err := s.match.Finish(ctx)
	if err == nil {
		s.recording, s.recorded, s.result = s.recorded, s.recording, result
	}
	s.abandon()
	return err
}

// abandon drops the episode under way, if there is one.
func (s *slot) abandon() {
	if s.match != nil {
		s.match.Close()
	}
	if s.recording != nil {
		s.recording.Close()
	}
	s.match, s.recording = nil, nil
}

func (s *slot) close() {
	if s.abandon(); s.recorded != nil {
		s.recorded.Close()
	}
}
