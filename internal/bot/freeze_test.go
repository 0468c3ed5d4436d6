package bot_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var pythonBot = files{
	"bot.py":      "import helper\nprint(helper.word, open(helper.here + '/weights.txt').read())\n",
	"helper.py":   "import os\nword = 'old'\nhere = os.path.dirname(__file__)\n",
	"weights.txt": "1",
	"bout.toml":   "name = 'ann'\nmain = 'bot.py'\n",
}

func TestAFrozenBotIgnoresEdits(t *testing.T) {
	testbot.Need(t, "python3")
	for _, arg := range []string{".", "bot.py", "python3 bot.py --fast"} {
		t.Run(arg, func(t *testing.T) {
			dir := pythonBot.write(t)
			t.Chdir(dir)
			frozen := freeze(t, arg)
			wantOutput(t, frozen, "old 1")
			files{"helper.py": pythonBot["helper.py"] + "word = 'new'\n", "weights.txt": "2"}.in(t, dir)
			wantOutput(t, frozen, "old 1")
			edited := freeze(t, arg)
			wantOutput(t, edited, "new 2")
			if edited.Hash == frozen.Hash {
				t.Error("an edit left the hash as it was")
			}
		})
	}
}

func TestWhatAHashCovers(t *testing.T) {
	want := freeze(t, pythonBot.write(t)).Hash
	for _, tc := range []struct {
		name  string
		extra files
		same  bool
	}{
		{"another place", nil, true},
		{"another name", files{"bout.toml": "name = 'bob'\r\nmain = \"bot.py\""}, true},
		{"a run's folder", files{"runs/1/matches.jsonl": "{}", "runs/1/other.csv": ""}, true},
		{"a run in the folder itself", files{"matches.jsonl": "{}", "run.json": "{}", ".lock": "", "replays/1.bout": ""}, true},
		{"replays and logs", files{"last.bout": "x", "debug.log": "x"}, true},
		{"environments", files{".venv/a": "", "env/pyvenv.cfg": "", "env/b": "", "node_modules/c": "", "__pycache__/d": ""}, true},
		{"clutter", files{".git/HEAD": "", ".idea/a": "", ".DS_Store": "", "._bot.py": "", "bot.py~": ""}, true},
		{"build output", files{"target/CACHEDIR.TAG": "", "target/bot": "", "bot.pyc": ""}, true},
		{"a new file", files{"more.py": ""}, false},
		{"another main file", files{"bout.toml": "main = 'helper.py'"}, false},
		{"a command", files{"bout.toml": "run = 'python3 bot.py'"}, false},
	} {
		if got := freeze(t, tc.extra.in(t, pythonBot.write(t))).Hash; (got == want) != tc.same {
			t.Errorf("%s: the hash is the same: %t, want %t", tc.name, got == want, tc.same)
		}
	}
	dir := files{"out/anything": ""}.in(t, pythonBot.write(t))
	check(t, os.Chmod(filepath.Join(dir, "bot.py"), 0o755))
	if freeze(t, dir, filepath.Join(dir, "out")).Hash != want {
		t.Error("an execute bit, or a folder that was left out, changed the hash")
	}
}

func TestANamedFileIsHashedWithoutItsName(t *testing.T) {
	t.Chdir(files{"1/a.py": "print(1)", "2/b.py": "print(1)", "3/c.py": "print(2)"}.write(t))
	for _, tc := range []struct {
		a, b string
		same bool
	}{
		{"1/a.py", "ann=2/b.py", true},
		{"1/a.py", "3/c.py", false},
		{"python3 1/a.py", "python3 ./2/b.py", true},
		{"python3 1/a.py", "python3 1/a.py --fast", false},
		{"house:idle", "x=house:idle", true},
		{"house:idle", "house:greedy", false},
	} {
		if same := freeze(t, tc.a).Hash == freeze(t, tc.b).Hash; same != tc.same {
			t.Errorf("%q and %q have one hash: %t, want %t", tc.a, tc.b, same, tc.same)
		}
	}
}

func TestACommandKeepsPathsThatLeaveItsFolder(t *testing.T) {
	testbot.Need(t, "python3")
	dir := files{"b/bot.py": "import sys\nopen(sys.argv[1], 'w').write(open(sys.argv[2][9:] + '/w').read())", "models/w": "1"}.write(t)
	t.Chdir(filepath.Join(dir, "b"))
	output(t, freeze(t, "python3 bot.py ../calls.txt --models=../models"))
	if got, _ := os.ReadFile("../calls.txt"); string(got) != "1" {
		t.Errorf("calls.txt holds %q", got)
	}
}

func TestAFileThatIsBeingWrittenDoesNotStopAFreeze(t *testing.T) {
	dir := files{"bot.py": "", "a.bin": strings.Repeat("x", 1<<20)}.write(t)
	log, err := os.Create(filepath.Join(dir, "training.csv"))
	check(t, err)
	defer log.Close()
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	writer.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Microsecond) {
			_, _ = log.WriteString("x")
		}
	})
	defer writer.Wait()
	defer stop()
	wantFiles(t, freeze(t, filepath.Join(dir, "bot.py")), "a.bin", "bot.py", "training.csv")
}
