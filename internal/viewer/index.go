package viewer

import (
	"io/fs"
	"path"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
)

// maxListed bounds a listing, should the folder be a whole disk.
const maxListed = 50_000

// listing is the Listing of list.js.
type listing struct {
	Replays   []*entry `json:"replays"`
	Reports   []string `json:"reports"`
	Cut       bool     `json:"cut"`
	Projector bool     `json:"projector"`
	// Round is a tournament's earliest with an unwatched replay, or 0.
	Round int `json:"round"`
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
	// Watched and Sealed are as Folder.seal says.
	Watched bool `json:"watched,omitempty"`
	Sealed  bool `json:"sealed,omitempty"`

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
	entries map[string]entry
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
			for i := next.Add(1) - 1; i < int64(len(names)); i = next.Add(1) - 1 {
				found.Replays[i] = f.describe(names[i])
			}
		})
	}
	workers.Wait()
	f.index.entries = make(map[string]entry, len(names))
	for _, e := range found.Replays {
		f.index.entries[e.Path] = *e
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

func (f *Folder) describe(name string) *entry {
	e := &entry{Path: name}
	if info, err := f.root.Stat(name); err == nil {
		e.Saved, e.size = info.ModTime().UnixMilli(), info.Size()
	}
	if old, ok := f.index.entries[name]; ok && old.Error == "" && old.Saved == e.Saved && old.size == e.size {
		return &old
	}
	header, err := f.readHeader(name)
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

func (f *Folder) readHeader(name string) (*replay.Header, error) {
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := replay.NewReader(name, file)
	if err != nil {
		return nil, err
	}
	reader.Close()
	return &reader.Header, nil
}
