package contest

import (
	"archive/tar"
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/store"
)

// Export writes every match that is no longer queued, oldest first, as JSON Lines of [Match], for the
// organiser. kind is "" for all but trials. If it refuses, it has written nothing.
func (c *Contest) Export(ctx context.Context, who Caller, kind MatchKind, w io.Writer) error {
	err := c.administer(ctx, who, func(tx *store.Tx) error {
		c.audit(tx, "export", string(kind), "")
		return kind.check()
	})
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	// Page by page, so that a slow reader holds no transaction.
	for after := MatchID(0); err == nil; {
		var page []Match
		err = c.read(ctx, func(tx *store.Tx) error {
			for _, m := range queryMatches(tx, `WHERE id > ?1 AND +state != 'queued' AND (+kind = ?2 OR ?2 = '' AND +kind != 'trial') ORDER BY id LIMIT ?3`, after, kind, MaxPage) {
				page, after = append(page, c.describeMatch(tx, who, m)), m.id
			}
			return nil
		})
		if err == nil && len(page) == 0 {
			return buffered.Flush()
		}
		for i := 0; i < len(page) && err == nil; i++ {
			err = encoder.Encode(page[i])
		}
	}
	return err
}

// Backup writes the contest as a .tar.gz while it runs, for the organiser: the settings, the database
// as it is at one moment, every bot, and the finals' replays, or with allReplays all of them. Unpacked,
// it is a data folder. It holds no token: teams keep theirs, and the organiser's and the workers' are
// made anew. If Backup refuses, it has written nothing.
func (c *Contest) Backup(ctx context.Context, who Caller, allReplays bool, w io.Writer) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	c.backups.Add(1)
	defer c.backups.Add(-1)
	// This write also waits out a Discard that saw no backup.
	if err := c.write(ctx, func(tx *store.Tx) error { c.audit(tx, "backup", "", ""); return nil }); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(c.folder.path(scratchFolder), "")
	if err != nil {
		return explain(err)
	}
	defer os.RemoveAll(scratch)
	database := filepath.Join(scratch, store.FileName)
	if err := c.db.Snapshot(ctx, database); err != nil {
		return explain(err)
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	archive := tar.NewWriter(packed)
	if err := addFile(archive, store.FileName, database); err != nil {
		return err
	}
	for name, path := range c.settings.Files {
		if err := addFile(archive, name, path); err != nil {
			return err
		}
	}
	// Listed after the snapshot, these are all the files that it names, and perhaps newer ones.
	if err := c.addBotsAndReplays(ctx, archive, allReplays); err != nil {
		return err
	}
	return errors.Join(archive.Close(), packed.Close())
}

func (c *Contest) addBotsAndReplays(ctx context.Context, archive *tar.Writer, allReplays bool) error {
	var hashes []string
	var ids []MatchID
	err := c.read(ctx, func(tx *store.Tx) error {
		hashes = store.Column[string](tx, `SELECT DISTINCT hash FROM versions WHERE bytes > 0 AND NOT discarded`)
		if ids = store.Column[MatchID](tx, `SELECT id FROM matches WHERE kind = 'final' AND replay_bytes > 0`); allReplays {
			ids = append(ids, store.Column[MatchID](tx, `SELECT id FROM matches WHERE `+isPrunable)...)
		}
		return nil
	})
	for i := 0; i < len(hashes) && err == nil; i++ {
		err = addFile(archive, botName(hashes[i]), c.folder.path(botName(hashes[i])))
	}
	for i := 0; i < len(ids) && err == nil; i++ {
		// A replay may be pruned meanwhile.
		if err = addFile(archive, replayName(ids[i]), c.folder.path(replayName(ids[i]))); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	return err
}

func addFile(archive *tar.Writer, name, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o600, Size: info.Size(), ModTime: info.ModTime()}); err != nil {
		return err
	}
	_, err = io.CopyN(archive, file, info.Size())
	return err
}

// Restore unpacks a backup as a data folder, which must be new or empty. After a failure it is as it was.
func Restore(backup io.Reader, dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; restore into a new folder", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	err := unpack(backup, dir)
	if err == nil {
		err = forgetAbsentReplays(folder(dir))
	}
	if err == nil {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
	}
	if _, ours := errors.AsType[*fs.PathError](err); ours || errors.Is(err, store.ErrNewer) || store.IsFull(err) {
		return fmt.Errorf("restore: %w", err)
	}
	return fmt.Errorf("this is not a whole backup of a contest: %w", err)
}

// forgetAbsentReplays marks those that a backup left out as pruned, so that no page offers them.
func forgetAbsentReplays(f folder) error {
	ctx := context.Background()
	db, err := store.Open(ctx, string(f))
	if err != nil {
		return err
	}
	err = db.Write(ctx, func(tx *store.Tx) error {
		for _, id := range store.Column[MatchID](tx, `SELECT id FROM matches WHERE replay_bytes > 0`) {
			if _, err := os.Stat(f.path(replayName(id))); errors.Is(err, fs.ErrNotExist) {
				tx.Exec(`UPDATE matches SET replay_bytes = 0 WHERE id = ?`, id)
			}
		}
		return nil
	})
	return errors.Join(err, db.Close())
}

func unpack(backup io.Reader, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	packed, err := gzip.NewReader(backup)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(packed); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = unpackFile(root, header.Name, archive)
		}
		if err != nil {
			return err
		}
	}
	for _, name := range []string{store.FileName, settings.FileName} {
		if _, err := root.Stat(name); err != nil {
			return fmt.Errorf("it has no %s", name)
		}
	}
	// The checksum comes last.
	_, err = io.Copy(io.Discard, packed)
	return err
}

func unpackFile(root *os.Root, name string, content io.Reader) error {
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
