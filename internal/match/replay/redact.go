package replay

import (
	"io"
	"slices"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// RedactResult returns a result without what the bots of other seats than the reader's wrote.
func RedactResult(result match.Result, readerSeats []int) match.Result {
	result.Players = slices.Clone(result.Players)
	for seat := range result.Players {
		if p := &result.Players[seat]; !slices.Contains(readerSeats, seat) {
			p.Quotes, p.LogTail, p.CommonErrors, p.Params = match.Quotes{}, "", nil, nil
		}
	}
	return result
}

// Redact writes a replay for a reader who owns some seats, or none. Other seats' private fields,
// parameters, logs, drawings and metrics go, and their errors too, which can quote them. It still
// verifies. The reader must have read only its header.
func (r *Reader) Redact(games engine.Games, readerSeats []int, w io.Writer) (err error) {
	defer engine.Recover(&err)
	header := r.Header
	if header.Redacted {
		readerSeats = slices.DeleteFunc(slices.Clone(readerSeats), func(seat int) bool { return !slices.Contains(header.RedactedFor, seat) })
	}
	header.Result, header.Redacted, header.RedactedFor = RedactResult(header.Result, readerSeats), true, readerSeats
	start, rules, err := r.Restore(games)
	if err != nil {
		return err
	}
	seats := rules.Seats(len(header.Players))
	return pack(w, &header, func(w io.Writer) error {
		var line []byte
		write := func(frame *match.Frame) (err error) {
			for i := range frame.Seats {
				if d := &frame.Seats[i]; !slices.Contains(readerSeats, d.Seat) {
					if err := redactDecision(d, rules.Game, seats[d.Seat]); err != nil {
						return err
					}
				}
			}
			if line, err = appendLine(line[:0], frame); err == nil {
				_, err = w.Write(line)
			}
			return err
		}
		if err := write(start); err != nil {
			return err
		}
		return r.Each(write)
	})
}

func redactDecision(d *match.Decision, g *engine.Game, seat engine.Seat) (err error) {
	d.Log, d.Draw, d.Metrics, d.Errors = "", nil, nil, nil
	if d.Forfeit != nil {
		d.Forfeit.Quotes = match.Quotes{}
	}
	if d.Action != nil && g.PrivateActions {
		seat.Clear()
		seat.Decode(d.Action)
		d.Action, err = codec.AppendPublic(nil, seat.Action())
	}
	return err
}
