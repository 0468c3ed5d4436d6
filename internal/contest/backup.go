package contest

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/bout-arena/bout/internal/contest/store"
)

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
