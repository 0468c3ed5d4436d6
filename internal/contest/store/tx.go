package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"iter"
	"time"
)

// Tx is a transaction. Its first failure sticks: later methods do nothing and find nothing, and Read
// or Write returns that failure in place of any other.
//
// Each query is prepared once and kept, so values go in its arguments, never in its text. SQLite
// compiles a statement again at every run if an argument could change its plan, as one in a LIMIT or
// compared with a column of a partial index can. Such an argument is written +?, which hides it from
// the planner.
type Tx struct {
	store                *Store
	conn                 *sql.Conn
	statements           map[string]*sql.Stmt
	err                  error
	actor                Actor
	onCommit, onRollback []func()
}

func (t *Tx) run(begin string, do func(*Tx) error) error {
	t.err, t.actor, t.onCommit, t.onRollback = nil, Actor{}, nil, nil
	committed := false
	defer func() {
		hooks := t.onCommit
		if !committed {
			// This fails only if SQLite has rolled back already.
			_, _ = t.conn.ExecContext(context.Background(), "ROLLBACK")
			hooks = t.onRollback
		}
		for _, f := range hooks {
			f()
		}
	}()
	if t.exec(begin); t.err != nil {
		return t.err
	}
	if err := do(t); t.err == nil && err != nil {
		return err
	}
	t.exec("COMMIT")
	committed = t.err == nil
	return t.err
}

func (t *Tx) close() {
	for _, statement := range t.statements {
		_ = statement.Close()
	}
	_ = t.conn.Close()
}

// OnCommit has f called if the transaction commits, before the next write begins.
func (t *Tx) OnCommit(f func()) { t.onCommit = append(t.onCommit, f) }

// OnRollback has f called if it does not.
func (t *Tx) OnRollback(f func()) { t.onRollback = append(t.onRollback, f) }

// Log writes a line to the server's log if the transaction commits.
func (t *Tx) Log(message string, args ...any) {
	t.OnCommit(func() { t.store.log.Info(message, args...) })
}

// Now returns the contest's time.
func (t *Tx) Now() Millis { return t.store.Now() }

// Check fails the transaction unless err is nil, and reports whether it is still sound.
func (t *Tx) Check(err error) bool {
	t.err = cmp.Or(t.err, err)
	return t.OK()
}

// OK reports whether nothing has failed so far.
func (t *Tx) OK() bool { return t.err == nil }

// prepare returns nil once the transaction has failed.
func (t *Tx) prepare(query string) *sql.Stmt {
	if t.OK() && t.statements[query] == nil {
		if statement, err := t.conn.PrepareContext(context.Background(), query); t.Check(err) {
			t.statements[query] = statement
		}
	}
	if !t.OK() {
		return nil
	}
	return t.statements[query]
}

// exec runs a statement, and returns how many rows it changed.
func (t *Tx) exec(query string, args ...any) (changed int64) {
	if statement := t.prepare(query); statement != nil {
		if result, err := statement.Exec(args...); t.Check(err) {
			changed, t.err = result.RowsAffected()
		}
	}
	return changed
}

// scanFunc copies a row's columns, and reports whether there was a row.
type scanFunc func(into ...any) bool

// row runs a query for one row, when its result is called.
func (t *Tx) row(query string, args ...any) scanFunc {
	return func(into ...any) bool {
		statement := t.prepare(query)
		if statement == nil {
			return false
		}
		err := statement.QueryRow(args...).Scan(into...)
		return !errors.Is(err, sql.ErrNoRows) && t.Check(err)
	}
}

// rows runs a query. The loop may run any other query, but should not change the rows that it reads.
func (t *Tx) rows(query string, args ...any) iter.Seq[scanFunc] {
	return func(yield func(scanFunc) bool) {
		statement := t.prepare(query)
		if statement == nil {
			return
		}
		rows, err := statement.Query(args...)
		if !t.Check(err) {
			return
		}
		defer rows.Close()
		scan := func(into ...any) bool { return t.Check(rows.Scan(into...)) }
		for t.OK() && rows.Next() && yield(scan) { //nolint:revive // The condition does the work.
		}
		t.Check(rows.Err())
	}
}

// value runs a query for one value, which is zero if there is no row or it is NULL.
func value[T any](t *Tx, query string, args ...any) T {
	var v sql.Null[T]
	t.row(query, args...)(&v)
	return v.V
}

// list runs a query, and scans each row into the fields of a T. Its result is never nil.
func list[T any](t *Tx, fields func(*T) []any, query string, args ...any) []T {
	all := []T{}
	for scan := range t.rows(query, args...) {
		var v T
		if scan(fields(&v)...) {
			all = append(all, v)
		}
	}
	return all
}

// column runs a query for one column.
func column[T any](t *Tx, query string, args ...any) []T {
	return list(t, func(v *T) []any { return []any{v} }, query, args...)
}

// Millis is a time as it is stored: Unix milliseconds, or 0 for none.
type Millis int64

// Time returns the time in UTC, or the zero time for none.
func (m Millis) Time() time.Time {
	if m == 0 {
		return time.Time{}
	}
	return time.UnixMilli(int64(m)).UTC()
}

// Sub returns the time from earlier to m.
func (m Millis) Sub(earlier Millis) time.Duration { return time.Duration(m-earlier) * time.Millisecond }

// timeField scans Millis into a time.Time.
type timeField time.Time

func (f *timeField) Scan(column any) error {
	var m sql.Null[Millis]
	err := m.Scan(column)
	*f = timeField(m.V.Time())
	return err
}
