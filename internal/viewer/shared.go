package viewer

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// SharedFrames holds one replay's frames, packed, from the first request for them.
type SharedFrames struct {
	mu     sync.Mutex
	packed []byte
}

// ServeShared is ServeReplay for a replay that many are sent alike. shared may be nil.
func (v *Viewer) ServeShared(w http.ResponseWriter, r *http.Request, shared *SharedFrames, match Replay) {
	if shared == nil || !r.URL.Query().Has("frames") || !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		v.ServeReplay(w, r, match)
		return
	}
	packed, err := shared.get(func() ([]byte, error) { return v.packLines(r.Context(), match) })
	if err != nil {
		v.ServeReplay(w, r, match) // That plays up to the damage, and says what it is.
		return
	}
	setHeaders(w, linesType)
	w.Header().Set("Content-Encoding", "gzip")
	_, _ = w.Write(packed) // A browser that has gone needs no answer.
}

func (s *SharedFrames) get(pack func() ([]byte, error)) (_ []byte, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.packed == nil {
		s.packed, err = pack()
	}
	return s.packed, err
}

// packLines returns what writeLines writes, in gzip.
func (v *Viewer) packLines(ctx context.Context, match Replay) ([]byte, error) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if err := cmp.Or(v.writeLines(ctx, packer, match), packer.Close()); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}
