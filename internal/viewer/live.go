package viewer

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
)

// What a live match keeps in memory for browsers that come late.
const (
	maxLiveBytes = 256 << 20
	// maxLiveNotes bounds one bot's log, and likewise its drawings.
	maxLiveNotes = 8 << 20
)

// Live is a match under way. Watching it never waits for a browser.
type Live struct {
	mu   sync.Mutex
	feed *feed

	saved   sync.Once
	saveErr error

	// The rest belongs to the goroutine that plays the match.
	size  int
	notes []struct{ log, draw int }
	line  []byte
}

// feed holds the lines of one attempt at the match. It is append-only.
type feed struct {
	lines [][]byte
	over  bool
	// grown is closed on the next change, to wake the readers that are waiting.
	grown chan struct{}
}

// NewLive returns a match that has yet to start.
func NewLive() *Live { return &Live{feed: new(feed)} }

// Watch is a match.Watcher. A second start frame begins the match again. It never fails: a match
// matters more than its audience.
func (l *Live) Watch(frame *match.Frame) error {
	if frame.Setup != nil {
		l.start(len(frame.Setup.Players))
	}
	if l.size > maxLiveBytes {
		return nil
	}
	kept := *frame
	kept.Seats = slices.Clone(frame.Seats)
	for i := range kept.Seats {
		l.bound(&kept.Seats[i])
	}
	l.send(&kept, false)
	if l.size > maxLiveBytes {
		l.add(failureLine(fmt.Sprintf("a live view keeps %d MiB; save the match with --replay to see it all", maxLiveBytes>>20)), true)
	}
	return nil
}

func (l *Live) start(seats int) {
	if l.notes != nil {
		l.add(failureLine("the match has started again; reload this page"), true)
		l.mu.Lock()
		l.feed = new(feed)
		l.mu.Unlock()
	}
	l.size, l.notes = 0, make([]struct{ log, draw int }, seats)
}

func (l *Live) bound(d *match.Decision) {
	notes := &l.notes[d.Seat]
	spend := func(spent *int, size int, what string) (fits bool, marker string) {
		hadRoom := *spent <= maxLiveNotes
		if *spent += size; hadRoom && *spent > maxLiveNotes {
			marker = fmt.Sprintf("\n[… %s cut: a live view keeps the first %d MiB …]\n", what, maxLiveNotes>>20)
		}
		return *spent <= maxLiveNotes, marker
	}
	if fits, marker := spend(&notes.log, len(d.Log), "log"); !fits {
		d.Log = marker
	}
	if fits, marker := spend(&notes.draw, len(d.Draw), "drawings"); !fits {
		d.Draw, d.Log = nil, d.Log+marker
	}
}

// Finish ends the match with its result.
func (l *Live) Finish(result *match.Result) { l.send(replay.NewHeader(result), true) }

// Fail ends a match that has no result.
func (l *Live) Fail(err error) { l.add(failureLine(err.Error()), true) }

func (l *Live) send(v any, last bool) {
	var err error
	if l.line, err = codec.Append(l.line[:0], v); err != nil {
		l.Fail(err)
		return
	}
	l.line = append(l.line, '\n')
	l.size += len(l.line)
	l.add(bytes.Clone(l.line), last)
}

func (l *Live) add(line []byte, last bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f := l.feed
	if f.over {
		return
	}
	f.lines, f.over = append(f.lines, line), last
	if f.grown != nil {
		close(f.grown)
		f.grown = nil
	}
}

// after returns a feed's lines from the nth, and a channel that closes when there are more, or nil at the end.
func (l *Live) after(f *feed, n int) ([][]byte, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !f.over && f.grown == nil {
		f.grown = make(chan struct{})
	}
	return f.lines[n:], f.grown
}

func (l *Live) serveLines(w http.ResponseWriter, r *http.Request) {
	setHeaders(w, linesType)
	l.mu.Lock()
	f := l.feed
	l.mu.Unlock()
	for sent := 0; ; {
		lines, grown := l.after(f, sent)
		for _, line := range lines {
			if _, err := w.Write(line); err != nil {
				return
			}
		}
		sent += len(lines)
		if grown == nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-grown:
		case <-r.Context().Done():
			return
		}
	}
}

// pack waits for the end of the match, and writes its replay.
func (l *Live) pack(ctx context.Context, w io.Writer) error {
	l.mu.Lock()
	f := l.feed
	l.mu.Unlock()
	for {
		lines, grown := l.after(f, 0)
		if grown == nil {
			var header replay.Header
			if err := json.Unmarshal(lines[len(lines)-1], &header); err != nil || header.Format == "" {
				return errors.New("the match has no result")
			}
			return replay.PackLines(w, &header, lines[:len(lines)-1])
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Live returns a site that shows a match as it is played by these bot arguments. path is where the
// match will be saved. If it is empty, a user who asks to play on gets a temporary file.
func (v *Viewer) Live(l *Live, bots []string, path string) http.Handler {
	config := matchConfig{Live: true, Bots: shellWords(bots), Name: "match" + replay.Extension}
	if path == "" {
		path, config.Save = filepath.Join(os.TempDir(), "bout-"+rand.Text()[:10]+replay.Extension), "?save"
	}
	site := v.site("/{$}", func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); {
		case query.Has("frames"):
			l.serveLines(w, r)
		case query.Has("download"):
			setHeaders(w, "application/octet-stream")
			if err := l.pack(r.Context(), w); err != nil {
				http.Error(w, err.Error(), http.StatusNotFound)
			}
		default:
			v.serveMatchPage(w, Replay{Name: "Live match", Assets: assetsFolder, Path: path}, config)
		}
	})
	if config.Save == "" {
		return site
	}
	return withPost(site, func(w http.ResponseWriter, r *http.Request) {
		// The command has been copied, so it must work even if the page is closed before the end.
		if err := l.save(context.WithoutCancel(r.Context()), path); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
}

// save writes the replay to a new file that only this user can read, unless that has been done.
func (l *Live) save(ctx context.Context, path string) error {
	l.saved.Do(func() {
		var packed bytes.Buffer
		if l.saveErr = l.pack(ctx, &packed); l.saveErr == nil {
			l.saveErr = os.WriteFile(path, packed.Bytes(), 0o600)
		}
	})
	return l.saveErr
}
