package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestADryRunListsWhatWouldBeSentWithNoServer(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, variable := range []string{"BOUT_CONFIG_DIR", "BOUT_CACHE"} {
		t.Setenv(variable, t.TempDir())
	}
	t.Setenv("BOUT_SERVER", "")
	for name, content := range map[string]string{"bot.py": "pass", "w.json": "1", ".gitignore": ".env", ".env": "KEY=1"} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, tc := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"", 0, ".gitignore\nbot.py\nw.json\n", "3 files would be sent, 9 bytes"},
		{"bot.py --json", 0, `{"files":[{"name":"bot.py","size":4}],"bytes":4}` + "\n", "bot.py is taken alone"},
		{"house:idle", 2, "", "a house bot cannot be pushed"},
	} {
		got := bouttest.Run(t, engine.New(toy.Def(), toy.House(), nil), strings.Fields("push --dry-run "+tc.args)...)
		if got.Status != tc.status || got.Stdout != tc.stdout || !strings.Contains(got.Stderr, tc.stderr) {
			t.Errorf("%q: want exit %d, %q and %q; got %v", tc.args, tc.status, tc.stdout, tc.stderr, got)
		}
	}
}
