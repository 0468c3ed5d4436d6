package backup

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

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
		err = forgetAbsentReplays(&datadir.Dir{Root: dir})
	}
	if err == nil {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
	}
	if _, ours := errors.AsType[*fs.PathError](err); ours || errors.Is(err, store.ErrNewer) || store.IsFull(err) || errors.Is(err, api.ErrDiskFull) {
		return fmt.Errorf("restore: %w", err)
	}
	return fmt.Errorf("this is not a whole backup of a contest: %w", err)
}

// forgetAbsentReplays marks those that a backup left out as pruned, so that no page offers them.
func forgetAbsentReplays(dir *datadir.Dir) error {
	ctx := context.Background()
	db, err := store.Open(ctx, dir.Root, store.Options{})
	if err != nil {
		return err
	}
	err = db.Write(ctx, func(tx *store.Tx) error {
		for _, r := range tx.Replays(true) {
			if _, err := os.Stat(dir.Path(datadir.ReplayFile(r.Match))); errors.Is(err, fs.ErrNotExist) {
				tx.ForgetReplay(r.Match)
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
