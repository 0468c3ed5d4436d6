package store

import (
	"context"
	"database/sql"
	"errors"
	"iter"
	"strings"
)

// Tx is a transaction. Its first failure sticks: later statements do nothing and find nothing, and
// Read or Write returns that failure in place of any other. Each query is prepared once and kept, so
// values go in its arguments, never in its text, where a question mark always stands for an argument.
type Tx struct {
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	err        error
	committed  []func()
}

func (t *Tx) run(begin string, do func(*Tx) error) error {
	t.err, t.committed = nil, nil
	ended := false
	defer func() {
		if !ended {
			// This fails only if SQLite has rolled back already.
			_, _ = t.conn.ExecContext(context.Background(), "ROLLBACK")
		}
	}()
	if t.Exec(begin); t.err != nil {
		return t.err
	}
	if err := do(t); t.err == nil && err != nil {
		return err
	}
	if t.Exec("COMMIT"); t.err != nil {
		return t.err
	}
	ended = true
	for _, f := range t.committed {
		f()
	}
	return nil
}

func (t *Tx) close() {
	for _, statement := range t.statements {
		_ = statement.Close()
	}
	_ = t.conn.Close()
}

// OnCommit has f called if the transaction commits, before the next write begins.
func (t *Tx) OnCommit(f func()) { t.committed = append(t.committed, f) }

// Check fails the transaction unless err is nil, and reports whether it is still sound.
func (t *Tx) Check(err error) bool {
	if t.err == nil {
		t.err = err
	}
	return t.err == nil
}

func (t *Tx) prepare(query string) *sql.Stmt {
	if t.err != nil {
		return nil
	}
	statement := t.statements[query]
	if statement == nil {
		// SQLite compiles a statement again at every run if an argument could change its plan, as one
		// in a LIMIT or on a column of a partial index can. A unary plus hides it from the planner.
		if statement, t.err = t.conn.PrepareContext(context.Background(), strings.ReplaceAll(query, "?", "+?")); t.err != nil {
			return nil
		}
		t.statements[query] = statement
	}
	return statement
}

func (t *Tx) exec(query string, args []any, outcome func(sql.Result) (int64, error)) (n int64) {
	if statement := t.prepare(query); statement != nil {
		if result, err := statement.Exec(args...); t.Check(err) {
			n, t.err = outcome(result)
		}
	}
	return n
}

// Exec runs a statement, and returns how many rows it changed.
func (t *Tx) Exec(query string, args ...any) int64 {
	return t.exec(query, args, sql.Result.RowsAffected)
}

// Insert runs an INSERT, and returns the new row's id.
func (t *Tx) Insert(query string, args ...any) int64 {
	return t.exec(query, args, sql.Result.LastInsertId)
}

// Scan copies a row's columns, and reports whether there was a row.
type Scan func(into ...any) bool

// Row runs a query for one row, when the Scan is called.
func (t *Tx) Row(query string, args ...any) Scan {
	return func(into ...any) bool {
		statement := t.prepare(query)
		if statement == nil {
			return false
		}
		err := statement.QueryRow(args...).Scan(into...)
		return !errors.Is(err, sql.ErrNoRows) && t.Check(err)
	}
}

// Int runs a query for one number, which is 0 if there is no row or it is NULL.
func (t *Tx) Int(query string, args ...any) int64 {
	var n sql.NullInt64
	t.Row(query, args...)(&n)
	return n.Int64
}

// Rows runs a query. The loop may run any other query, but should not change the rows that it reads.
func (t *Tx) Rows(query string, args ...any) iter.Seq[Scan] {
	return func(yield func(Scan) bool) {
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
		for t.err == nil && rows.Next() && yield(scan) { //nolint:revive // The condition does the work.
		}
		t.Check(rows.Err())
	}
}

// Column runs a query for one column.
func Column[T any](t *Tx, query string, args ...any) []T {
	var values []T
	for scan := range t.Rows(query, args...) {
		var value T
		if scan(&value) {
			values = append(values, value)
		}
	}
	return values
}
