package replay

import (
	"context"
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

// ExportLegacy writes the original contest's log, from a reader that has read only its header.
func (r *Reader) ExportLegacy(ctx context.Context, games engine.Games, w io.Writer) error {
	p, err := r.Prefix(ctx, games, r.Header.Steps)
	if err != nil {
		return err
	}
	record := engine.Record{Seed: r.Header.Seed, Players: r.Header.Names(), Actions: p.Actions, Result: r.Header.Standings()}
	for _, player := range r.Header.Players {
		forfeit := string(player.Status)
		if player.Status == match.OK {
			forfeit = ""
		}
		record.Forfeits = append(record.Forfeits, forfeit)
	}
	return p.Rules.ExportLegacy(w, record)
}
