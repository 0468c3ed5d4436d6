package runfolder

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
)

const (
	// syncInterval spares each match a wait for the disk that is longer than the match.
	syncInterval = time.Second
	// maxLine is far more than a result takes.
	maxLine = 4 << 20
)

// Entry is a line of matches.jsonl.
type Entry struct {
	// ID is unique in the run, and the same however often the run is resumed.
	ID string `json:"id"`
	match.Result
	// Varied holds the rules that were drawn from the seed.
	Varied map[string]float64 `json:"varied,omitempty"`
	// Replay is the path of the match's replay within the folder, with slashes, if it was kept.
	Replay string `json:"replay,omitempty"`
}

// Hash returns the result's fingerprint as a number, which is 0 if it has none.
func (e *Entry) Hash() uint64 {
	hash, _ := strconv.ParseUint(e.Fingerprint, 16, 64)
	return hash
}

// matchLog is matches.jsonl. A result is recorded once the end of its line is written.
type matchLog struct {
	file *os.File
	// size is where the last whole line ends.
	size int64
	line []byte

	unsynced atomic.Bool
	// syncErr holds the first failure to sync, which a later success does not undo.
	syncErr    atomic.Pointer[error]
	stop, done chan struct{}
}

func openLog(ctx context.Context, path string, visit func(*Entry) error) (*matchLog, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, fileio.Cause(err))
	}
	l := &matchLog{file: file, stop: make(chan struct{}), done: make(chan struct{})}
	if err := l.read(ctx, visit); err != nil {
		_ = file.Close()
		return nil, err
	}
	go l.keepSynced()
	return l, nil
}

// read visits the whole lines, and cuts off a half-written one.
func (l *matchLog) read(ctx context.Context, visit func(*Entry) error) error {
	info, err := l.file.Stat()
	if err != nil {
		return err
	}
	lines := bufio.NewScanner(io.NewSectionReader(l.file, 0, info.Size()))
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(wholeLines)
	number := 1
	for ; lines.Scan(); number++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		line := lines.Bytes()
		if len(bytes.TrimSpace(line)) > 0 {
			e, err := parseEntry(line)
			if err != nil && l.size+int64(len(line)) == info.Size() {
				break
			}
			if err == nil {
				err = visit(e)
			}
			if err != nil {
				return l.damaged(number, err)
			}
		}
		l.size += int64(len(line))
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return l.damaged(number, errors.New("it is too long to be a result"))
	} else if err != nil || l.size == info.Size() {
		return err
	}
	return l.unwritable(l.file.Truncate(l.size))
}

// wholeLines splits text into lines with their ends, and drops what follows the last.
func wholeLines(data []byte, _ bool) (int, []byte, error) {
	if n := bytes.IndexByte(data, '\n') + 1; n > 0 {
		return n, data[:n], nil
	}
	return 0, nil, nil
}

func parseEntry(line []byte) (*Entry, error) {
	e := new(Entry)
	if err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\uFEFF")), e, jsontext.AllowInvalidUTF8(true)); err != nil || e.ID == "" || len(e.Players) == 0 {
		return nil, errors.New("it is not the result of a match")
	}
	return e, nil
}

func (l *matchLog) damaged(line int, err error) error {
	return fmt.Errorf("%s, line %d: %w; delete that line, and any match that is then missing will be played again", l.file.Name(), line, err)
}

func (l *matchLog) append(e *Entry) (err error) {
	if failed := l.syncErr.Load(); failed != nil {
		return *failed
	}
	if l.line, err = codec.Append(l.line[:0], e); err != nil {
		return fmt.Errorf("encode the result of match %s: %w", e.ID, err)
	}
	l.line = append(l.line, '\n')
	if _, err := l.file.WriteAt(l.line, l.size); err != nil {
		_ = l.file.Truncate(l.size) // Failing that, the next run drops the half line.
		return l.unwritable(err)
	}
	l.size += int64(len(l.line))
	l.unsynced.Store(true)
	return nil
}

func (l *matchLog) keepSynced() {
	defer close(l.done)
	ticker := time.NewTicker(syncInterval)
	defer ticker.Stop()
	for stopped := false; !stopped; {
		select {
		case <-ticker.C:
		case <-l.stop:
			stopped = true
		}
		if l.unsynced.Swap(false) {
			if err := l.unwritable(l.file.Sync()); err != nil {
				l.syncErr.CompareAndSwap(nil, &err)
			}
		}
	}
}

func (l *matchLog) close() error {
	close(l.stop)
	<-l.done
	err := l.unwritable(l.file.Close())
	if failed := l.syncErr.Load(); failed != nil {
		return *failed
	}
	return err
}

func (l *matchLog) unwritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", l.file.Name(), fileio.Cause(err))
}
