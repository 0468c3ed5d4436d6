package store

import (
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"modernc.org/sqlite"
)

// sample returns a value of a type that is not empty, so that a method goes on to its queries.
func sample(of reflect.Type, n int64) reflect.Value {
	v := reflect.New(of).Elem()
	switch of.Kind() {
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(n)
	case reflect.Uint8:
		v.SetUint(uint64('0' + n%10)) // As bytes, a digit is also JSON.
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("done")
	case reflect.Slice:
		v = reflect.Append(v, sample(of.Elem(), n))
	case reflect.Pointer:
		v = reflect.New(of.Elem())
		v.Elem().Set(sample(of.Elem(), n))
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				value.Set(sample(field.Type, n))
			}
		}
	default:
	}
	return v
}

func TestAQueryIsCompiledOnceWhateverItsArguments(t *testing.T) {
	s := open(t, t.TempDir())
	s.state.Store(new(State))
	var n int64 // The arguments differ from run to run.
	calls := map[string]func(*Tx){
		"MatchIDs of all teams": func(tx *Tx) { tx.MatchIDs(MatchFilter{Kind: "ladder"}, n, int(n)) },
		"MatchIDs not done":     func(tx *Tx) { tx.MatchIDs(MatchFilter{Kind: "ladder", Team: 1}, n, int(n)) },
		// These two show that the test can fail.
		"a bare LIMIT":         func(tx *Tx) { value[int](tx, `SELECT id FROM audit LIMIT ?`, n) },
		"a bare partial index": func(tx *Tx) { value[int](tx, `SELECT id FROM matches WHERE kind = ?`, "ladder") },
	}
	for method := range reflect.TypeFor[*Tx]().Methods() {
		calls[method.Name] = func(tx *Tx) {
			args := []reflect.Value{reflect.ValueOf(tx)}
			for _, in := range slices.Collect(method.Type.Ins())[1:] {
				args = append(args, sample(in, n))
			}
			call := method.Func.Call
			if method.Type.IsVariadic() {
				call = method.Func.CallSlice
			}
			for _, result := range call(args) {
				if matches, lazy := result.Interface().(iter.Seq[*Match]); lazy {
					_ = slices.Collect(matches)
				}
			}
		}
	}
	delete(calls, "OnRollback")
	compiled := false
	_ = s.Write(t.Context(), func(tx *Tx) error {
		// SQLite consults an authoriser only while it compiles.
		return tx.conn.Raw(func(conn any) error {
			return conn.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(func(sqlite.AuthorizerActionCode, string, string, string, string) sqlite.AuthorizerReturnCode {
				compiled = true
				return sqlite.AuthorizerOK
			})
		})
	})
	undo := errors.New("undo")
	for name, call := range calls {
		again := false
		for n = 2; n <= 3; n++ {
			err := s.Write(t.Context(), func(tx *Tx) error {
				for _, house := range []string{"a", "b", "c"} {
					tx.AddHouseTeam(house, house, house)
				}
				compiled = false
				call(tx)
				again = compiled
				return undo
			})
			if !errors.Is(err, undo) {
				t.Errorf("%s failed: %v", name, err)
			}
		}
		if again != strings.HasPrefix(name, "a bare") {
			t.Errorf("%s is compiled at every run: %v", name, again)
		}
	}
}
