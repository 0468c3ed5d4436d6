package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
)

// Clock returns the game's default time limits under these rules.
func (r *Rules) Clock() game.Clock { return r.typed.Clock() }

// ContestClock is the clock that a game suggests for a contest.
type ContestClock struct {
	Clock game.Clock
	// Rules holds, by key, the new value of each rule that must change to agree with Clock.
	Rules map[string]json.RawMessage
}

// ContestClock returns the game's suggestion under these rules, which it leaves as they are. A game
// that suggests nothing gets its own clock.
func (r *Rules) ContestClock() (suggested ContestClock, err error) {
	defer Recover(&err)
	if r.typed.ContestClock() == nil {
		return ContestClock{Clock: r.Clock()}, nil
	}
	data, err := r.JSON()
	if err != nil {
		return ContestClock{}, err
	}
	changed, err := r.Game.RestoreRules(r.Preset, data)
	if err != nil {
		return ContestClock{}, err
	}
	before, errBefore := changed.byKey()
	suggested.Clock = changed.typed.ContestClock()()
	suggested.Rules, err = changed.byKey()
	maps.DeleteFunc(suggested.Rules, func(key string, value json.RawMessage) bool { return bytes.Equal(value, before[key]) })
	return suggested, errors.Join(errBefore, err)
}

func (r *Rules) byKey() (rules map[string]json.RawMessage, err error) {
	data, err := r.JSON()
	if err == nil {
		err = jsonv1.Unmarshal(data, &rules)
	}
	return rules, err
}

// OverriddenBy lists the keys of the rules that state a time limit other than the clock's.
func (r *Rules) OverriddenBy(clock game.Clock) (keys []string) {
	own, names := r.Clock(), r.Game.ClockRules
	add := func(key string, differs bool) {
		if key != "" && differs && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	add(names.Startup, own.Startup != clock.Startup)
	add(names.Step, own.Step != clock.Step)
	add(names.Bank, own.Bank != clock.Bank)
	add(names.Increment, own.Increment != clock.Increment)
	return keys
}
