package contest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
)

// Download is a file that a caller may have. It has to be closed.
type Download struct {
	io.ReadCloser
	// Name is a safe name to save it under.
	Name string
	Size int64
}

func (c *Contest) download(stored, name string) (*Download, error) {
	file, err := os.Open(c.folder.path(stored))
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return &Download{ReadCloser: file, Name: name, Size: info.Size()}, nil
}

// Replay opens a match's replay, without the logs, drawings and private fields of other teams' seats.
func (c *Contest) Replay(ctx context.Context, who Caller, id MatchID) (*Download, error) {
	var m *matchRow
	var own []int
	err := c.read(ctx, func(tx *store.Tx) (err error) {
		if m, err = findMatch(tx, who, id); err == nil {
			own = ownSeats(who, seatedBots(tx, m.seats))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if m.result == nil {
		return nil, refuse(ErrNotFound, "match %d has not been played, so it has no replay", id)
	}
	d, err := c.download(replayName(id), id.String()+replay.Extension)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, refuse(ErrNotFound, "the replay of match %d has been deleted to save space; its result stays", id)
	}
	if err != nil || len(own) == len(m.seats) {
		return d, err
	}
	defer d.Close()
	return c.redact(ctx, d, own)
}

// redact writes a replay for the owner of some seats to a scratch file. That takes megabytes of memory,
// so only a few are written at once, and none at the pace of its reader.
func (c *Contest) redact(ctx context.Context, whole *Download, own []int) (*Download, error) {
	select {
	case c.redactions <- struct{}{}:
		defer func() { <-c.redactions }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	reader, err := replay.NewReader(whole.Name, whole)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	file, err := os.CreateTemp(c.folder.path(scratchFolder), "")
	if err != nil {
		return nil, explain(err)
	}
	d := &Download{ReadCloser: scratchFile{file}, Name: whole.Name}
	if err = reader.Redact(c.games, own, file); err == nil {
		d.Size, err = file.Seek(0, io.SeekCurrent)
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		_ = d.Close()
		return nil, explain(err)
	}
	return d, nil
}

// mostRedactions leaves the other cores to the matches and the pages.
func mostRedactions() int { return min(max(runtime.GOMAXPROCS(0)/2, 2), 8) }

// scratchFile is deleted once it is closed.
type scratchFile struct{ *os.File }

func (f scratchFile) Close() error { return errors.Join(f.File.Close(), os.Remove(f.Name())) }

// VersionSource opens the file that a team pushed, for that team or the organiser. The arguments are
// as for [Contest.Version].
func (c *Contest) VersionSource(ctx context.Context, who Caller, teamName string, number int) (*Download, error) {
	var t *team
	var v Version
	transact := c.read
	if who.IsAdmin() {
		transact = c.write
	}
	err := transact(ctx, func(tx *store.Tx) (err error) {
		if t, v, err = c.findVersion(tx, who, teamName, number); err != nil {
			return err
		}
		if v.Discarded {
			return refuse(ErrNotFound, "version %d of %s was discarded", v.Version, t.name)
		}
		if who.IsAdmin() {
			c.audit(tx, "fetch-source", t.name, fmt.Sprint("version ", v.Version))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c.download(botName(v.Hash), fmt.Sprintf("%s-v%d%s", t.name, v.Version, v.format))
}

// Bot opens the pushed file that a job names by its hash, which is the file's SHA-256, for a worker
// or the organiser.
func (c *Contest) Bot(who Caller, hash string) (*Download, error) {
	if err := who.RequireAdmin(); err != nil && !who.IsWorker() {
		return nil, err
	}
	if bot.IsHash(hash) {
		if d, err := c.download(botName(hash), hash); !errors.Is(err, fs.ErrNotExist) {
			return d, err
		}
	}
	return nil, refuse(ErrNotFound, "no bot has the hash %.80q", hash)
}

// Source is the [runner.SourceFunc] for a runner on this machine.
func (c *Contest) Source(ctx context.Context, g *engine.Game, hash string) (*bot.Source, error) {
	if !bot.IsHash(hash) {
		return nil, fmt.Errorf("%.80q is not a bot's hash", hash)
	}
	return runner.ResolvePushed(ctx, g, c.folder.path(botName(hash)))
}
