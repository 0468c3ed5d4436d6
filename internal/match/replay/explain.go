package replay

import (
	"context"
	"errors"

	"github.com/bout-arena/bout/internal/engine"
)

// Explain reads the rest of the replay, like Check, and fills in Header.Why if the replay has none. For
// that it plays the match again, or failing that goes by the scores. The reader must have read only its header.
func (r *Reader) Explain(ctx context.Context, games engine.Games) error {
	if r.Header.Why == "" {
		if why, err := r.explainByPlaying(ctx, games); err == nil {
			r.Header.Why = why
			return nil
		} else if isDamaged(err) {
			return err
		}
		r.Header.Why = r.Header.Explanation()
	}
	return r.Check()
}

func (r *Reader) explainByPlaying(ctx context.Context, games engine.Games) (why string, err error) {
	defer engine.Recover(&err)
	p, err := r.Play(ctx, games)
	if err != nil {
		return "", err
	}
	if err := p.Run(ctx, nil); err != nil {
		return "", err
	}
	return p.result.Why, nil
}

// isDamaged reports whether an error is the file's own fault.
func isDamaged(err error) bool {
	return errors.Is(err, ErrCut) || errors.Is(err, ErrDamaged) || errors.Is(err, ErrOversized)
}
