package store

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

func open(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func write(t *testing.T, s *Store, statement string) {
	t.Helper()
	if err := s.Write(t.Context(), func(tx *Tx) error { tx.exec(statement); return nil }); err != nil {
		t.Error(err)
	}
}

func numbers(t *testing.T, s *Store, query string) (values []int) {
	t.Helper()
	if err := s.Read(t.Context(), func(tx *Tx) error { values = column[int](tx, query); return nil }); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestOneServerAndNoNewerFormat(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	if _, err := Open(t.Context(), dir, Options{}); !errors.Is(err, ErrLocked) {
		t.Errorf("opening it twice gave %v", err)
	}
	write(t, s, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	s.Close()
	for range 2 {
		if _, err := Open(t.Context(), dir, Options{}); !errors.Is(err, ErrNewer) {
			t.Errorf("opening a newer format gave %v", err)
		}
	}
}

func TestCommitsAreSynced(t *testing.T) {
	const full = 2
	_ = open(t, t.TempDir()).Write(t.Context(), func(tx *Tx) error {
		if mode := value[int](tx, `PRAGMA synchronous`); mode != full {
			t.Errorf("synchronous = %d, want %d", mode, full)
		}
		return nil
	})
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	s, refusal := open(t, t.TempDir()), errors.New("refused")
	write(t, s, `CREATE TABLE numbers (n INTEGER UNIQUE)`)
	for name, fail := range map[string]func(*Tx) error{
		"a refusal":   func(*Tx) error { return refusal },
		"a statement": func(tx *Tx) error { tx.exec(`INSERT INTO numbers VALUES (1)`); return refusal },
		"a query":     func(tx *Tx) error { value[int](tx, `SELECT nothing FROM nowhere`); return refusal },
		"a scan":      func(tx *Tx) error { column[int](tx, `SELECT 'text'`); return refusal },
		"a panic":     func(*Tx) error { panic("a bug") },
	} {
		func() {
			defer func() { _ = recover() }()
			err := s.Write(t.Context(), func(tx *Tx) error {
				tx.exec(`INSERT INTO numbers VALUES (1)`)
				tx.OnCommit(func() { t.Errorf("%s: it committed", name) })
				return fail(tx)
			})
			if err == nil || errors.Is(err, refusal) != (name == "a refusal") {
				t.Errorf("%s gave %v", name, err)
			}
		}()
		if left := numbers(t, s, `SELECT n FROM numbers`); len(left) > 0 {
			t.Errorf("%s left %v", name, left)
		}
	}
}

func TestWritesTakeTurnsWhileASnapshotIsTaken(t *testing.T) {
	s, copied := open(t, t.TempDir()), t.TempDir()
	write(t, s, `CREATE TABLE numbers AS SELECT 0 AS n UNION ALL SELECT 0`)
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := s.Write(t.Context(), func(tx *Tx) error {
				n := value[int](tx, `SELECT min(n) FROM numbers`)
				tx.exec(`UPDATE numbers SET n = ? WHERE rowid = 1`, n+1)
				tx.exec(`UPDATE numbers SET n = ? WHERE rowid = 2`, n+1)
				return nil
			}); err != nil {
				t.Error(err)
			}
		})
	}
	if err := s.Snapshot(t.Context(), filepath.Join(copied, FileName)); err != nil {
		t.Error(err)
	}
	writers.Wait()
	if got := numbers(t, s, `SELECT n FROM numbers`); !slices.Equal(got, []int{20, 20}) {
		t.Errorf("after 20 increments, the numbers are %v", got)
	}
	if got := numbers(t, open(t, copied), `SELECT n FROM numbers`); got[0] != got[1] {
		t.Errorf("the snapshot has half a transaction: %v", got)
	}
}
