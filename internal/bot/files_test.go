package bot_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func link(t *testing.T, dir string, targets map[string]string) {
	t.Helper()
	for name, target := range targets {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, name)); err != nil {
			t.Skip("symbolic links cannot be made:", err)
		}
	}
}

// pastTheLimit makes a file that is too large for a bot, and takes no space.
func pastTheLimit(t *testing.T, file string) {
	t.Helper()
	check(t, os.WriteFile(file, nil, 0o644))
	check(t, os.Truncate(file, fileset.MaxBytes+1))
}

func setHome(t *testing.T, dir string) {
	t.Helper()
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
}

func forPush(t *testing.T, arg string) *bot.Source {
	t.Helper()
	s, err := resolve(t, arg).ForPush(t.Context())
	check(t, err)
	return s
}

func wantFiles(t *testing.T, s *bot.Source, want ...string) {
	t.Helper()
	var got []string
	for _, file := range s.Files() {
		got = append(got, file.Name)
	}
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("the bot's files are %q, want %q", got, want)
	}
}

func wantText(t *testing.T, lines []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := strings.Join(lines, "\n"); !strings.Contains(text, part) {
			t.Errorf("got %q, want it to hold %q", text, part)
		}
	}
}

func TestAFileMeansItsFolder(t *testing.T) {
	testbot.Need(t, "python3")
	t.Chdir(files{
		"b/bot.py": "import os\nw = []\nhere = os.path.dirname(os.path.abspath(__file__))\n" +
			"for name in ['w%d.json' % 1, 'saved_model.json', 'build/lib.so', '.cache/w', 'games/matches.jsonl']: w.append(open(os.path.join(here, name)).read())\nprint(*w)",
		"b/w1.json": "1", "b/saved_model.json": "2", "b/build/CMakeCache.txt": "", "b/build/lib.so": "3", "b/.cache/w": "4", "b/games/matches.jsonl": "5",
	}.write(t))
	var frozen []*bot.Source
	for _, arg := range []string{"b", "b/bot.py", "python3 b/bot.py", "X=1 python3 b/bot.py --fast"} {
		wantOutput(t, resolve(t, arg), "1 2 3 4 5")
		frozen = append(frozen, freeze(t, arg))
	}
	check(t, os.RemoveAll("b"))
	for _, s := range frozen {
		wantOutput(t, s, "1 2 3 4 5")
	}
}

func TestACommandRunsInTheCopyOfAWorkingFolderThatItNames(t *testing.T) {
	testbot.Need(t, "python3")
	const script = "print(open('w.txt').read())"
	dir := files{"bot.py": script, "pkg/__main__.py": script, "w.txt": "old"}.write(t)
	t.Chdir(dir)
	frozen := []*bot.Source{freeze(t, "python3 bot.py"), freeze(t, "python3 -m pkg"), freeze(t, `python3 "`+filepath.Join(dir, "bot.py")+`"`)}
	files{"w.txt": "new", "bot.py": "", "pkg/__main__.py": ""}.in(t, dir)
	for _, s := range frozen {
		wantOutput(t, s, "old")
	}
}

func TestAFileIsTakenAloneWhereItsFolderMustNotBe(t *testing.T) {
	source := files{"bot.sh": "#!/bin/sh\ncat w.txt || echo none >&1", "w.txt": "beside"}
	for want, prepare := range map[string]func(t *testing.T, dir string){
		"home folder":     func(t *testing.T, dir string) { t.Helper(); setHome(t, dir) },
		"past the limits": func(t *testing.T, dir string) { t.Helper(); pastTheLimit(t, filepath.Join(dir, "data.bin")) },
	} {
		t.Run(want, func(t *testing.T) {
			dir := source.write(t)
			prepare(t, dir)
			file := filepath.Join(dir, "bot.sh")
			frozen := freeze(t, file)
			wantFiles(t, frozen, "bot.sh")
			wantText(t, frozen.Notes(), "bot.sh is taken alone", want)
			wantText(t, frozen.Hints(""), "w.txt")

			// It has the same files in play.
			testbot.Need(t, "sh")
			var notes strings.Builder
			b, err := resolve(t, file).Build(t.Context(), &notes)
			check(t, err)
			if wantText(t, []string{notes.String()}, want); slices.Contains(listing(t, b.Command.Dir), "w.txt") {
				t.Error("it is played beside its neighbours")
			}
		})
	}
}

func TestAPushedFileHasItsFolderOnlyWithAManifest(t *testing.T) {
	dir := files{"bot.py": "", "secret.txt": ""}.write(t)
	alone := forPush(t, filepath.Join(dir, "bot.py"))
	wantFiles(t, alone, "bot.py")
	wantText(t, alone.Notes(), "taken alone", "bout.toml")
	wantText(t, alone.Hints(""), "secret.txt")
	sent, err := resolve(t, filepath.Join(dir, "bot.py")).ForWorkers().Freeze(t.Context())
	check(t, err)
	wantFiles(t, sent, "bot.py")

	files{"bout.toml": ""}.in(t, dir)
	wantFiles(t, forPush(t, filepath.Join(dir, "bot.py")), "bot.py", "bout.toml", "secret.txt")
}

func TestAPushFollowsNoLinkOut(t *testing.T) {
	dir := files{"b/bot.py": "", "b/lib/own.py": "", "b/bout.toml": "run = 'python3 bot.py key'", "private/key": "", "common/w": ""}.write(t)
	link(t, dir, map[string]string{
		"b/keys": "../private", "b/key": "../private/key", "b/lib/chain": "../key", "b/alias.py": "lib/own.py", "b/w": "../common/w",
		"b/node_modules/x/index.js": "../../../private/key",
	})
	files{"b/package.json": "{}"}.in(t, dir)
	pushed := forPush(t, filepath.Join(dir, "b"))
	wantFiles(t, pushed, "alias.py", "bot.py", "bout.toml", "lib/own.py", "package.json")
	wantText(t, pushed.Notes(), "key, keys, lib/chain", "include")

	files{"b/bout.toml": "main = 'bot.py'\ninclude = 'w'"}.in(t, dir)
	wantFiles(t, forPush(t, filepath.Join(dir, "b")), "alias.py", "bot.py", "bout.toml", "lib/own.py", "package.json", "w")
}

func TestInclude(t *testing.T) {
	testbot.Need(t, "python3")
	dir := files{
		"b/bout.toml":  "\ufeffinclude = ['..\\common\\', '../nets/*.bin', 'net.pt', 'book.log']\r\n",
		"b/bot.py":     "print(*(open(name).read() for name in ['../common/a', '../nets/b.bin', 'net.pt', 'book.log']))",
		"b/.gitignore": "*.pt", "b/net.pt": "3", "b/old.pt": "", "b/book.log": "4", "common/a": "1", "nets/b.bin": "2", "nets/c.txt": "",
	}.write(t)
	for _, arg := range []string{filepath.Join(dir, "b"), filepath.Join(dir, "b", "bot.py")} {
		wantOutput(t, freeze(t, arg), "1 2 3 4")
		pushed := forPush(t, arg)
		wantFiles(t, pushed, "../nets/b.bin", "../common/a", ".gitignore", "book.log", "bot.py", "bout.toml", "net.pt")
		wantText(t, pushed.Hints(""), ".gitignore kept back old.pt")
		wantOutput(t, untrusted(t, pack(t, pushed)), "1 2 3 4")
	}
	for value, want := range map[string]string{"['../shard']": `names "../shard", but there is no such file`, "3": "a list of paths", "['']": "empty"} {
		s, err := bot.Resolve(toyGame, files{"bout.toml": "include = " + value, "bot.py": ""}.write(t))
		if err == nil {
			_, err = s.Freeze(t.Context())
		}
		wantError(t, err, want)
	}
	upload := untrusted(t, files{"bot.py": "", "bout.toml": "include = ['..', '" + filepath.Join(dir, "common") + "']"}.zip(t))
	frozen, err := upload.Freeze(t.Context())
	check(t, err)
	wantFiles(t, frozen, "bot.py", "bout.toml")
}

func TestNothingIsLeftOutInsideVendoredCode(t *testing.T) {
	kept := files{
		"bot.py": "", ".gitignore": "target\n*.so\n/vendor/unused/\n",
		"vendor/cc/Cargo.toml": "", "vendor/cc/target/mod.rs": "", "vendor/cc/.vscode/a.json": "", "vendor/cc/a.log": "", "vendor/cc/.gitignore": "*.rs",
		"crates/x/.cargo-checksum.json": "", "crates/x/target/mod.rs": "", "lib/fast-1.dist-info/RECORD": "", "lib/fast/core.so": "",
		"quick-1.dist-info/RECORD": "quick/core.so,sha256=x,0\r\n", "quick/core.so": "", "quick/.gitignore": "*",
	}
	dir := files{"target/a": "", "a.log": "", "src/b.so": "", "vendor/unused/a": "", "vendor/cc/.git/HEAD": ""}.in(t, kept.write(t))
	var want []string
	for name := range kept {
		want = append(want, name)
	}
	pushed := forPush(t, dir)
	wantFiles(t, pushed, want...)
	wantFiles(t, untrusted(t, pack(t, pushed)), want...)
}

func TestPackagesReachTheServer(t *testing.T) {
	testbot.Need(t, "node", "npm")
	common := files{
		".gitignore": "node_modules\ndist\n", "package.json": `{"main": "bot.js"}`, "bot.js": "console.log(require('a'))",
		"node_modules/a/index.js": "module.exports = require('./dist/a.js')", "node_modules/a/dist/a.js": "module.exports = 'ok'",
	}
	t.Run("without those for development", func(t *testing.T) {
		t.Parallel()
		dir := files{
			"node_modules/.package-lock.json": `{"packages": {"node_modules/a": {}, "node_modules/lint": {"dev": true}}}`, "node_modules/lint/index.js": "",
		}.in(t, common.write(t))
		pushed := forPush(t, dir)
		wantFiles(t, pushed, ".gitignore", "bot.js", "package.json", "node_modules/.package-lock.json", "node_modules/a/index.js", "node_modules/a/dist/a.js")
		wantOutput(t, untrusted(t, pack(t, pushed)), "ok")
	})
	t.Run("in a zip", func(t *testing.T) {
		t.Parallel()
		wantOutput(t, untrusted(t, common.zip(t)), "ok")
	})
	t.Run("with a tool for the build", func(t *testing.T) {
		t.Parallel()
		dir := files{
			"package.json":                 `{"main": "out.js", "scripts": {"build": "bundle"}}`,
			"node_modules/bundle/bin/b.js": "#!/usr/bin/env node\nrequire('../lib.js')",
			"node_modules/bundle/lib.js":   "require('fs').copyFileSync('bot.js', 'out.js')",
		}.in(t, common.write(t))
		link(t, dir, map[string]string{"node_modules/.bin/bundle": "../bundle/bin/b.js"})
		wantOutput(t, untrusted(t, pack(t, resolve(t, dir))), "ok")
	})
	t.Run("from pnpm", func(t *testing.T) {
		t.Parallel()
		const a, b = "node_modules/.pnpm/a@1/node_modules/", "node_modules/.pnpm/@s+b@1/node_modules/"
		dir := files{"bot.js": common["bot.js"], a + "a/index.js": "module.exports = require('@s/b')", b + "@s/b/index.js": "require('a'); module.exports = 'ok'"}.write(t)
		link(t, dir, map[string]string{"node_modules/a": ".pnpm/a@1/node_modules/a", a + "@s/b": "../../../@s+b@1/node_modules/@s/b", b + "a": "../../a@1/node_modules/a"})
		wantOutput(t, resolve(t, dir), "ok")
		wantOutput(t, untrusted(t, pack(t, resolve(t, dir))), "ok")
	})
}

func TestBotsThatDifferOnlyInTheirPackagesAreTwo(t *testing.T) {
	with := func(version string) *bot.Source {
		return freeze(t, files{"bot.js": "", "node_modules/a/index.js": version}.write(t))
	}
	a, b := with("1"), with("2")
	first := a.Hash
	if bot.MakeHashesDistinct([]*bot.Source{a, nil, b}); a.Hash != first || b.Hash == first {
		t.Errorf("the hashes were both %s, and are %s and %s", first, a.Hash, b.Hash)
	}
}

func TestHints(t *testing.T) {
	for _, tc := range []struct {
		files     files
		log, want string
	}{
		{files{"requirements.txt": "numpy"}, "ModuleNotFoundError: No module named 'numpy'", "requirements.txt is not read"},
		{files{"requirements.txt": "numpy"}, "ZeroDivisionError", ""},
		{files{"package.json": "{}"}, "Error: Cannot find module 'x'", "npm install"},
		{files{"book.log": "", "debug.log": ""}, "FileNotFoundError: 'book.log'", "book.log, as a log"},
		{files{}, "FileNotFoundError: '../w.json'", `"include"`},
	} {
		hints := freeze(t, files{"bot.py": ""}.in(t, tc.files.write(t))).Hints(tc.log)
		if wantText(t, hints, tc.want); tc.want == "" && len(hints) > 0 {
			t.Errorf("%q gave the hints %q", tc.log, hints)
		}
	}
}

func TestWhatLiesAroundABotAndIsLeftOutIsNamed(t *testing.T) {
	dir := files{"b/bot.py": "", "lib/search.py": "", "other/x": "", "js/bot.js": "", "node_modules/a/index.js": ""}.write(t)
	t.Chdir(filepath.Join(dir, "b"))
	wantText(t, freeze(t, ".").Hints("ModuleNotFoundError: No module named 'search'"), "such as ../lib;")
	wantText(t, freeze(t, "python3 bot.py --models=../other").Notes(), "the folder ../other is not frozen")
	wantText(t, forPush(t, "../js").Notes(), "the packages in ../node_modules")
}

func TestAFailedBuildNamesWhatWasLeftOut(t *testing.T) {
	testbot.Need(t, "cat")
	_, err := freeze(t, files{"bout.toml": "build = 'cat table.log'\nrun = 'cat'", "table.log": ""}.write(t)).Build(t.Context(), io.Discard)
	wantError(t, err, "`cat table.log`", "note: table.log, as a log")
}

func TestAPackageThatFailsShowsTheCommandThatItsAuthorKnows(t *testing.T) {
	testbot.Need(t, "python3")
	dir := files{"mybot/__main__.py": "raise SystemExit(1)", "notes.txt": ""}.write(t)
	wantText(t, []string{bouttest.Play(t, toyGame, dir, "house:idle", "--no-clock").Players[0].LogTail}, "the command was `python3 -m mybot`")
}

func TestVariablesBeforeACommand(t *testing.T) {
	testbot.Need(t, "python3")
	t.Chdir(files{"bot.py": "import os; print(os.environ.get('LEAD'), os.environ.get('B'))"}.write(t))
	for arg, want := range map[string][2]string{
		"LEAD=1 python3 bot.py":          {"bot", "1 None"},
		"LEAD=true B=2 python3 bot.py":   {"bot", "true 2"},
		"LEAD=1 bot.py":                  {"bot", "1 None"},
		"tuned=LEAD=0.5 python3 bot.py":  {"tuned", "0.5 None"},
		"LEAD=python3 bot.py":            {"LEAD", "None None"},
		"x=python3 bot.py --depth=3 sh ": {"x", "None None"},
	} {
		s := resolve(t, arg)
		if wantOutput(t, s, want[1]); s.Name != want[0] {
			t.Errorf("%q is named %q, want %q", arg, s.Name, want[0])
		}
	}
	wantOutput(t, freeze(t, "LEAD=2 python3 bot.py"), "2 None")
	wantOutput(t, untrusted(t, pack(t, resolve(t, "LEAD=3 python3 bot.py"))), "3 None")
	if freeze(t, "LEAD=1 python3 bot.py").Hash == freeze(t, "LEAD=2 python3 bot.py").Hash {
		t.Error("a variable is no part of the hash")
	}
}
