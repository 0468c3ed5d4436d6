package store

import (
	"database/sql"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"
)

// storedAt returns a folder whose database has had the migrations up to version, and then the statements.
func storedAt(t *testing.T, version int64, statements string) (dir string) {
	t.Helper()
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir = t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(dir, FileName))
	check(nil, err)
	files, err := fs.Sub(migrations, "migrations")
	check(nil, err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	check(nil, err)
	check(provider.UpTo(t.Context(), version))
	check(db.ExecContext(t.Context(), statements))
	check(nil, db.Close())
	return dir
}
