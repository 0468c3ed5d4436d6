package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
)

const packedBot = "application/gzip"

// capped fails once it has been given more than its room.
type capped struct {
	io.Writer
	room int64
}

var errNoRoom = errors.New("too large")

func (c *capped) Write(p []byte) (int, error) {
	if c.room -= int64(len(p)); c.room < 0 {
		return 0, errNoRoom
	}
	return c.Writer.Write(p)
}

// Push packs a bot and sends it, unless it comes to more than limit bytes.
func (c *Client) Push(ctx context.Context, source *bot.Source, note string, limit int64) (v api.Version, err error) {
	file, err := os.CreateTemp("", "bout-push-")
	if err != nil {
		return v, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	buffered := bufio.NewWriter(file)
	packed := &capped{buffered, limit}
	if err := source.Pack(packed); packed.room < 0 {
		return v, fmt.Errorf("%s is larger than the contest's limit of %s when packed; leave out what it does not need, as by naming that in .gitignore",
			source.Name, strings.Replace(humanize.IBytes(uint64(limit)), ".0 ", " ", 1))
	} else if err = errors.Join(err, buffered.Flush()); err != nil {
		return v, err
	}
	size := limit - packed.room
	return decode[api.Version](ctx, c, request{
		method: http.MethodPost, route: "/me/versions" + query("note", note), body: io.NewSectionReader(file, 0, size), size: size, mediaType: packedBot,
	})
}

// File is something that a server offers for download.
type File struct {
	client      *Client
	route       string
	idleTimeout time.Duration
	// private is for a file that other users of this machine should not read.
	private bool
	// onHeader, if set, is shown the headers of the answer.
	onHeader func(http.Header)
}

// Replay is a match's replay.
func (c *Client) Replay(id api.MatchID) File {
	return File{client: c, route: "/matches/" + id.String() + "/replay"}
}

// Source is what a team pushed. Version 0 is its entry for the finals, or else its newest.
func (c *Client) Source(team string, version int) File {
	return File{client: c, route: versionRoute(team, version) + "/source"}
}

// Export is every finished match of a kind, or with "", of all kinds but trials.
func (c *Client) Export(kind string) File {
	return File{client: c, route: "/admin/export" + query("kind", kind)}
}

// Losses are the versions and matches whose files a backup lacks. First describes some or all of them.
type Losses struct {
	Count int
	First []string
}

// Backup is the whole contest. The server is silent while it copies its database and checks its files.
// Fetching it fills in lost.
func (c *Client) Backup(allReplays bool, lost *Losses) File {
	note := func(header http.Header) {
		lost.Count, _ = strconv.Atoi(header.Get(api.LossCountHeader))
		for _, escaped := range header.Values(api.LossHeader) {
			if loss, err := url.PathUnescape(escaped); err == nil {
				lost.First = append(lost.First, loss)
			}
		}
	}
	return File{client: c, route: "/admin/backup" + query("allReplays", allReplays), idleTimeout: 30 * time.Minute, private: true, onHeader: note}
}

func (f File) fetch(ctx context.Context, take func(name string, content io.Reader) error) error {
	return f.client.do(ctx, request{method: http.MethodGet, route: f.route, idleTimeout: f.idleTimeout}, func(header http.Header, content io.Reader) error {
		_, parameters, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
		name := parameters["filename"]
		if !filepath.IsLocal(name) || name != filepath.Base(name) || name[0] == '.' || name != plain.Line(name) {
			return fmt.Errorf("%s did not answer with a file that has a plain name; check the address", f.client.Server)
		}
		if f.onHeader != nil {
			f.onHeader(header)
		}
		return take(name, content)
	})
}

// Copy writes the file to w.
func (f File) Copy(ctx context.Context, w io.Writer) error {
	return f.fetch(ctx, func(_ string, content io.Reader) error {
		_, err := io.Copy(w, content)
		return err
	})
}

// Save writes the file whole or not at all, and returns where. If path is "" or a folder, the file
// goes there under the server's name for it.
func (f File) Save(ctx context.Context, path string) (saved string, err error) {
	err = f.fetch(ctx, func(name string, content io.Reader) error {
		saved = path
		if info, err := os.Stat(path); path == "" || os.IsPathSeparator(path[len(path)-1]) || err == nil && info.IsDir() {
			saved = filepath.Join(path, name)
		}
		write := fileio.WriteAtomic
		if f.private {
			write = fileio.WritePrivate
		}
		return write(saved, func(w io.Writer) error {
			_, err := io.Copy(w, content)
			return err
		})
	})
	return saved, err
}

// Downloaded is what SaveReplays did.
type Downloaded struct {
	Files []string `json:"files"`
	// Present counts the replays that were in the folder already, and Pruned those that the server no longer has.
	Present int `json:"present"`
	Pruned  int `json:"pruned"`
}

// SaveReplays fetches the replays of some matches, except for those that a folder has.
func (c *Client) SaveReplays(ctx context.Context, matches []api.Match, dir string) (Downloaded, error) {
	d := Downloaded{Files: []string{}}
	for _, m := range matches {
		path := filepath.Join(dir, m.ID.String()+replay.Extension)
		// A match that the organiser has had played again is newer than its file.
		if info, err := os.Stat(path); err == nil && info.ModTime().After(m.FinishedAt) {
			d.Present++
			continue
		}
		if !m.HasReplay {
			d.Pruned++
			continue
		}
		_, err := c.Replay(m.ID).Save(ctx, path)
		switch refusal, refused := errors.AsType[*Refusal](err); {
		case err == nil:
			d.Files = append(d.Files, path)
		case refused && refusal.Status == http.StatusNotFound:
			d.Pruned++
		default:
			return d, err
		}
	}
	return d, nil
}
