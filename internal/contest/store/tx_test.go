package store

import (
	"testing"

	"modernc.org/sqlite"
)

func TestAQueryIsCompiledOnceWhateverItsArguments(t *testing.T) {
	s, err := Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	err = s.Read(t.Context(), func(tx *Tx) error {
		compiled := 0
		// SQLite consults an authoriser only while it compiles.
		tx.Check(tx.conn.Raw(func(conn any) error {
			return conn.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(func(action sqlite.AuthorizerActionCode, _, _, _, _ string) sqlite.AuthorizerReturnCode {
				if action == sqlite.AuthSelect {
					compiled++
				}
				return sqlite.AuthorizerOK
			})
		}))
		for _, query := range []string{`SELECT id FROM audit LIMIT ?`, `SELECT id FROM matches WHERE kind = ?1`} {
			compiled = 0
			for argument := range 5 {
				tx.Int(query, argument)
			}
			if compiled != 1 {
				t.Errorf("%s was compiled %d times", query, compiled)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
