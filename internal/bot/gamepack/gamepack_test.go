package gamepack_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot/gamepack"
)

type tree = map[string]string

var everything = []string{"*"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, files tree) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)))
	}
	return dir
}

func pack(t *testing.T, files tree) *gamepack.Pack {
	t.Helper()
	p, _, err := gamepack.Read(write(t, t.TempDir(), files), everything)
	must(t, err)
	return p
}

var game = tree{"game.toml": "a", "game.py": "b", "kit/data.csv": "c", "maps/small.txt": "d", "rulebook.md": "e", "renderer.js": "f", "starter/bot.py": "g"}

func with(changes tree) tree {
	files := maps.Clone(game)
	maps.Copy(files, changes)
	return files
}

func TestStrayFilesStayBehind(t *testing.T) {
	dir := write(t, t.TempDir(), with(tree{
		".git/config": "", ".env": "", "kit/.env.local": "", ".gitignore": "answers/\n", "answers/best.py": "", "__pycache__/game.pyc": "",
		"node_modules/x/index.js": "", "venv/pyvenv.cfg": "", "last.bout": "", "mybot/bout.toml": "", "mybot/bot.py": "",
		"old/contest.db": "", "old/bots/1234": "", "contest.toml": "", "new/pages/a.md": "", "settings.toml": "",
		"backup.tar.gz": "", "admin.token": "", "tls/server.key": "", "results/matches.jsonl": "", "results/run.json": "",
		"contest.toml.previous": "", "maps/final.txt.bak": "", "teams.json": `[{"token":"bout_` + strings.Repeat("a2", 13) + `"}]`,
	}))
	outside := write(t, t.TempDir(), tree{"secret": "s"})
	if err := os.Symlink(filepath.Join(outside, "secret"), filepath.Join(dir, "link")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	p, leftOut, err := gamepack.Read(dir, everything, filepath.Join(dir, "new"), filepath.Join(dir, "settings.toml"))
	must(t, err)
	if want := slices.Sorted(maps.Keys(game)); !slices.Equal(p.Names(), want) {
		t.Errorf("packed %q, want %q", p.Names(), want)
	}
	if want := []string{"admin.token", "answers", "backup.tar.gz", "contest.toml.previous", "link", "maps/final.txt.bak", "teams.json (which holds a token, and so never ships)", "tls/server.key"}; !slices.Equal(leftOut, want) {
		t.Errorf("left out %q, want %q", leftOut, want)
	}
}

func TestOnlyWhatIsNamedIsPacked(t *testing.T) {
	dir := write(t, t.TempDir(), tree{
		"game.py": "", "game.py.txt": "", "champion.py": "", "notes.md": "", "teams.csv": "", "words[1].csv": "", "old/game.py": "",
		"kit/a.py": "", "kit/deep/b.py": "", "kit/a.log": "", "kit/answers.py": "", "kit/old.zip": "", "kitchen/a.py": "",
		"data/a.json": "", "data/b.txt": "", "data/tables.zip": "", "contest/contest.db": "", "contest/pages/a.md": "",
		".gitignore": "target/\nbuild\nanswers.py\n", "target/release/referee": "", "target/release/champion": "", "build/referee": "",
	})
	p, leftOut, err := gamepack.Read(dir, []string{
		"game.py", "words[1].csv", "kit", "data/*.json", "data/tables.zip", "target/release/referee", "build", "contest", "contest/pages", "gone.py",
	})
	must(t, err)
	if want := []string{"build/referee", "data/a.json", "data/tables.zip", "game.py", "kit/a.py", "kit/deep/b.py", "target/release/referee", "words[1].csv"}; !slices.Equal(p.Names(), want) {
		t.Errorf("packed %q, want %q", p.Names(), want)
	}
	if want := []string{"champion.py", "data/b.txt", "game.py.txt", "kit/answers.py", "kit/old.zip", "kitchen", "notes.md", "old", "target", "teams.csv"}; !slices.Equal(leftOut, want) {
		t.Errorf("left out %q, want %q", leftOut, want)
	}
}

func TestOnlyCodeChangesTheHashOfTheCode(t *testing.T) {
	original := pack(t, game)
	for name, isCode := range map[string]bool{
		"game.py": true, "game.toml": true, "kit/data.csv": true, "new.py": true, "mapsize.py": true,
		"rulebook.md": false, "renderer.js": false, "renderer/board.js": false, "starter/bot.py": false, "maps/large.txt": false,
	} {
		changed := pack(t, with(tree{name: "changed"}))
		if changed.Hash() == original.Hash() || (changed.Code().Hash() != original.Code().Hash()) != isCode {
			t.Errorf("a change to %s must change the hash, and that of the code: %v", name, isCode)
		}
		if got := changed.Differences(original); !slices.Equal(got, []string{name}) {
			t.Errorf("a change to %s shows as %q", name, got)
		}
	}
}

func TestUnzipTakesOnlyWhatWasAskedFor(t *testing.T) {
	p := pack(t, with(tree{"run": "#!/bin/sh\n"}))
	var zipped bytes.Buffer
	must(t, p.Zip(&zipped))
	_, err := gamepack.Unzip(bytes.NewReader(zipped.Bytes()), p.Hash())
	must(t, err)
	if _, err := gamepack.Unzip(bytes.NewReader(zipped.Bytes()), pack(t, game).Hash()); !errors.Is(err, gamepack.ErrDamaged) {
		t.Errorf("another pack gives %v", err)
	}
	if _, err := gamepack.Unzip(bytes.NewReader(zipped.Bytes()[:zipped.Len()/2]), ""); !errors.Is(err, gamepack.ErrDamaged) {
		t.Errorf("half a zip gives %v", err)
	}
	for _, name := range []string{"../up", "/root", `a\b`, "C:x", ".git/config", "a/.vscode/tasks.json", "a\x1b[2J", "."} {
		zipped.Reset()
		w := zip.NewWriter(&zipped)
		_, err := w.Create(name)
		must(t, errors.Join(err, w.Close()))
		if _, err := gamepack.Unzip(&zipped, ""); !errors.Is(err, gamepack.ErrDamaged) {
			t.Errorf("a file called %q gives %v", name, err)
		}
	}
}

func TestInstallLosesNothingOfTheUsers(t *testing.T) {
	first, second := pack(t, with(tree{"gone.py": "x"})), pack(t, with(tree{"game.py": "second", "new.py": "y"}))
	if err := first.Install(write(t, t.TempDir(), tree{"notes": ""})); err == nil {
		t.Error("a folder with other files was taken")
	}
	for name, refused := range map[string]bool{"game.py": true, "gone.py": true, "new.py": true, "mybot/bot.py": false} {
		dir := filepath.Join(t.TempDir(), "paint")
		must(t, first.Install(dir))
		write(t, dir, tree{name: "mine"})
		err, want := second.Install(dir), second
		if refused {
			want = first
		}
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), name) || gamepack.Installed(dir) != want.Hash() {
			t.Errorf("with the user's %s: %v, want refused: %v", name, err, refused)
		}
		if kept, _ := os.ReadFile(filepath.Join(dir, name)); string(kept) != "mine" {
			t.Errorf("%s now holds %q", name, kept)
		}
		if now, _, _ := gamepack.Read(dir, everything); !refused && !slices.Equal(now.Differences(second), []string{name}) {
			t.Errorf("the folder differs from the download in %q", now.Differences(second))
		}
	}
}

func FuzzUnzip(f *testing.F) {
	var seed bytes.Buffer
	w := zip.NewWriter(&seed)
	_, _ = w.Create("game.toml")
	_ = w.Close()
	f.Add(seed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := gamepack.Unzip(bytes.NewReader(data), ""); err == nil && slices.ContainsFunc(p.Names(), func(name string) bool { return !filepath.IsLocal(name) }) {
			t.Errorf("took the names %q", p.Names())
		}
	})
}
