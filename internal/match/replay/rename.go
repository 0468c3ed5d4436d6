package replay

import (
	"io"

	"github.com/bout-arena/bout/internal/match"
)

// Rename has the replay read as if its players, by seat, had other names. No game sees them, so it still
// verifies. The reader must have read only its header.
func (r *Reader) Rename(names []string) {
	if len(names) != len(r.Header.Players) {
		return
	}
	r.renamed = true
	for seat, name := range names {
		r.Header.Players[seat].Name = name
	}
}

// Copy writes the replay as it reads. The reader must have read only its header.
func (r *Reader) Copy(w io.Writer) error {
	return pack(w, &r.Header, func(w io.Writer) error {
		var line []byte
		return r.Each(func(frame *match.Frame) (err error) {
			if line, err = appendLine(line[:0], frame); err == nil {
				_, err = w.Write(line)
			}
			return err
		})
	})
}
