package contest

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/text/plain"
)

// MaxNote is the longest that a note or a reason can be, in characters.
const MaxNote = 200

// Upload is a bot on its way in.
type Upload struct {
	// Body is a .tar.gz or a .zip.
	Body io.Reader
	// Size is the body's length if that is known, so that one too large is refused unread.
	Size int64
	// Note is the team's own remark on the version.
	Note string
}

// Push stores a new version of the caller's bot, and queues it to be built and tried. Once Push has
// returned, the version survives any crash. What can be refused without the body is refused before
// that is read. An error in reading it is returned as it is.
func (c *Contest) Push(ctx context.Context, who Caller, u Upload) (Version, error) {
	note, err := checkNote(u.Note)
	if err == nil {
		err = c.read(ctx, func(tx *store.Tx) error { return c.mayPush(tx, who, u.Size) })
	}
	if err != nil {
		return Version{}, err
	}
	if c.lowOnDisk() {
		return Version{}, errDiskFull
	}
	if !c.uploads.begin(who.team, c.settings.Limits.PendingPushes) {
		return Version{}, refuseFor(5*time.Second, "your team has %d uploads under way", c.settings.Limits.PendingPushes)
	}
	defer c.uploads.end(who.team)
	file, err := c.receive(u.Body)
	if err != nil {
		return Version{}, explain(err)
	}
	defer os.Remove(file.staged)
	var number int
	err = c.write(ctx, func(tx *store.Tx) error {
		if err := c.mayPush(tx, who, file.bytes); err != nil {
			return err
		}
		if err := c.mayStore(tx, who.team, file); err != nil {
			return err
		}
		number = newestVersion(tx, who.team) + 1
		tx.Exec(`INSERT INTO versions (team, number, hash, bytes, format, note, pushed_at, late, status) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'queued')`,
			who.team, number, file.hash, file.bytes, file.format, note, c.millis(), c.frozenAt(c.state.Load()) != 0)
		return c.folder.place(file.staged, botName(file.hash))
	})
	if err != nil {
		return Version{}, err
	}
	c.log.Info("version pushed", "team", who.name, "version", number, "bytes", file.bytes)
	return c.Version(context.WithoutCancel(ctx), who, "", number)
}

func checkNote(note string) (string, error) {
	if utf8.RuneCountInString(note) > MaxNote {
		return "", refuse(ErrInvalid, "a note or a reason has at most %d characters; shorten it", MaxNote)
	}
	return plain.Line(strings.ToValidUTF8(strings.TrimSpace(note), "\uFFFD")), nil
}

func (c *Contest) mayPush(tx *store.Tx, who Caller, size int64) error {
	t, err := playingTeam(tx, who)
	if err != nil {
		return err
	}
	limits := &c.settings.Limits
	if size > int64(limits.Upload) {
		return c.tooLarge()
	}
	if tx.Int(`SELECT count(*) FROM versions WHERE team = ? AND `+isPending, t.id) >= int64(limits.PendingPushes) {
		return refuseFor(10*time.Second, "your team has %d pushes waiting to be built and tried, which is the limit", limits.PendingPushes)
	}
	earliest := tx.Int(`SELECT pushed_at FROM versions WHERE team = ? ORDER BY number DESC LIMIT 1 OFFSET ?`, t.id, limits.PushesHour-1)
	if wait := c.untilAnHourAfter(earliest); wait > 0 {
		return refuseFor(wait, "your team has pushed %d times in an hour, which is the limit", limits.PushesHour)
	}
	return nil
}

func (c *Contest) untilAnHourAfter(millis int64) time.Duration {
	return time.UnixMilli(millis).Add(time.Hour).Sub(c.now())
}

func (c *Contest) tooLarge() error {
	return refuse(ErrTooLarge, "the bot is larger than the limit of %s when packed; leave out what it does not need, as by naming that in .gitignore",
		c.settings.Limits.Upload)
}

func (c *Contest) mayStore(tx *store.Tx, team int64, file received) error {
	stored, limit := storedBytes(tx, team), c.settings.Limits.TeamStorage
	if stored+file.bytes <= int64(limit) || tx.Int(`SELECT count(*) FROM versions WHERE hash = ? AND team = ? AND NOT discarded`, file.hash, team) > 0 {
		return nil
	}
	return refuse(ErrTooLarge, "your team's versions take %s, and this one would pass the limit of %s; discard old ones, or ask the organiser for more",
		settings.Size(stored), limit)
}

// received is an upload in the scratch folder.
type received struct {
	staged, hash, format string
	bytes                int64
}

// receive opens nothing of an upload: that is left to its build, which may be on another machine.
func (c *Contest) receive(body io.Reader) (file received, err error) {
	limit := int64(c.settings.Limits.Upload)
	buffered := bufio.NewReaderSize(io.LimitReader(body, limit+1), 64<<10)
	switch start, err := buffered.Peek(2); {
	case err != nil && !errors.Is(err, io.EOF):
		return file, err
	case bytes.Equal(start, []byte{0x1f, 0x8b}):
		file.format = ".tar.gz"
	case string(start) == "PK":
		file.format = ".zip"
	default:
		return file, refuse(ErrInvalid, "the upload is not a .zip or a .tar.gz; pack your bot's folder as one of those, or use bout push")
	}
	hash := sha256.New()
	file.staged, err = c.folder.stage(func(w io.Writer) (err error) {
		if file.bytes, err = io.Copy(io.MultiWriter(w, hash), buffered); file.bytes > limit {
			return c.tooLarge()
		}
		return err
	})
	file.hash = hex.EncodeToString(hash.Sum(nil))
	return file, err
}

// uploads counts each team's uploads under way, which take disk before they are versions.
type uploads struct {
	mu     sync.Mutex
	byTeam map[int64]int
}

func (u *uploads) begin(team int64, limit int) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.byTeam[team] >= limit {
		return false
	}
	if u.byTeam == nil {
		u.byTeam = map[int64]int{}
	}
	u.byTeam[team]++
	return true
}

func (u *uploads) end(team int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.byTeam[team]--
}
