// Package store is a contest's database: embedded SQLite, with versioned migrations, that one
// process at a time may open. A committed write has reached the disk. All of the contest's SQL is here,
// as methods of [Tx], in a file for each table.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/text/program"
)

// FileName is the database's name within its folder.
const FileName = "contest.db"

const (
	lockName = "contest.lock"
	readers  = 4
)

// The ways in which a store refuses.
var (
	ErrLocked  = errors.New("is in use by another " + program.Command("serve") + "; stop that one, or choose another folder")
	ErrNewer   = errors.New("was written by a newer bout; upgrade this one")
	ErrDamaged = errors.New("is damaged")
	ErrEmpty   = errors.New("is missing or empty, though its folder has held a contest")
	ErrClosed  = errors.New("the database is closed")
)

// Options adjust a store. Each may be zero.
type Options struct {
	// Now is the contest's clock.
	Now func() time.Time
	// Log gets what transactions log as they commit.
	Log *slog.Logger
	// MustHoldContest refuses with ErrEmpty where a new database would be made.
	MustHoldContest bool
	// KeepOriginal copies a database of an older format before it is migrated, as the release that wrote it then refuses it.
	KeepOriginal bool
}

// Store is an open database. Its methods may be called from many goroutines.
type Store struct {
	// VersionChanges tells of each new status of a version, and MatchChanges of each saved match.
	VersionChanges, MatchChanges Broadcast

	lock *flock.Flock
	db   *sql.DB
	now  func() time.Time
	log  *slog.Logger
	// Each holds the connections that are idle.
	writer, readers chan *Tx
	connections     int
	writeLock       sync.Mutex
	// snapshots is held for reading by each Snapshot.
	snapshots sync.RWMutex
	written   Wakeup
	state     atomic.Pointer[State]
	closed    chan struct{}
	closeOnce sync.Once
}

// Close waits for the transactions under way, and releases the folder.
func (s *Store) Close() (err error) {
	s.closeOnce.Do(func() {
		close(s.closed)
		for range s.connections {
			select {
			case tx := <-s.writer:
				tx.close()
			case tx := <-s.readers:
				tx.close()
			}
		}
		if s.db != nil {
			err = s.db.Close()
		}
		err = errors.Join(err, s.lock.Unlock())
	})
	return err
}

// Read calls do with a view of the database at one moment.
func (s *Store) Read(ctx context.Context, do func(*Tx) error) error {
	return s.transact(ctx, s.readers, "BEGIN", do)
}

// Get is Read for a function that returns a value.
func Get[T any](ctx context.Context, s *Store, do func(*Tx) (T, error)) (v T, err error) {
	err = s.Read(ctx, func(tx *Tx) (err error) {
		v, err = do(tx)
		return err
	})
	return v, err
}

// Write calls do, and commits what it did unless it, or one of its statements, failed. It holds the
// write lock until the transaction's hooks have run, so that lock can guard what mirrors the database in memory.
func (s *Store) Write(ctx context.Context, do func(*Tx) error) error {
	defer s.written.Notify()
	return s.WriteSilently(ctx, do)
}

// WriteSilently is Write for background work, which must not wake the scheduler.
func (s *Store) WriteSilently(ctx context.Context, do func(*Tx) error) (err error) {
	s.Locked(func() { err = s.transact(ctx, s.writer, "BEGIN IMMEDIATE", do) })
	return err
}

// Written wakes its one receiver, the scheduler, after each Write.
func (s *Store) Written() <-chan struct{} { return s.written }

// Locked calls do under the write lock, without a transaction.
func (s *Store) Locked(do func()) {
	s.writeLock.Lock()
	defer s.writeLock.Unlock()
	do()
}

// Now returns the contest's time.
func (s *Store) Now() Millis { return Millis(s.now().UnixMilli()) }

func (s *Store) transact(ctx context.Context, pool chan *Tx, begin string, do func(*Tx) error) error {
	select {
	case tx := <-pool:
		defer func() { pool <- tx }()
		return mapFull(tx.run(begin, do))
	case <-s.closed:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Snapshot writes a whole and consistent copy of the database to a new file, while others read and write.
func (s *Store) Snapshot(ctx context.Context, path string) error {
	s.snapshots.RLock()
	defer s.snapshots.RUnlock()
	_, err := s.db.ExecContext(ctx, "VACUUM INTO ?", path)
	return mapFull(err)
}

// SetMaxPages has writes fail as on a full disk once the database needs more pages than these, or than it has.
func (s *Store) SetMaxPages(ctx context.Context, pages int) error {
	return s.Write(ctx, func(tx *Tx) error {
		value[int](tx, fmt.Sprint("PRAGMA max_page_count = ", pages))
		return nil
	})
}

// mapFull turns a failure for want of space, SQLite's or a file's, into a refusal.
func mapFull(err error) error {
	if IsFull(err) {
		return datadir.ErrFull
	}
	return datadir.MapFull(err)
}

// IsFull reports whether a statement failed for want of disk space.
func IsFull(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failure.Code()&0xff == sqlite3.SQLITE_FULL || failure.Code() == sqlite3.SQLITE_IOERR_SHMSIZE)
}
