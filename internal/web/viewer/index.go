package viewer

import (
	"bufio"
	"io"
	"io/fs"
	"path"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/replay"
)

// maxListed bounds a listing, should the folder be a whole disk.
const maxListed = 50_000

// listing is the Listing of list.js.
type listing struct {
	Replays []*entry `json:"replays"`
	Reports []string `json:"reports"`
	Cut     bool     `json:"cut"`
}

type entry struct {
	Path string `json:"path"`
	// Saved is in milliseconds since 1970.
	Saved   int64         `json:"saved"`
	Error   string        `json:"error,omitempty"`
	Game    string        `json:"game"`
	Preset  string        `json:"preset"`
	Seed    int64         `json:"seed"`
	Steps   int           `json:"steps"`
	Players []entryPlayer `json:"players,omitempty"`

	size int64
}

type entryPlayer struct {
	Name   string       `json:"name"`
	Score  float64      `json:"score"`
	Rank   int          `json:"rank"`
	Status match.Status `json:"status"`
}

// index remembers the last listing, so that the next reads only the files that have changed.
type index struct {
	mu      sync.Mutex
	entries map[string]*entry
}

func (f *Folder) list() listing {
	f.index.mu.Lock()
	defer f.index.mu.Unlock()
	names, found := f.walk()
	found.Replays = make([]*entry, len(names))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var peek peeker
			defer peek.close()
			for i := next.Add(1) - 1; i < int64(len(names)); i = next.Add(1) - 1 {
				found.Replays[i] = f.describe(names[i], &peek)
			}
		})
	}
	workers.Wait()
	f.index.entries = make(map[string]*entry, len(names))
	for _, e := range found.Replays {
		f.index.entries[e.Path] = e
	}
	return found
}

// walk finds the replays and reports, passing over hidden folders and what cannot be read.
func (f *Folder) walk() (names []string, found listing) {
	found.Reports = []string{}
	_ = fs.WalkDir(f.root.FS(), ".", func(name string, item fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case item.IsDir():
			if name != "." && (strings.HasPrefix(item.Name(), ".") || item.Name() == "node_modules") {
				return fs.SkipDir
			}
		case item.Name() == reportName:
			found.Reports = append(found.Reports, name)
		case path.Ext(name) == replay.Extension:
			if found.Cut = len(names) == maxListed; found.Cut {
				return fs.SkipAll
			}
			names = append(names, name)
		}
		return nil
	})
	return names, found
}

func (f *Folder) describe(name string, peek *peeker) *entry {
	e := &entry{Path: name}
	if info, err := f.root.Stat(name); err == nil {
		e.Saved, e.size = info.ModTime().UnixMilli(), info.Size()
	}
	if old := f.index.entries[name]; old != nil && old.Error == "" && old.Saved == e.Saved && old.size == e.size {
		return old
	}
	header, err := f.readHeader(name, peek)
	if err != nil {
		e.Error = err.Error()
		return e
	}
	e.Game, e.Preset, e.Seed, e.Steps = header.Game, header.Preset, header.Seed, header.Steps
	for _, p := range header.Players {
		e.Players = append(e.Players, entryPlayer{Name: p.Name, Score: p.Score, Rank: p.Rank, Status: p.Status})
	}
	return e
}

func (f *Folder) readHeader(name string, peek *peeker) (*replay.Header, error) {
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if header := peek.header(file); header != nil {
		return header, nil
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	reader, err := replay.NewReader(name, file)
	if err != nil {
		return nil, err
	}
	reader.Close()
	return &reader.Header, nil
}

// peeker reads ordinary headers with one unpacker. A replay.Reader makes its own, whose window costs
// far more than the header does.
type peeker struct {
	unpacker *zstd.Decoder
	lines    *bufio.Reader
}

var currentFormat = replay.NewHeader(&match.Result{})

// header returns nil for anything unusual, which a replay.Reader can then read or explain.
func (p *peeker) header(file io.Reader) *replay.Header {
	if p.unpacker == nil {
		unpacker, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<20))
		if err != nil {
			return nil
		}
		p.unpacker, p.lines = unpacker, bufio.NewReaderSize(unpacker, 64<<10)
	}
	if p.unpacker.Reset(file) != nil {
		return nil
	}
	p.lines.Reset(p.unpacker)
	line, err := p.lines.ReadSlice('\n')
	header := new(replay.Header)
	if err != nil || jsonv2.Unmarshal(line, header) != nil || len(header.Players) == 0 || header.Steps < 0 ||
		header.Format != currentFormat.Format || header.FormatVersion != currentFormat.FormatVersion {
		return nil
	}
	return header
}

func (p *peeker) close() {
	if p.unpacker != nil {
		p.unpacker.Close()
	}
}
