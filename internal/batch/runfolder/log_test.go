package runfolder

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bout-arena/bout/internal/match"
)

// FuzzLog checks that a log which opens keeps its results and takes another, and that any other is left alone.
func FuzzLog(f *testing.F) {
	const line = `{"id":"0","players":[{"name":"ann"}]}` + "\n"
	for _, seed := range []string{"", line, line + line[:9], line + "\x00\n", "x\n" + line, "\n\r\n" + line} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := filepath.Join(t.TempDir(), MatchesName)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		extend := func() (ids []string, err error) {
			l, err := openLog(t.Context(), path, func(e *Entry) error { ids = append(ids, e.ID); return nil })
			if err != nil {
				return nil, err
			}
			defer l.close()
			return ids, l.append(&Entry{ID: "new", Result: match.Result{Players: make([]match.PlayerResult, 2)}})
		}
		before, err := extend()
		if err != nil {
			if left, _ := os.ReadFile(path); string(left) != text {
				t.Errorf("%v, and the file became %q", err, left)
			}
		} else if after, err := extend(); err != nil || !slices.Equal(after, append(before, "new")) {
			t.Errorf("%q became %q (%v)", before, after, err)
		}
	})
}
