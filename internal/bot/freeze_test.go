package bot_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

var pythonBot = files{
	"bot.py":      "import helper\nprint(helper.word, open(helper.here + '/weights.txt').read())\nopen('notes.txt', 'a').write('x')\n",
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
			if again := freeze(t, arg); again.Hash != frozen.Hash {
				t.Error("playing changed the hash")
			}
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

func TestALoneFileIsHashedWithoutItsNameOrNeighbours(t *testing.T) {
	t.Chdir(files{"a.py": "print(1)", "b.py": "print(1)", "c.py": "print(2)"}.write(t))
	for _, tc := range []struct {
		a, b string
		same bool
	}{
		{"a.py", "ann=b.py", true},
		{"a.py", "c.py", false},
		{"python3 a.py", "python3 ./b.py", true},
		{"python3 a.py", "python3 a.py --fast", false},
		{"house:idle", "x=house:idle", true},
		{"house:idle", "house:greedy", false},
	} {
		if same := freeze(t, tc.a).Hash == freeze(t, tc.b).Hash; same != tc.same {
			t.Errorf("%q and %q have one hash: %t, want %t", tc.a, tc.b, same, tc.same)
		}
	}
}

func TestAFileThatACommandWritesIsNoPartOfIt(t *testing.T) {
	testbot.Need(t, "python3")
	dir := files{"bot.py": "import sys\nfor name in sys.argv[1::2]: open(name, 'a').write('x')", "old.txt": ""}.write(t)
	t.Chdir(dir)
	const command = "python3 bot.py calls.txt --save-to old.txt"
	frozen := freeze(t, command)
	output(t, frozen)
	again := freeze(t, command)
	output(t, again)
	if again.Hash != frozen.Hash {
		t.Error("playing changed the hash")
	}
	for _, name := range []string{"calls.txt", "old.txt"} {
		if got, _ := os.ReadFile(name); string(got) != "xx" {
			t.Errorf("%s holds %q after two runs, want xx", name, got)
		}
	}
}
