package backup

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio"
)

// unfinishedMark is in a folder for as long as it is being restored.
const unfinishedMark = "restore.unfinished"

// CheckFinished refuses a data folder whose restore was killed, since it may lack bots.
func CheckFinished(dir string) error {
	if fileio.Exists(filepath.Join(dir, unfinishedMark)) {
		return fmt.Errorf("%s is only partly restored; restore the backup again, into a new folder", dir)
	}
	return nil
}

// Restore unpacks a backup as a data folder, which must be new or empty. After a failure it is as it was.
// losses names each version or match whose file is missing or damaged in the backup. All else is restored.
func Restore(backup io.Reader, dir string) (losses []string, err error) {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty; restore into a new folder", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	mark := filepath.Join(dir, unfinishedMark)
	if err = os.WriteFile(mark, nil, 0o600); err == nil {
		err = unpack(backup, dir)
	}
	if err == nil {
		losses, err = reconcile(&datadir.Dir{Root: dir})
	}
	if err == nil {
		return losses, os.Remove(mark)
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
	}
	if fileio.IsPathError(err) || errors.Is(err, store.ErrNewer) || store.IsFull(err) || errors.Is(err, api.ErrDiskFull) {
		return nil, fmt.Errorf("restore: %w", err)
	}
	return nil, fmt.Errorf("this is not a whole backup of a contest: %w", err)
}

// reconcile checks the unpacked files against the database. It renames those that are damaged, so that
// none passes for what was pushed, and notes the absent replays, so that no page offers them.
func reconcile(dir *datadir.Dir) (losses []string, err error) {
	ctx := context.Background()
	db, err := store.Open(ctx, dir.Root, store.Options{MustHoldContest: true})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	files, err := verify(ctx, db, dir, true)
	if err != nil {
		return nil, err
	}
	for _, name := range files.damaged {
		if err := os.Rename(dir.Path(name), dir.Path(name)+".damaged"); err != nil {
			return nil, err
		}
	}
	err = db.Write(ctx, func(tx *store.Tx) error {
		for _, r := range files.absentReplays {
			tx.ForgetReplay(r.Match, api.ReplayNotInBackup)
		}
		auditLosses(tx, "restore-lacks-file", files.losses)
		return nil
	})
	return files.losses, errors.Join(err, dir.Prepare())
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
	return errors.Join(err, file.Sync(), file.Close())
}
