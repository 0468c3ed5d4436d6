package env

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/edsrzf/mmap-go"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// protocol is the version of what Serve and the Python package say to each other.
const protocol = 1

// opening is the first line that Serve reads. All else that is not said here is as in Config.
type opening struct {
	Protocol int             `json:"protocol" bout:"required"`
	Game     string          `json:"game" bout:"required"`
	Preset   string          `json:"preset"`
	Map      string          `json:"map"`
	Rules    json.RawMessage `json:"rules"`
	Players  *int            `json:"players"`
	// Rows, if given, is the number of the caller's seats. Otherwise there is one match.
	Rows      *int     `json:"rows"`
	Seat      int      `json:"seat"`
	Opponents []string `json:"opponents"`
	Expert    string   `json:"expert"`
	Reward    string   `json:"reward"`
	Threads   int      `json:"threads"`
	Record    bool     `json:"record"`
}

// welcome answers the opening.
type welcome struct {
	Players int         `json:"players"`
	Spaces  game.Spaces `json:"spaces"`
	Arrays  []Place     `json:"arrays"`
}

// failure answers a line that failed.
type failure struct {
	Error string `json:"error"`
	// Argument is true for an ArgumentError.
	Argument bool `json:"argument"`
}

// saving is the line that asks for a replay.
type saving struct {
	Row  int    `json:"row"`
	Path string `json:"path" bout:"required"`
}

// Pipe connects Serve to its caller.
type Pipe struct {
	In         io.Reader
	Out, Notes io.Writer
	// Allocate is as for New.
	Allocate func(size int) ([]byte, error)
}

// Serve answers each line with one, until the input ends or says "close". The first opens an Env. Each
// later one is "reset", "step" or a saving, and its answer is empty unless it failed. A line that starts
// with "echo " is its own answer, by which a caller that was interrupted finds its place again.
func Serve(ctx context.Context, games engine.Finder, pipe Pipe) error {
	// The heap is small and every episode allocates, so by default the collector would run all the time.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s := &server{games: games, pipe: pipe}
	defer func() {
		if s.env != nil {
			s.env.Close()
		}
	}()
	in := bufio.NewReaderSize(pipe.In, maxLine)
	// A caller that leaves while a bot thinks is noticed by reading ahead, which a quick call has no need of.
	peeked := make(chan struct{}, 1)
	peek := func() {
		// A caller waits for its answer unless it is leaving, by "close" or by its end.
		if next, err := in.Peek(1); err != nil || next[0] == 'c' {
			hangUp()
		}
		peeked <- struct{}{}
	}
	for {
		line, err := in.ReadSlice('\n')
		if errors.Is(err, io.EOF) || string(line) == "close\n" {
			return nil
		} else if err != nil {
			return fmt.Errorf("read a request: %w", err)
		}
		request := string(line)
		watch := time.AfterFunc(watchDelay, peek)
		answer := s.answer(ctx, request)
		quick := watch.Stop()
		if ctx.Err() != nil {
			return nil
		}
		if _, err := pipe.Out.Write(answer); err != nil {
			return err
		}
		if !quick {
			<-peeked
		}
	}
}

const (
	// maxLine bounds a request.
	maxLine    = 1 << 20
	watchDelay = 200 * time.Millisecond
)

type server struct {
	games engine.Finder
	pipe  Pipe
	env   *Env
	line  []byte
}

func (s *server) answer(ctx context.Context, request string) []byte {
	var answer any
	var err error
	switch {
	case s.env == nil:
		answer, err = s.open(ctx, []byte(request))
	case strings.HasPrefix(request, "echo "):
		return []byte(request)
	case request == "step\n":
		err = s.env.Step(ctx)
	case request == "reset\n":
		err = s.env.Reset(ctx)
	default:
		var save saving
		if err = codec.Decode([]byte(request), &save, codec.Options{Closed: true}); err == nil {
			err = s.env.SaveReplay(save.Row, save.Path)
		}
	}
	if err != nil {
		f := &failure{Error: err.Error()}
		if bug, ok := errors.AsType[*engine.PanicError](err); ok {
			f.Error += "\n" + string(bug.Stack)
		} else {
			_, f.Argument = errors.AsType[ArgumentError](err)
		}
		answer = f
	}
	if s.line = s.line[:0]; answer != nil {
		s.line, _ = codec.Append(s.line, answer) // It holds only strings and integers.
	}
	s.line = append(s.line, '\n')
	return s.line
}

func (s *server) open(ctx context.Context, request []byte) (*welcome, error) {
	c, err := s.configure(request)
	if err != nil {
		return nil, ArgumentError{err}
	}
	if s.env, err = New(ctx, c, s.pipe.Allocate); err != nil {
		s.env = nil
		return nil, err
	}
	return &welcome{Players: c.Players, Spaces: s.env.Layout.Spaces, Arrays: s.env.Places}, nil
}

func (s *server) configure(request []byte) (c Config, err error) {
	var o opening
	if err := codec.Decode(request, &o, codec.Options{}); err != nil {
		return c, err
	}
	if o.Protocol != protocol {
		return c, fmt.Errorf("the Python package speaks protocol %d, and this program %d; install both from one release", o.Protocol, protocol)
	}
	g, err := s.games.Find(o.Game)
	if err != nil {
		return c, err
	}
	c = Config{
		Players: g.DefaultSeats(), Matches: 1, Seat: o.Seat, Opponents: o.Opponents,
		Expert: o.Expert, Reward: o.Reward, Threads: o.Threads, Record: o.Record, Notes: s.pipe.Notes,
	}
	if o.Players != nil {
		c.Players = *o.Players
	}
	if err := g.CheckSeats(c.Players); err != nil {
		return c, fmt.Errorf("players: %w", err)
	}
	if o.Rows != nil {
		if c.Matches = *o.Rows / c.rowsPerMatch(); *o.Rows%c.rowsPerMatch() != 0 {
			return c, fmt.Errorf("with all seats, the number of environments must be a multiple of the %d players, not %d", c.Players, *o.Rows)
		}
	}
	if c.Rules, err = (config.RuleChoice{Preset: o.Preset, Map: o.Map}).Resolve(g); err == nil && o.Rules != nil {
		err = c.Rules.Merge(o.Rules)
	}
	return c, err
}

// Shared is the allocator for a caller that has handed this process an open file, by its descriptor or
// Windows handle, and maps it too. The mapping lasts as long as the process.
func Shared(descriptor uintptr) func(size int) ([]byte, error) {
	return func(size int) (memory []byte, err error) {
		file := os.NewFile(descriptor, "shared memory")
		// Closed now, it is not inherited by any opponent.
		defer file.Close()
		if err = file.Truncate(int64(size)); err == nil {
			memory, err = mmap.Map(file, mmap.RDWR, 0)
		}
		if err != nil {
			return nil, fmt.Errorf("share %d bytes of memory: %w", size, err)
		}
		return memory, nil
	}
}
