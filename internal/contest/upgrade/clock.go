package upgrade

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
)

// The first release's default clock was the game's, cut so that one bot's steps added up to about a minute.
const (
	stepsBudget = time.Minute
	maxStep     = 100 * time.Millisecond
	minStep     = 10 * time.Millisecond
	maxBank     = 10 * time.Second
)

// pinClock writes into the settings the clock that the first release gave them by default.
func (f *Folder) pinClock(ctx context.Context) error {
	s, g, err := settings.Load(f.Settings, f.Games, f.Game)
	if err != nil {
		return err
	}
	played, err := store.Get(ctx, f.DB, func(tx *store.Tx) (string, error) { return tx.ReadState().Game, nil })
	if err != nil {
		return err
	}
	if played != g.Name {
		return fmt.Errorf("%s holds a contest of %s, not of %s; use another folder", f.Dir.Root, played, g.Name)
	}
	additions, err := clockAdditions(f.Settings, s, g)
	if err != nil || len(additions) == 0 {
		return err
	}
	text, err := withAdditions(f.Settings, additions)
	if err != nil {
		return err
	}
	const suffix = ".before-clock"
	if err := rewrite(f.Settings, suffix, text); err != nil {
		proposal := f.Dir.Path(settings.FileName + ".upgraded")
		if failure := os.WriteFile(proposal, text, 0o600); failure != nil {
			return failure
		}
		return fmt.Errorf("%s must now state the contest's clock, and could not be changed (%w); copy %s over it", f.Settings, err, proposal)
	}
	f.Dir.Log.Info("wrote the contest's clock into its settings, so that it stays as it was", "file", f.Settings, "original", f.Settings+suffix)
	return nil
}

// writtenPlay is the ladder or a stage as the file has it, with nothing inherited.
type writtenPlay struct {
	Preset string                     `json:"preset"`
	Rules  map[string]json.RawMessage `json:"rules"`
	Clock  map[string]json.RawMessage `json:"clock"`
}

// clockAdditions lists the keys that the settings need in order to mean what they did.
func clockAdditions(path string, s *settings.Settings, g *engine.Game) (additions []addition, err error) {
	var written struct {
		writtenPlay
		Finals []writtenPlay `json:"finals"`
	}
	if err := config.Read(path, func(data []byte) error { return jsonv1.Unmarshal(data, &written) }); err != nil {
		return nil, err
	}
	ladderPins := map[string]time.Duration{}
	pin := func(stage int, own writtenPlay, play *settings.Play, rulePins map[string]json.RawMessage) error {
		rules, err := g.RestoreRules(play.Terms.Preset, play.Terms.Rules)
		if err != nil {
			return err
		}
		for _, key := range settings.ClockRuleKeys(g) {
			if value, pinned := rulePins[key]; pinned {
				additions = append(additions, addition{stage, "rules", key, string(value)})
				err = cmp.Or(err, rules.Merge(fmt.Appendf(nil, "{%q:%s}", key, value)))
			}
		}
		declared, released := settings.ClockParts(rules.Clock()), settings.ClockParts(releasedClock(rules, play.Seats))
		for i, part := range released {
			now, inherited := ladderPins[part.Key]
			if !inherited {
				now = declared[i].Time
			}
			if own.Clock[part.Key] == nil && written.Clock[part.Key] == nil && now != part.Time {
				additions = append(additions, addition{stage, "clock", part.Key, fmt.Sprintf("%q", part.Time)})
				if stage == ladder {
					ladderPins[part.Key] = part.Time
				}
			}
		}
		return err
	}
	if err := pin(ladder, written.writtenPlay, &s.Play, nil); err != nil {
		return nil, err
	}
	for i, stage := range written.Finals {
		rulePins, err := presetsClockRules(g, written.writtenPlay, stage)
		if err == nil {
			err = pin(i, stage, &s.Finals[i].Play, rulePins)
		}
		if err != nil {
			return nil, err
		}
	}
	return additions, nil
}

// presetsClockRules returns the rules that a stage with a preset of its own took from that, and would now take from the ladder.
func presetsClockRules(g *engine.Game, ladder, stage writtenPlay) (map[string]json.RawMessage, error) {
	if stage.Preset == "" {
		return nil, nil
	}
	rules, err := g.Rules(stage.Preset)
	if err != nil {
		return nil, err
	}
	data, err := rules.JSON()
	if err != nil {
		return nil, err
	}
	var preset map[string]json.RawMessage
	if err := jsonv1.Unmarshal(data, &preset); err != nil {
		return nil, err
	}
	for key, value := range preset {
		if ladder.Rules[key] == nil || stage.Rules[key] != nil || bytes.Equal(ladder.Rules[key], value) {
			delete(preset, key)
		}
	}
	return preset, nil
}

func releasedClock(rules *engine.Rules, seats int) game.Clock {
	clock, steps := rules.Clock(), stepsWhenPassing(rules, seats)
	limit := min(maxStep, (stepsBudget / time.Duration(max(steps, 1))).Truncate(minStep))
	if clock.Step > limit {
		clock.Step, clock.Bank = limit, maxBank
	}
	clock.Increment, clock.Bank = min(clock.Increment, limit), min(clock.Bank, maxBank)
	return clock
}

// stepsWhenPassing is how the first release estimated a match's length.
func stepsWhenPassing(rules *engine.Rules, seats int) (steps int) {
	state, err := rules.NewState(seats, 0)
	if err != nil {
		return 0
	}
	defer engine.Recover(new(error))
	for ; len(state.ToAct()) > 0 && steps < int(stepsBudget/minStep); steps++ {
		if _, failure := state.Step(false); failure != nil {
			break
		}
	}
	return steps
}
