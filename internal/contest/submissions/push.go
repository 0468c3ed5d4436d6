package submissions

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
	"github.com/bout-arena/bout/internal/text/program"
)

// Upload is a bot on its way in.
type Upload struct {
	// Body is a .tar.gz or a .zip.
	Body io.Reader
	// Size is the body's length if that is known, so that one too large is refused unread.
	Size int64
	// Note is the team's own remark on the version.
	Note string
	// Seen, if set, is the number of the team's newest version when the upload's form was shown. If the
	// newest is now a later one, with the same file and note, this upload repeats it and adds nothing.
	Seen *int
}

// mayRepeat reports whether a version may have come from the same form as the upload.
func (u *Upload) mayRepeat(newest store.Version) bool {
	return u.Seen != nil && newest.Number > *u.Seen && !newest.Discarded
}

// Push stores a new version of the caller's bot, and queues it to be built and tried. Once Push has
// returned, the version survives any crash. What can be refused without the body is refused before
// that is read. An error in reading it is returned as it is.
func (s *Service) Push(ctx context.Context, who auth.Caller, u Upload) (api.Version, error) {
	note, err := api.CleanNote(u.Note)
	if err != nil {
		return api.Version{}, err
	}
	t, err := store.Get(ctx, s.db, func(tx *store.Tx) (store.Team, error) {
		t, err := s.checkPush(tx, who, u.Size)
		if errors.Is(err, api.ErrTooMany) && u.mayRepeat(tx.NthNewestVersion(t.ID, 1)) {
			return t, nil // Only the body can tell.
		}
		return t, err
	})
	if s.dir.LowOnSpace() {
		s.dir.TrimCache()
	}
	switch limit := s.config().Limits.PendingPushes; {
	case err != nil:
		return api.Version{}, err
	case s.dir.LowOnSpace():
		return api.Version{}, datadir.ErrFull
	case !s.uploads.begin(t.ID, limit):
		return api.Version{}, api.RetryLater(5*time.Second, "your team has %d uploads under way", limit)
	}
	defer s.uploads.end(t.ID)
	v := store.Version{Team: t.ID, Member: who.Actor().Member, Note: note, Status: api.VersionQueued}
	staged, err := s.receive(u.Body, &v)
	if err != nil {
		return api.Version{}, datadir.MapFull(err)
	}
	defer os.Remove(staged)
	// What counts for the deadline is when the last byte came.
	v.PushedAt = s.db.Now()
	if v.UnpackedBytes, err = s.measure(ctx, staged); err != nil {
		return api.Version{}, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		newest := tx.NthNewestVersion(t.ID, 1)
		if u.mayRepeat(newest) && newest.Hash == v.Hash && newest.Note == v.Note {
			v.Number = newest.Number
			return nil
		}
		t, err := s.checkPush(tx, who, v.Bytes)
		if err != nil {
			return err
		}
		if err := s.checkQuota(tx, v); err != nil {
			return err
		}
		frozen := s.frozenSince(t)
		v.Late = frozen != 0 && v.PushedAt >= frozen
		// Finals that have started meanwhile have not waited for this push.
		v.Number, v.Late = newest.Number+1, v.Late || s.db.State().EntryInUse(t.Tags)
		tx.AddVersion(v)
		auditMember(tx, who, "push", t, v)
		tx.Log("version pushed", "team", t.Name, "version", v.Number, "bytes", v.Bytes, "unpackedBytes", v.UnpackedBytes)
		return s.dir.Place(staged, datadir.BotFile(v.Hash))
	})
	if err != nil {
		return api.Version{}, err
	}
	return s.Get(context.WithoutCancel(ctx), who, "", v.Number)
}

// checkPush returns the caller's team, if that may push so many bytes now.
func (s *Service) checkPush(tx *store.Tx, who auth.Caller, size int64) (store.Team, error) {
	limits := &s.config().Limits
	t, err := teams.RequirePlaying(tx, who)
	switch {
	case err != nil:
		return t, err
	case size > int64(limits.Upload):
		return t, s.tooLarge()
	case tx.CountPendingVersions(t.ID) >= limits.PendingPushes:
		return t, api.RetryLater(10*time.Second, "your team has %d pushes waiting to be built and tried, which is the limit", limits.PendingPushes)
	}
	if wait := time.Hour - tx.Now().Sub(tx.NthNewestVersion(t.ID, limits.PushesHour).PushedAt); wait > 0 {
		return t, api.RetryLater(wait, "your team has pushed %d times in an hour, which is the limit", limits.PushesHour)
	}
	return t, nil
}

func (s *Service) tooLarge() error {
	return api.Errorf(api.ErrTooLarge, "the bot is larger than the limit of %s when packed; leave out what it does not need, as by naming that in .gitignore",
		s.config().Limits.Upload)
}

// checkQuota counts nothing for a file that the team has stored already.
func (s *Service) checkQuota(tx *store.Tx, v store.Version) error {
	used, size, limit := settings.Size(tx.UnpackedBytes(v.Team)), settings.Size(max(v.Bytes, v.UnpackedBytes)), s.config().Limits.TeamStorage
	switch stored := tx.StoredBytes(v.Team); {
	case slices.Contains(tx.HashOwners(v.Hash), v.Team):
		return nil
	case used+size <= limit && stored+v.Bytes <= s.dir.TeamShare():
		return nil
	case used+size <= limit:
		return api.Errorf(api.ErrTooLarge, "the server's disk is short, and your team's files take %s of it; discard old versions, or ask the organiser for more room",
			settings.Size(stored))
	case size > limit:
		return api.Errorf(api.ErrTooLarge, "the bot takes %s unpacked, and a team's limit is %s; leave out what it does not need, or ask the organiser for more", size, limit)
	}
	return api.Errorf(api.ErrTooLarge, "your team's versions take %s unpacked, and this one's %s would pass the limit of %s; discard old ones, or ask the organiser for more",
		used, size, limit)
}

// measure returns a staged upload's unpacked size. It writes nothing, but can take a core for seconds.
func (s *Service) measure(ctx context.Context, staged string) (int64, error) {
	select {
	case s.measurements <- struct{}{}:
		defer func() { <-s.measurements }()
		return datadir.UnpackedSize(staged)
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

// receive stages an upload, and fills in its version's format, size and hash.
func (s *Service) receive(body io.Reader, v *store.Version) (staged string, err error) {
	limit := int64(s.config().Limits.Upload)
	buffered := bufio.NewReaderSize(io.LimitReader(body, limit+1), 64<<10)
	switch start, err := buffered.Peek(2); {
	case err != nil && !errors.Is(err, io.EOF):
		return "", err
	case bytes.Equal(start, []byte{0x1f, 0x8b}):
		v.Format = ".tar.gz"
	case string(start) == "PK":
		v.Format = ".zip"
	default:
		return "", api.Errorf(api.ErrInvalid, "the upload is not a .zip or a .tar.gz; pack your bot's folder as one of those, or use %s", program.Command("push"))
	}
	hash := sha256.New()
	staged, err = s.dir.Stage(func(w io.Writer) (err error) {
		if v.Bytes, err = io.Copy(io.MultiWriter(w, hash), buffered); v.Bytes > limit {
			return s.tooLarge()
		}
		return err
	})
	v.Hash = hex.EncodeToString(hash.Sum(nil))
	return staged, err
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
