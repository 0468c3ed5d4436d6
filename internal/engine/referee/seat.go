package referee

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

const null = "null"

// action is canonical JSON. Its zero passes.
type action struct {
	// public is empty if nothing else is left without the private fields.
	public []byte
	// whole is nil unless there are private fields. Its tag lets codec redact an action as it does a Go game's.
	whole []byte `bout:"private"`
}

func (a *action) MarshalJSON() ([]byte, error) {
	if a.whole != nil {
		return a.whole, nil
	}
	return a.forReferee(), nil
}

func (a *action) forReferee() []byte {
	if len(a.public) == 0 {
		return []byte(null)
	}
	return a.public
}

type seat struct {
	state      *state
	number     int
	view       json.RawMessage
	action     action
	rejections []game.Rejection
}

func (s *seat) Observe() {
	if i := slices.Index(s.state.toAct, s.number); i >= 0 {
		s.view = s.state.views[i]
		return
	}
	answer := s.state.ask(&request{Type: "view", Seat: &s.number})
	if err := s.state.rules.checkView(s.number, answer.View); err != nil {
		engine.Fail(s.state.rules.misfit(answer, err))
	}
	s.view = answer.View
}

func (s *seat) View() any                     { return &s.view }
func (s *seat) Rejections() []game.Rejection  { return s.rejections }
func (s *seat) Clear()                        { s.action, s.rejections = action{}, s.rejections[:0] }
func (s *seat) HashAction(hash uint64) uint64 { return codec.MixString(hash, string(s.action.public)) }

func (s *seat) Decode(data []byte) {
	if err := s.read(data); err != nil {
		s.Reject("", game.Whole, "the whole action was ignored: "+err.Error())
	}
}

// read sets the action, to a pass if there is an error.
func (s *seat) read(data []byte) error {
	s.action = action{}
	if data = bytes.TrimSpace(data); saysNothing(data) {
		return nil
	}
	f := s.state.rules.folder
	whole, err := f.model.Action.ReadAction(data, func(key string) {
		s.Reject(key, game.Whole, fmt.Sprintf("all after the first %d were ignored", game.MaxOrders))
	})
	if err != nil {
		return err
	}
	if s.action.public = whole; f.game.PrivateActions {
		if s.action.public = f.model.Action.WithoutHidden(whole); len(s.action.public) < len(whole) {
			s.action.whole = whole
		}
	}
	if saysNothing(s.action.public) {
		s.action.public = nil
	}
	return nil
}

// saysNothing reports whether an action is absent, null, or an object with no value but null.
func saysNothing(data []byte) bool {
	if len(data) == 0 || string(data) == null {
		return true
	}
	nothing := true
	err := codec.Members(data, func(_, value []byte) { nothing = nothing && string(value) == null })
	return nothing && err == nil
}

func (s *seat) Action() any {
	if s.action.public == nil && s.action.whole == nil {
		return nil
	}
	return &s.action
}

// PublicSize counts the action as it was read, which is what a replay keeps.
func (s *seat) PublicSize([]byte) int { return len(s.action.public) }

func (s *seat) Reject(field string, index int, reason string) {
	// One rejection already covers all the orders past the limit.
	if index < game.MaxOrders {
		s.rejections = append(s.rejections, game.Rejection{Seat: s.number, Field: field, Index: index, Reason: reason})
	}
}

// takeAction sets the action from the game's own code, for which a bad one is a failure.
func (s *seat) takeAction(answer *reply) error {
	if err := s.read(answer.Action); err != nil {
		return s.state.rules.misfit(answer, fmt.Errorf("the action does not fit %s: %w", ActionSchema, err))
	}
	return nil
}

func (s *seat) setUp(requestType string, setup engine.Setup) *request {
	return &request{Type: requestType, Seat: &s.number, Players: setup.Players, Rules: s.state.rules.public, Seed: &setup.Seed}
}

func (s *seat) Legacy(game.Conn, engine.Setup) (engine.LegacyActor, error) {
	return nil, errors.New("the game has no legacy protocol")
}

func (s *seat) House(name string, setup engine.Setup) (engine.Actor, error) {
	if err := s.state.rules.game.CheckHouse(name); err != nil {
		return nil, err
	}
	bot := &houseBot{seat: s}
	bot.handle = addDependent(s.state, bot)
	r := s.setUp("bot", setup)
	r.Name = name
	_, err := bot.handle.call(r)
	return bot, err
}

type houseBot struct {
	seat   *seat
	handle *handle
}

func (b *houseBot) Act(turn *game.Turn) error {
	defer runtime.KeepAlive(b)
	answer, err := b.handle.call(&request{Type: "act", Step: &turn.Step, View: b.seat.view, Errors: new(append([]string{}, turn.Errors...))})
	if err != nil {
		return err
	}
	if answer.Log != "" {
		turn.Logf("%s", bytes.TrimSuffix([]byte(answer.Log), []byte("\n")))
	}
	return b.seat.takeAction(answer)
}
