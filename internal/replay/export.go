package replay

import (
	"context"
	"fmt"
	"io"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
)

// ExportJSONL writes the replay unpacked, from a reader that has read only its header.
func (r *Reader) ExportJSONL(w io.Writer) error {
	copyLine := func(*match.Frame) error {
		_, err := w.Write(append(r.Line(), '\n'))
		return err
	}
	if err := copyLine(nil); err != nil {
		return err
	}
	return r.Each(copyLine)
}

// maxExported bounds the actions that a legacy export holds in memory.
const maxExported = 128 << 20

// ExportLegacy writes the original contest's log, from a reader that has read only its header.
func (r *Reader) ExportLegacy(ctx context.Context, games engine.Games, w io.Writer) error {
	p, err := r.Play(ctx, games)
	if err != nil {
		return err
	}
	record := engine.Record{Seed: r.Header.Seed, Players: r.Header.Names(), Result: r.Header.Standings()}
	for _, player := range r.Header.Players {
		forfeit := string(player.Status)
		if player.Status == match.OK {
			forfeit = ""
		}
		record.Forfeits = append(record.Forfeits, forfeit)
	}
	size := 0
	err = p.Run(ctx, func(frame *match.Frame) error {
		if frame.State == nil {
			return nil
		}
		actions := make([][]byte, len(record.Players))
		for _, d := range frame.Seats {
			actions[d.Seat], size = d.Action, size+len(d.Action)
		}
		if record.Actions = append(record.Actions, actions); size > maxExported {
			return r.fail(ErrOversized, fmt.Sprintf("its actions pass the limit of %d MiB", maxExported>>20))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return p.Rules.ExportLegacy(w, record)
}
