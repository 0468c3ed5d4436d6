package bot_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func git(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, out)
	}
}

func (f files) commit(t *testing.T, dir string) string {
	t.Helper()
	git(t, f.in(t, dir), "init", "-q")
	git(t, dir, "add", "-A")
	git(t, dir, "commit", "-q", "-m", "next")
	return dir
}

func allFiles(t *testing.T, dir string) files {
	t.Helper()
	all := files{}
	check(t, filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(name)
		all[name] = string(text)
		return err
	}))
	return all
}

func TestARevisionPlaysAsItWasCommitted(t *testing.T) {
	testbot.Need(t, "git", "sh")
	library := files{"word": "lib"}.commit(t, t.TempDir())
	repo := files{
		"my@bot/bout.toml": "run = 'sh run.sh'\ninclude = ['../common']\n[params]\nx = 1", "my@bot/run.sh": "echo one $(cat ../common/word lib/word)",
		"common/word": "old ", "gone/bot.sh": "#!/bin/sh\necho gone", "gone/bout.toml": "run = 'sh bot.sh'", ".gitattributes": "*.sh export-ignore",
	}.commit(t, files{}.write(t))
	git(t, repo, "submodule", "-q", "add", library, "my@bot/lib")
	files{}.commit(t, repo)
	git(t, repo, "tag", "team/v1")
	check(t, os.RemoveAll(filepath.Join(repo, "gone")))
	files{"common/word": "new "}.commit(t, repo)
	files{"my@bot/run.sh": "echo uncommitted", "my@bot@HEAD~2/bout.toml": "run = 'echo a folder'"}.in(t, repo)
	before := allFiles(t, repo)
	t.Chdir(repo)

	for arg, want := range map[string]string{
		"my@bot@team/v1": "one old lib", "my@bot/@HEAD@{0}": "one new lib", "gone@HEAD~1": "gone", "my@bot@HEAD~2": "a folder",
	} {
		wantOutput(t, resolve(t, arg), want)
	}
	old := resolve(t, "my@bot@team/v1")
	if old.Name != "my@bot@team-v1" || old.Params.Values()["x"] != 1.0 || resolve(t, "was=my@bot@HEAD").Name != "was" {
		t.Errorf("the bot is called %s, and has %v", old.Name, old.Params)
	}
	wantError(t, old.CheckWritableParams(), "git revision")
	if !maps.Equal(before, allFiles(t, repo)) {
		t.Error("the work tree or .git has changed")
	}

	for arg, want := range map[string]string{
		"my@bot@nope": `unknown revision "nope"`, "my@bot@--all": "unknown revision", "my@bot@HEAD~9": "git log", "my@bot@": "must follow the @",
		"gone@HEAD": `"HEAD" has no gone`, t.TempDir() + "@HEAD": "in no git repository",
	} {
		_, err := bot.Resolve(toyGame, arg)
		if _, mistyped := errors.AsType[bot.ArgumentError](err); !mistyped {
			t.Errorf("%s: %v is no ArgumentError", arg, err)
		}
		wantError(t, err, want)
	}
	if command := resolve(t, "sh run.sh user@host"); command.Dir != "" {
		t.Errorf("a command with an @ was taken for the folder %s", command.Dir)
	}
}
