package store

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"github.com/bout-arena/bout/internal/text/program"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Open locks a folder, and opens and checks, or creates, its database in the newest format.
func Open(ctx context.Context, dir string, o Options) (*Store, error) {
	s := &Store{
		lock: flock.New(filepath.Join(dir, lockName)), now: time.Now, log: cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
		writer: make(chan *Tx, 1), readers: make(chan *Tx, readers), written: make(Wakeup, 1), closed: make(chan struct{}),
	}
	if o.Now != nil {
		s.now = o.Now
	}
	switch locked, err := s.lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("lock %s: %w", dir, err)
	case !locked:
		return nil, fmt.Errorf("%s %w", dir, ErrLocked)
	}
	path := filepath.Join(dir, FileName)
	err := s.open(ctx, path, o)
	if err == nil {
		return s, nil
	}
	_ = s.Close()
	switch {
	case errors.Is(err, ErrNewer), errors.Is(err, ErrDamaged), errors.Is(err, ErrEmpty):
		return nil, fmt.Errorf("%s %w", path, err)
	case isCorrupt(err):
		return nil, fmt.Errorf("%s %w (%w)", path, ErrDamaged, err)
	}
	return nil, fmt.Errorf("open %s: %w", path, err)
}

func (s *Store) open(ctx context.Context, path string, o Options) (err error) {
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	// SQLite is not asked, since it would delete the log of an empty database.
	if info, err := os.Stat(path); o.MustHoldContest && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0) {
		return ErrEmpty
	}
	// SQLite gives its log the database's mode.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_ = file.Close()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: url.Values{"_pragma": {
		"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)", "secure_delete(ON)", "journal_size_limit(67108864)",
	}}.Encode()}
	if s.db, err = sql.Open("sqlite", address.String()); err != nil {
		return err
	}
	if err := s.check(ctx, o.MustHoldContest); err != nil {
		return err
	}
	if err := s.migrate(ctx, path, o.KeepOriginal); err != nil {
		return err
	}
	for _, pool := range []chan *Tx{s.writer, s.readers} {
		for range cap(pool) {
			conn, err := s.db.Conn(ctx)
			if err != nil {
				return err
			}
			pool <- &Tx{store: s, conn: conn, statements: map[string]*sql.Stmt{}}
			s.connections++
		}
	}
	return nil
}

func (s *Store) migrate(ctx context.Context, path string, keepOriginal bool) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return fmt.Errorf("%w (it has format %d, and this %s knows up to %d)", ErrNewer, found, program.Name(), known)
	}
	if keepOriginal && 0 < found && found < known {
		if err := s.keepCopy(ctx, fmt.Sprintf("%s.format-%d", path, found)); err != nil {
			return fmt.Errorf("copy it before its format is upgraded: %w", err)
		}
	}
	_, err = provider.Up(ctx)
	return err
}

// keepCopy is Snapshot to a private file, which is whole once it has its name.
func (s *Store) keepCopy(ctx context.Context, path string) error {
	partial := path + ".partial"
	defer os.Remove(partial)
	if err := os.WriteFile(partial, nil, 0o600); err != nil {
		return err
	}
	if err := s.Snapshot(ctx, partial); err != nil {
		return err
	}
	s.log.Info("upgrading the database, and keeping a copy for the release that wrote it", "copy", path)
	return os.Rename(partial, path)
}
