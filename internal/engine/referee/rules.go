package referee

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// rules are canonical JSON, which is replaced and never changed.
type rules struct {
	*folder
	all, public json.RawMessage
}

func (r *rules) Decode(data []byte, options codec.Options) error {
	var changes json.RawMessage
	if err := codec.Decode(data, &changes, options); err != nil {
		return err
	}
	merged, err := r.model.Rules.MergeRules(r.all, changes)
	if err == nil {
		r.all, r.public = merged, r.model.Rules.WithoutHidden(merged)
	}
	return err
}

func (r *rules) DecodePublic(data []byte) error { return r.Decode(data, codec.Options{}) }
func (r *rules) Value() any                     { return &r.all }
func (r *rules) Public() any                    { return &r.public }
func (r *rules) Clock() game.Clock              { return r.clock }

func (r *rules) ContestClock() func() game.Clock {
	return func() game.Clock { return r.contestClock }
}

func (r *rules) SetMap() func(text string) error {
	if r.mapRule == "" {
		return nil
	}
	return func(text string) error {
		change, err := codec.Append(nil, map[string]string{r.mapRule: text})
		if err != nil {
			return err
		}
		return r.Decode(change, codec.Options{})
	}
}

func (*rules) Export(io.Writer, rand.PCG, engine.Record) error { return errors.ErrUnsupported }
