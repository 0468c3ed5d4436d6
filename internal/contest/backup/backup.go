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
	config      *settings.Settings
	submissions *submissions.Service
}

// New returns the service.
func New(db *store.Store, dir *datadir.Dir, config *settings.Settings, s *submissions.Service) *Service {
	return &Service{db: db, dir: dir, config: config, submissions: s}
}

// Write writes the contest as a .tar.gz while it runs, for the organiser: the settings, the database
// as it is at one moment, every bot, and the finals' replays, or with allReplays all of them. Unpacked,
// it is a data folder. It holds no token: teams keep theirs, and the organiser's and the workers' are
// made anew. If Write refuses, it has written nothing.
func (s *Service) Write(ctx context.Context, who auth.Caller, allReplays bool, w io.Writer) error {
	if err := who.RequireAdmin(); err != nil {
		return err
	}
	defer s.submissions.HoldFiles()()
	// This write also waits out a Discard that began before the hold.
	if err := s.db.Write(ctx, func(tx *store.Tx) error { tx.Audit("backup", "", ""); return nil }); err != nil {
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
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	archive := tar.NewWriter(packed)
	if err := addFile(archive, store.FileName, database); err != nil {
		return err
	}
	for name, path := range s.config.Files {
		if err := addFile(archive, name, path); err != nil {
			return err
		}
	}
	// Listed after the snapshot, these are all the files that it names, and perhaps newer ones.
	if err := s.addBotsAndReplays(ctx, archive, allReplays); err != nil {
		return err
	}
	return errors.Join(archive.Close(), packed.Close())
}

func (s *Service) addBotsAndReplays(ctx context.Context, archive *tar.Writer, allReplays bool) error {
	var hashes []string
	var replays []store.Replay
	err := s.db.Read(ctx, func(tx *store.Tx) error {
		hashes, replays = tx.StoredHashes(), tx.Replays(allReplays)
		return nil
	})
	add := func(name string) error { return addFile(archive, name, s.dir.Path(name)) }
	for i := 0; i < len(hashes) && err == nil; i++ {
		err = add(datadir.BotFile(hashes[i]))
	}
	for i := 0; i < len(replays) && err == nil; i++ {
		// A replay may be pruned meanwhile.
		if err = add(datadir.ReplayFile(replays[i].Match)); errors.Is(err, fs.ErrNotExist) {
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
