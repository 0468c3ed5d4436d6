// Package backup packs a running contest as one file, and unpacks that as a data folder.
package backup

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/gzip"

	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
)

// Service takes backups.
type Service struct {
	db          *store.Store
	dir         *datadir.Dir
	config      settings.Current
	submissions *submissions.Service
}

// New returns the service.
func New(db *store.Store, dir *datadir.Dir, config settings.Current, s *submissions.Service) *Service {
	return &Service{db: db, dir: dir, config: config, submissions: s}
}

// Write writes the contest as a .tar.gz while it runs, for the organiser: the settings in force, the database
// as it is at one moment, the organiser's pages and logo, every bot, and the finals' replays, or with allReplays all of them. Unpacked,
// it is a data folder. It holds no token: teams keep theirs, and the organiser's and the workers' are
// replaced. If Write refuses, it has written nothing.
//
// A file that is missing or damaged is left out. Before it writes, Write records each version or match
// that is hit in the audit log, and tells onLoss, which may be nil.
func (s *Service) Write(ctx context.Context, who auth.Caller, allReplays bool, w io.Writer, onLoss func([]string)) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	defer s.submissions.HoldFiles()()
	// This write also waits out a Discard that began before the hold.
	if err := auth.Write(ctx, s.db, who, func(tx *store.Tx) error { tx.Audit("backup", "", ""); return nil }); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(s.dir.Scratch(), "")
	if err != nil {
		return datadir.MapFull(err)
	}
	defer os.RemoveAll(scratch)
	database := filepath.Join(scratch, store.FileName)
	if err := s.db.Snapshot(ctx, database); err != nil {
		return err
	}
	// Listed after the snapshot, these are all the files that it names, and perhaps newer ones.
	files, err := verify(ctx, s.db, s.dir, allReplays)
	if err != nil {
		return err
	}
	if len(files.losses) > 0 {
		if err := s.db.Write(ctx, func(tx *store.Tx) error { auditLosses(tx, "backup-lacks-file", files.losses); return nil }); err != nil {
			return err
		}
		if onLoss != nil {
			onLoss(files.losses)
		}
	}
	return s.pack(w, database, append(files.sound, s.dir.Published().Files()...))
}

func auditLosses(tx *store.Tx, act string, losses []string) {
	for _, loss := range losses {
		tx.Audit(act, "", loss)
	}
}

func (s *Service) pack(w io.Writer, database string, files []string) error {
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	archive := tar.NewWriter(packed)
	if err := addFile(archive, store.FileName, database); err != nil {
		return err
	}
	for name, content := range s.config().Files {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o600, Size: int64(len(content)), ModTime: s.db.Now().Time()}); err != nil {
			return err
		}
		if _, err := archive.Write(content); err != nil {
			return err
		}
	}
	for _, name := range files {
		// A replay may be pruned meanwhile.
		if err := addFile(archive, name, s.dir.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return errors.Join(archive.Close(), packed.Close())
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
