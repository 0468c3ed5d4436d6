package bot_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const (
	goMain  = "package main\nfunc main() { println(word()) }\n"
	goWord  = "package main\nfunc word() string { return \"ok\" }\n"
	cppMain = "#include <cstdio>\n#include \"word.h\"\nint main() { std::puts(word()); }\n"
	cppWord = "#include \"word.h\"\nconst char* word() { return \"ok\"; }\n"
)

func listing(t *testing.T, dir string) (names []string) {
	t.Helper()
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	return names
}

// Each bot prints "ok": as it lies, frozen, and, unless it needs what is never packed, as an untrusted upload.
func TestForms(t *testing.T) {
	manifests := map[string]files{
		"a.go": {"bout.toml": ""}, "a.cpp": {"bout.toml": ""}, "play": {"bout.toml": ""},
		"bots/a": {"bots/a/bout.toml": "include = ['../../go.mod', '../../w']"}, "org/x/Bot.java": {"org/x/bout.toml": "include = ['../../org']"},
	}
	for _, tc := range []struct {
		name, needs, arg string
		files            files
	}{
		{"a Python file with a package, a neighbour's module and data", "python3", "a/Bot.PY", files{
			"a/Bot.PY":     "\ufeffimport os, sys\r\nsys.path.append(os.path.join(os.path.dirname(__file__), '..', 'lib'))\r\nfrom pkg import (one,\r\n two)\r\nimport shared\r\nprint(one.o + open(os.path.join('data', 'k.txt')).read())\r\n",
			"a/pkg/one.py": "from .deep.er import o", "a/pkg/two.py": "", "a/pkg/deep/er.py": "o = 'o'", "lib/shared.py": "", "a/bout.toml": "include = ['../lib']", "a/data/k.txt": "k",
		}},
		{"a Python folder", "python3", ".", files{"main.py": "import bot", "bot.py": "if __name__ != '__main__': print('ok')", "train.py": "import bot", "Makefile": "lint:\n\tfalse"}},
		{"a wrapping folder", "python3", ".", files{"README.md": "", "v2/strategy.py": "import util", "v2/util.py": "print('ok')", "v2/test_it.py": ""}},
		{"a manifest from Windows", "python3", ".", files{"BOUT.TOML": "\ufeffprotocol = 1.0\r\nrun = 'python .\\src\\x.py'\r\n", "src/x.py": "print('ok')"}},
		{"a manifest with only a name", "python3", ".", files{"bout.toml": "name = 'ann'", "x.py": "print('ok')"}},
		{"a build that writes the main file", "python3", ".", files{"bout.toml": "build = 'python3 gen.py'\nmain = 'x.py'", "gen.py": "open('x.py', 'w').write('print(\"ok\")')"}},
		{"mm.json", "python3", ".", files{"mm.json": `{"build": "echo no need", "run": "python Server.py ok"}`, "Server.py": "import sys; print(sys.argv[1])", "bot.py": ""}},
		{"a command", "python3", "python3 'a b.py' --words=w.txt", files{"a b.py": "import sys; print(open(sys.argv[1][8:]).read())", "w.txt": "ok"}},
		{"a script with arguments", "python3", "x.py ok", files{"x.py": "import sys; print(sys.argv[1])"}},
		{"an ES module", "node", "src/bot.js", files{"package.json": `{"type": "module"}`, "src/bot.js": "import {w} from '../w.js'; console.log(w)", "w.js": "export const w = 'ok'", "src/bout.toml": "include = ['../w.js', '../package.json']"}},
		{"package.json", "node", ".", files{"package.json": `{"scripts": {"start": "node b.js ok"}}`, "b.js": "console.log(process.argv[2])", "index.js": ""}},
		{"a Go file among other bots", "go", "a.go", files{"a.go": goMain, "word.go": goWord, "b.go": "package main\nfunc main() { word(1) }\nfunc word(int) {}", "junk.go": "package main\nvar x int = \"\""}},
		{"a vendored Go module", "go", ".", files{
			"go.mod": "module x\ngo 1.21\nrequire example.com/w v1.0.0\n", "tools/gen.py": "", "vendor/example.com/w/w.go": "package w\nconst W = \"ok\"",
			"vendor/modules.txt": "# example.com/w v1.0.0\n## explicit\nexample.com/w\n", "cmd/x/x.go": "package main\nimport \"example.com/w\"\nfunc main() { println(w.W) }",
		}},
		{"a Go folder within a module", "go", "bots/a", files{
			"go.mod": "module example.com/m\ngo 1.21\n", "w/w.go": "package w\nimport _ \"embed\"\n//go:embed w.txt\nvar W string", "w/w.txt": "ok",
			"bots/a/a.go": "package main\nimport \"example.com/m/w\"\nfunc main() { println(w.W) }",
		}},
		{"a Java file in a package", "javac", "org/x/Bot.java", files{
			"org/x/Bot.java":   "\ufeffpackage org.x;\r\nimport org.y.*;\r\n/* class No { */ public class Bot { class In {} public static void main(String[] a) { System.out.println(\"é\".length() == 1 ? K.k + W.w : \"\"); } }",
			"org/x/Parts.java": "package org.x; class K { static String k = \"o\"; }", "org/y/W.java": "package org.y; public class W { public static String w = \"k\"; }", "org/x/Other.java": "broken",
		}},
		{"a C++ file among other bots", "g++", "a.cpp", files{"a.cpp": cppMain, "word.h": "const char* word();", "word.cpp": cppWord, "b.cpp": "broken"}},
		{"a C++ folder", "g++", ".", files{
			"bout.toml": "language = 'C++'", "src/main.cpp": cppMain, "include/word.h": "const char* word();", "src/w.cpp": "#include \"in.cpp\"", "src/in.cpp": cppWord, "src/try.cpp": "int main() {}",
		}},
		{"a Makefile with CRLF and a stale program", "make cc", ".", files{
			"Makefile": "player: p.c\r\n\tcc -o player p.c\r\n", "p.c": "#include <stdio.h>\nint main() { puts(\"ok\"); }", "player": "\x7fELF stale",
		}},
		{"Cargo.toml", "cargo", ".", files{"Cargo.toml": "[package]\nname = 'x'\nversion = '0.1.0'", "src/main.rs": `fn main() { println!("ok"); }`, "target/old": ""}},
		{"a script with CRLF", "sh", "play", files{"play": "#!/bin/sh\r\nif true\r\nthen sh \"$(dirname \"$0\")/in.sh\"\r\nfi\r\n", "in.sh": "echo ok\r\n"}},
		{"a Python script with no extension", "python3", "play", files{"play": "#!/usr/bin/env python3\r\nimport w\r\n", "w.py": "print('ok')"}},
		{"a folder with a script", "sh", ".", files{"run.sh": "test -x \"$BOUT\" && echo ok", "notes.txt": ""}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			testbot.Need(t, strings.Fields(tc.needs)...)
			dir := tc.files.write(t)
			before := listing(t, dir)
			// Commands are relative to the working folder, which only Resolve looks at.
			var source, frozen *bot.Source
			if strings.Contains(tc.arg, " ") {
				t.Chdir(dir)
				source = resolve(t, tc.arg)
			} else {
				t.Parallel()
				source = resolve(t, filepath.Join(dir, tc.arg))
			}
			wantOutput(t, source, "ok")
			frozen, err := source.Freeze(t.Context())
			check(t, err)
			if after := listing(t, dir); !slices.Equal(after, before) {
				t.Errorf("the folder held %q, and now holds %q", before, after)
			}
			// A push takes a file's folder only with a manifest, and nothing from outside it that is not named.
			if manifest, needed := manifests[tc.arg]; needed {
				manifest.in(t, dir)
				source = resolve(t, filepath.Join(dir, tc.arg))
			}
			upload := untrusted(t, pack(t, source))
			for name := range tc.files {
				check(t, os.Remove(filepath.Join(dir, name)))
			}
			wantOutput(t, frozen, "ok")
			wantOutput(t, upload, "ok")
		})
	}
}

func TestJars(t *testing.T) {
	t.Parallel()
	testbot.Need(t, "javac", "jar")
	work := files{"lib/W.java": `package lib; public class W { public static String w() { return "ok"; } public static void main(String[] a) { System.out.println(w()); } }`}.write(t)
	for _, argv := range [][]string{{"javac", "lib/W.java"}, {"jar", "cfe", "w.jar", "lib.W", "lib/W.class"}} {
		command := exec.Command(argv[0], argv[1:]...)
		command.Dir, command.Env = work, append(os.Environ(), "LC_ALL=C.UTF-8")
		check(t, command.Run())
	}
	jar, err := os.ReadFile(filepath.Join(work, "w.jar"))
	check(t, err)
	wantOutput(t, resolve(t, filepath.Join(work, "w.jar")), "ok")
	wantOutput(t, freeze(t, files{"w.jar": string(jar)}.write(t)), "ok")
	wantOutput(t, freeze(t, files{"mm.json": `{"run": "java -jar target/B.jar"}`, "pom.xml": "", "target/B.jar": string(jar)}.write(t)), "ok")
	wantOutput(t, resolve(t, files{"libs/w.jar": string(jar), "src/Bot.java": `class Bot { public static void main(String[] a) { lib.W.main(a); } }`}.write(t)), "ok")
}

func TestBadBots(t *testing.T) {
	for _, tc := range []struct {
		name, needs string
		files       files
		want        []string
	}{
		{"no files", "", files{}, []string{"holds no files", "bout new"}},
		{"no code", "", files{"notes.txt": "", "bot.rb": ""}, []string{"bot.rb, notes.txt", "bout.toml", `run = "./bot"`}},
		{"two candidates", "", files{"a.py": "", "b.js": ""}, []string{"found a.py, b.js", "bout.toml", "language = \"python\"\n    main = \"a.py\""}},
		{"a misspelt key", "", files{"bout.toml": "name = 'x'\n\nlangauge = 'go'"}, []string{"bout.toml:3", `"language"`}},
		{"a misspelt language", "", files{"bout.toml": "language = 'pyhton'"}, []string{`"python"`}},
		{"a misspelt main", "", files{"bout.toml": "main = 'bto.py'", "bot.py": ""}, []string{`did you mean "bot.py"`}},
		{"a main elsewhere", "", files{"bout.toml": "main = '../x.py'"}, []string{"in the bot's folder"}},
		{"a later protocol", "", files{"bout.toml": "protocol = 2"}, []string{"bout.toml:1", "protocol 1"}},
		{"a pipe", "", files{"bout.toml": "run = 'a | b'"}, []string{"no shell", "sh -c"}},
		{"a variable", "", files{"bout.toml": "run = 'a $HOME'"}, []string{"HOME", "no shell"}},
		{"an unknown program", "", files{"bout.toml": "run = 'python9 x'"}, []string{`"python9" is not on PATH`, "or change", "bout.toml"}},
		{"an unbuilt program", "", files{"bout.toml": "run = './bot'"}, []string{"./bot does not exist"}},
		{"a compile error", "go", files{"bot.go": goMain}, []string{"the build failed", "bot.go:2:23: undefined: word"}},
		{"a make that makes nothing", "make", files{"Makefile": "all:\n"}, []string{"make made nothing", `run = "./bot"`}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			testbot.Need(t, strings.Fields(tc.needs)...)
			s, err := bot.Resolve(toyGame, tc.files.write(t))
			if err == nil {
				_, err = s.Build(t.Context(), io.Discard)
			}
			wantError(t, err, tc.want...)
		})
	}
}

func TestAMissingToolchainSaysWhatToInstall(t *testing.T) {
	for _, variable := range []string{"PATH", "JAVA_HOME", "VIRTUAL_ENV"} {
		t.Setenv(variable, "")
	}
	for name, want := range map[string]string{"a.py": "Python 3.9", "a.js": "Node.js 18", "a.go": "Go", "A.java": "a JDK", "a.jar": "a JDK", "a.cpp": "a C++17 compiler"} {
		_, err := resolve(t, filepath.Join(files{name: ""}.write(t), name)).Build(t.Context(), io.Discard)
		wantError(t, err, "install "+want)
	}
}

func TestArguments(t *testing.T) {
	t.Chdir(files{"v1/bot.py": "", "v2/bot.py": "", "a=b.py": ""}.write(t))
	sources, err := bot.ResolveAll(toyGame, []string{"v1/bot.py", "v2/bot.py", "a=b.py", "x=house:idle", "x=house:idle", "http://ann:secret@localhost:1/?k=v"})
	check(t, err)
	for i, want := range []string{"v1", "v2", "a=b", "x", "x#2", "localhost:1"} {
		if sources[i].Name != want {
			t.Errorf("name %d = %q, want %q", i, sources[i].Name, want)
		}
	}
	mistakes := map[string]string{
		"v1/bto.py": `did you mean "v1/bot.py"`, "house:gredy": "greedy", "": "empty", "http://": "not an address",
		"legacy:http://localhost:1": "cannot be a legacy bot",
	}
	// To Windows this is a well-formed command.
	if runtime.GOOS != "windows" {
		mistakes["no (such).py"] = "no such file"
	}
	for arg, want := range mistakes {
		_, err := bot.Resolve(toyGame, arg)
		if wantError(t, err, want); !errors.As(err, new(bot.ArgumentError)) {
			t.Errorf("%q is not wrong usage: %v", arg, err)
		}
	}
}

func TestABuildRunsOnceForAllWhoWantIt(t *testing.T) {
	testbot.Need(t, "sh")
	tally := filepath.Join(t.TempDir(), "tally")
	source := files{"bout.toml": "build = ['sh', 'b.sh', '" + tally + "']\nrun = 'cat made'", "b.sh": `echo >>"$1"; sleep 0.1; cp word made`, "word": "one"}
	var all sync.WaitGroup
	for range 6 {
		s := resolve(t, source.write(t))
		all.Go(func() {
			if _, err := s.Build(t.Context(), io.Discard); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	wantOutput(t, resolve(t, source.write(t)), "one")
	wantOutput(t, resolve(t, files{"word": "two"}.in(t, source.write(t))), "two")
	if builds, _ := os.ReadFile(tally); len(builds) != 2 {
		t.Errorf("%d builds of two versions", len(builds))
	}
}

func TestInstalledPackagesServeAFrozenBot(t *testing.T) {
	testbot.Need(t, "python3", "node")
	wantOutput(t, freeze(t, files{"bot.js": "require('w')", "node_modules/w/index.js": "console.log('ok')"}.write(t)), "ok")

	source := files{"bot.py": "import os, sys; print(os.path.basename(sys.prefix))"}
	own, active := source.write(t), filepath.Join(t.TempDir(), "active")
	check(t, exec.Command("python3", "-m", "venv", "--without-pip", filepath.Join(own, ".venv"), active).Run())
	t.Setenv("VIRTUAL_ENV", active)
	wantOutput(t, resolve(t, own), ".venv")
	wantOutput(t, freeze(t, own), ".venv")
	wantOutput(t, freeze(t, files{"bout.toml": "run = '.venv/bin/python bot.py'"}.in(t, own)), ".venv")
	wantOutput(t, freeze(t, source.write(t)), "active")
	if prefix := output(t, untrusted(t, pack(t, resolve(t, source.write(t))))); prefix == "active" {
		t.Error("an untrusted bot ran in this user's environment")
	}
}

// BenchmarkCachedStart is all that bout does for a bot before its process starts.
func BenchmarkCachedStart(b *testing.B) {
	for name, source := range map[string]files{
		"python": {"bot.py": ""},
		"go":     {"bot.go": goMain, "word.go": goWord},
		"java":   {"Bot.java": "class Bot { public static void main(String[] a) {} }"},
		"cpp":    {"bot.cpp": cppMain, "word.h": "const char* word();", "word.cpp": cppWord},
	} {
		b.Run(name, func(b *testing.B) {
			dir := source.write(b)
			output(b, resolve(b, dir))
			for b.Loop() {
				_, err := resolve(b, dir).Build(b.Context(), io.Discard)
				check(b, err)
			}
		})
	}
}
