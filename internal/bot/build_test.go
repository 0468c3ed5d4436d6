package bot_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const (
	cOK      = "#include <stdio.h>\nint main() { puts(\"ok\"); }"
	cWrong   = "#include <stdio.h>\nint main() { puts(\"wrong\"); }"
	cPrintsV = "#include <stdio.h>\n#include <v.h>\nint main() { printf(\"%d\", V); }"
	rustOK   = `fn main() { println!("ok"); }`
	cmakeTop = "cmake_minimum_required(VERSION 3.14)\nproject(p C)\n"
)

func crate(name, more string) string {
	return "[package]\nname = '" + name + "'\nversion = '0.1.0'\nedition = '2021'\n" + more
}

func javaMain(class, word string) string {
	return "class " + class + " { public static void main(String[] a) { System.out.println(" + word + "); } }"
}

func csproj(framework, more string) string {
	return `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>` + framework + `</TargetFramework>` + more + `</Project>`
}

// Each prints "ok".
var realProjects = []struct {
	name, needs, arg string
	files            files
}{
	{"CMake with tests and a vendored example", "cmake cc", ".", files{
		"CMakeLists.txt": cmakeTop + "add_subdirectory(deps/x)\nadd_executable(player src/p.c)\ntarget_compile_definitions(player PRIVATE W=\"ok\")\nadd_executable(check tests/t.c)",
		"src/p.c":        "#include <stdio.h>\nint main() { puts(W); }", "tests/t.c": "broken", "deps/x/CMakeLists.txt": "add_executable(demo d.c)", "deps/x/d.c": "broken", "plot.py": "",
	}},
	{"CMake with a shared library", "cmake cc", ".", files{
		"CMakeLists.txt": cmakeTop + "add_library(w SHARED w.c)\nadd_executable(p p.c)\ntarget_link_libraries(p w)",
		"p.c":            "#include <stdio.h>\nchar *w(void);\nint main() { puts(w()); }", "w.c": `char *w(void) { return "ok"; }`,
	}},
	{"CMake that has been run in its own folder", "cmake cc", ".", files{
		"CMakeLists.txt": cmakeTop + "add_executable(p p.c)", "p.c": cOK, "Makefile": "all:\n\tfalse", "CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=/elsewhere",
	}},
	{"CMake with a tool beside the project's own program", "cmake cc", ".", files{
		"CMakeLists.txt": cmakeTop + "add_executable(bench b.c)\nadd_executable(P p.c)", "p.c": cOK, "b.c": cWrong,
	}},
	{"make with an object from before the last edit", "make cc", ".", files{
		"Makefile": "bot: out/p.o\n\tcc -o bot out/p.o\nout/p.o: p.c\n\tcc -c -o out/p.o p.c", "p.c": cOK, "out/p.o": "stale",
	}},
	{"make with its program in an unusual place", "make cc sh", ".", files{
		"Makefile": "dist/engine.exe: p.c\n\tcc -o $@ p.c", "p.c": cOK, "dist/engine.exe": "stale", "tools/clean": "#!/bin/sh",
	}},
	{"a launcher beside sources", "sh", ".", files{"run.sh": "echo ok", "notes.rs": "broken"}},
	{"a Cargo workspace", "cargo", ".", files{
		"Cargo.toml": "[workspace]\nmembers = ['player', 'util', 'xtask']\nresolver = '2'", "xtask/Cargo.toml": crate("xtask", ""), "xtask/src/main.rs": "broken",
		"player/Cargo.toml": crate("player", "[dependencies]\nutil = { path = '../util' }"), "player/src/main.rs": `fn main() { println!("{}", util::W); }`,
		"util/Cargo.toml": crate("util", ""), "util/src/lib.rs": `pub const W: &str = "ok";`,
	}},
	{"a member of a Cargo workspace, by its file", "cargo", "a/src/bin/two.rs", files{
		"Cargo.toml": "[workspace]\nmembers = ['a']\nresolver = '2'", "a/Cargo.toml": crate("a", ""), "a/src/main.rs": "broken",
		"a/src/lib.rs": `pub const W: &str = "ok";`, "a/src/bin/two.rs": `fn main() { println!("{}", a::W); }`,
	}},
	{"a Cargo package whose program has another name", "cargo", ".", files{"Cargo.toml": crate("x", ""), "src/bin/y.rs": rustOK}},
	{"a Cargo package in a subfolder", "cargo", ".", files{"notes.txt": "", "x/Cargo.toml": crate("ok", ""), "x/src/main.rs": `fn main() { println!(env!("CARGO_PKG_NAME")); }`}},
	{"a Rust file", "cargo", "my bot.rs", files{"my bot.rs": "mod w;\nfn main() { println!(\"{}\", w::W); }", "w.rs": `pub const W: &str = "ok";`, "other.rs": "broken"}},
	{"a TypeScript file with top-level await", "node tsc", "a.ts", files{
		"a.ts": "import { w } from './w.ts'; const s: string = await w(); console.log(s, ...process.argv.slice(9))", "w.ts": "export const w = async () => 'ok'", "b.ts": "let (",
	}},
	{"a TypeScript project", "node tsc", ".", files{
		"package.json": "{}", "tsconfig.json": `{"compilerOptions": {"outDir": "dist", "rootDir": "src", "types": ["node"], /* */ "noEmit": true}}`,
		"src/index.ts": "import { W } from './bot'; console.log(W[0])", "src/bot.ts": "export enum W { ok }", "test/a.test.ts": "let (",
	}},
	{"TypeScript written for a bundler", "node tsc", ".", files{
		"package.json": `{"type": "module"}`, "tsconfig.json": `{"compilerOptions": {"module": "esnext", "moduleResolution": "bundler"}}`,
		"index.ts": "import { o } from './o'; import { k } from './k'; console.log(await o + k)", "o.ts": "export const o = 'o'", "k/index.ts": "export const k = 'k'",
	}},
	{"a package.json that starts TypeScript", "node tsc", ".", files{
		"package.json": `{"type": "module", "scripts": {"start": "node --experimental-strip-types x.ts"}}`, "x.ts": "console.log('ok' as string)",
	}},
	{"a package.json whose TypeScript runner is not installed", "node tsc", ".", files{"package.json": `{"scripts": {"start": "tsx x.ts"}}`, "x.ts": "console.log('ok' as string)"}},
	{"a package.json that builds with tsc", "npm tsc", ".", files{
		"package.json":  `{"scripts": {"build": "tsc", "start": "node dist/x.js"}}`,
		"tsconfig.json": `{"compilerOptions": {"outDir": "dist", "rootDir": "src"}}`, "src/x.ts": "console.log('ok' as string)",
	}},
	{"a C# solution for another framework", "dotnet", ".", files{
		"src/App/App.csproj": csproj("net6.0", `<OutputType>Exe</OutputType><AssemblyName>Player</AssemblyName></PropertyGroup><ItemGroup><ProjectReference Include="../Lib/Lib.csproj"/></ItemGroup>`),
		"src/App/Program.cs": "System.Console.WriteLine(L.W);", "src/Lib/Lib.csproj": csproj("net6.0", "</PropertyGroup>"), "src/Lib/L.cs": `public class L { public const string W = "ok"; }`,
		"App.Tests/App.Tests.csproj": "broken",
	}},
	{"a C# file among other bots", "dotnet", "A.cs", files{
		"A.cs": "class A { static void Main() { Console.WriteLine(L.W); } }", "L.cs": `class L { public const string W = "ok"; }`, "B.cs": `Console.WriteLine("wrong");`,
	}},
	{"a Python package", "python3", ".", files{
		"pyproject.toml": "[project]\nname = 'My-Player'", "train.py": "", "src/my_player/__init__.py": "O = 'o'", "src/my_player/random.py": "K = 'k'",
		"src/my_player/__main__.py": "import random; random.seed(1)\nfrom my_player import O\nfrom .random import K\nif __name__ == '__main__': print(O + K)",
	}},
	{"a Python package with a setup.py", "python3", ".", files{
		"setup.py": "", "train.py": "", "src/player/__init__.py": "W = 'ok'", "src/player/__main__.py": "from . import W; print(W)",
	}},
	{"a folder that is a Python package", "python3", "pkg", files{"pkg/__init__.py": "", "pkg/bot.py": "", "pkg/w.py": "W = 'ok'", "pkg/__main__.py": "from .w import W; import w; print(W)"}},
	{"JavaScript whose main file requires the other", "node", ".", files{"index.js": "// require('./bot')", "bot.js": "require('./index'); console.log('ok')"}},
	{"Java whose tests and hidden folders do not compile", "javac", ".", files{
		"build.gradle": "", "src/Bot.java": `class Bot { static String w = "ok"; /* void main( */ }`, "src/Launcher.java": "class Note {}\n" + javaMain("Start", "Bot.w"),
		"test/T.java": "broken", ".history/Bot.java": "broken", "src/BotTest.java": "import org.junit.Test; class BotTest {}",
	}},
	{"a Gradle module with resources", "javac", ".", files{
		"settings.gradle": "", "app/src/main/java/module-info.java": "module m { requires gson; }", "app/src/main/resources/w": "", "app/src/jmh/java/B.java": "broken",
		"app/src/main/java/p/App.java": "package p; " + javaMain("App", `App.class.getResource("/w") == null ? "" : "ok"`),
	}},
	{"a Java file whose rival has a class of the same name", "javac", "B.java", files{
		"A.java": javaMain("A", "W.w") + ` class W { static String w = "wrong"; }`, "B.java": javaMain("B", "W.w"), "W.java": `class W { static String w = "ok"; }`,
	}},
	{"C++ that registers itself", "g++", "a.cpp", files{
		"a.cpp": "#include <stdio.h>\n#include \"r.h\"\nconst char *w = \"wrong\";\nint main() { puts(w); }", "r.h": "extern const char *w;",
		"plugin.cpp": "#include \"r.h\"\nstatic auto set = w = \"ok\";", "b.cpp": "#include \"r.h\"\n" + cWrong, "junk.cpp": "broken",
	}},
	{"C++ whose main comes from a macro", "g++", ".", files{
		"bot.cpp": "const char *w() { return \"ok\"; } // int main(", "x.cpp": "#include <stdio.h>\n#define START main\nconst char *w();\nint START() { puts(w()); }",
		"old.cpp": "int main() { broken }", "tests/t.cpp": "const char *w() { return 0; }", ".history/x.cpp": cWrong,
	}},
	{"a Go module in a subfolder", "go", ".", files{
		"README.txt": "", "x/go.mod": "module m\ngo 1.21", "x/main.go": "package main\nimport \"m/w\"\nfunc main() { println(w.W) }", "x/w/w.go": "package w\nconst W = \"ok\"",
	}},
}

func TestRealProjects(t *testing.T) {
	for _, tc := range realProjects {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			testbot.Need(t, strings.Fields(tc.needs)...)
			wantOutput(t, resolve(t, filepath.Join(tc.files.write(t), tc.arg)), "ok")
		})
	}
}

func TestABuildTakesWhatItsToolsSayItUses(t *testing.T) {
	for _, tc := range []struct {
		needs, arg, shared string
		files              files
	}{
		{"g++", "a", "common/w.cpp", files{"a/a.cpp": strings.ReplaceAll(cppMain, "word.h", "../common/w.h"), "common/w.h": "const char* word();", "common/w.cpp": `const char* word() { return "ok"; }`}},
		{"go", "a", "w/w.go", files{
			"a/go.mod": "module a\ngo 1.21\nrequire x.com/w v0.0.0\nreplace x.com/w => ../w", "a/a.go": "package main\nimport \"x.com/w\"\nfunc main() { println(w.W) }",
			"w/go.mod": "module x.com/w", "w/w.go": "package w\nconst W = \"ok\"",
		}},
		{"go", "a", "w/w.go", files{
			"go.work": "go 1.21\nuse (\n./a\n./w\n./unused\n)", "unused/go.mod": "module unused", "w/go.mod": "module x.com/w", "w/w.go": "package w\nconst W = \"ok\"",
			"a/go.mod": "module a\ngo 1.21", "a/a.go": "package main\nimport \"x.com/w\"\nfunc main() { println(w.W) }",
		}},
		{"cargo", "a", "w/src/lib.rs", files{
			"a/Cargo.toml": crate("a", "[dependencies]\nw = { path = '../w' }"), "a/src/main.rs": `fn main() { println!("{}", w::W); }`,
			"w/Cargo.toml": crate("w", ""), "w/src/lib.rs": `pub const W: &str = "ok";`,
		}},
	} {
		t.Run(tc.needs, func(t *testing.T) {
			t.Parallel()
			testbot.Need(t, tc.needs)
			dir := tc.files.write(t)
			wantOutput(t, resolve(t, filepath.Join(dir, tc.arg)), "ok")
			files{tc.shared: strings.Replace(tc.files[tc.shared], "ok", "no", 1)}.in(t, dir)
			wantOutput(t, resolve(t, filepath.Join(dir, tc.arg)), "no")
		})
	}
}

// builds reports whether the bot had to be built, and checks what it prints.
func builds(t *testing.T, dir, want string) bool {
	t.Helper()
	var progress strings.Builder
	b, err := resolve(t, dir).Build(t.Context(), &progress)
	check(t, err)
	b.Entry.Close()
	wantOutput(t, resolve(t, dir), want)
	return strings.Contains(progress.String(), "building")
}

func TestMakeRunsAgainOnlyWhenSomethingThatItUsesChanges(t *testing.T) {
	testbot.Need(t, "make", "cc", "sh")
	tools, headers := t.TempDir(), files{"v.h": "#define V (A + B)"}.in(t, t.TempDir())
	compiler := func(b string) {
		check(t, os.WriteFile(filepath.Join(tools, "mycc"), []byte("#!/bin/sh\nexec cc -DB="+b+" \"$@\""), 0o755))
	}
	compiler("0")
	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("CFLAGS", "-DA=1")
	dir := files{"Makefile": "bot: bot.c\n\tmycc $(CFLAGS) -I" + headers + " -o bot bot.c", "bot.c": cPrintsV}.write(t)
	for _, step := range []struct {
		change, want string
		do           func()
		builds       bool
	}{
		{"nothing yet", "1", func() {}, true},
		{"the terminal", "1", func() { t.Setenv("SHLVL", "99") }, false},
		{"CFLAGS", "2", func() { t.Setenv("CFLAGS", "-DA=2") }, true},
		{"the compiler", "12", func() { compiler("10") }, true},
		{"a header elsewhere", "112", func() { files{"v.h": "#define V (A + B + 100)"}.in(t, headers) }, true},
		{"nothing", "112", func() {}, false},
	} {
		step.do()
		if got := builds(t, dir, step.want); got != step.builds {
			t.Errorf("after a change of %s, built: %t", step.change, got)
		}
	}
}

func TestAnInstalledHeaderIsAnInput(t *testing.T) {
	testbot.Need(t, "g++")
	headers, dir := t.TempDir(), files{"bot.cpp": cPrintsV}.write(t)
	t.Setenv("CPLUS_INCLUDE_PATH", headers)
	for _, v := range []string{"1", "22"} {
		files{"v.h": "#define V " + v}.in(t, headers)
		wantOutput(t, resolve(t, dir), v)
	}
}

func TestABundledPackageIsAnInput(t *testing.T) {
	testbot.Need(t, "node")
	dir := files{"bout.toml": "build = 'node pack.js'\nrun = 'node out.js'", "pack.js": "require('fs').writeFileSync('out.js', `console.log(${require('tiny')})`)"}.write(t)
	for _, v := range []string{"1", "22"} {
		wantOutput(t, resolve(t, files{"node_modules/tiny/index.js": "module.exports = " + v}.in(t, dir)), v)
	}
}

func TestAnEditCompilesOnlyWhatItMust(t *testing.T) {
	testbot.Need(t, "cargo", "sh")
	rustc, err := exec.LookPath("rustc")
	check(t, err)
	tools := t.TempDir()
	wrapper, log := filepath.Join(tools, "wrapper"), filepath.Join(tools, "log")
	check(t, os.WriteFile(wrapper, []byte("#!/bin/sh\necho \"$2\" >>'"+log+"'\nexec '"+rustc+"' \"$@\""), 0o755))
	t.Setenv("RUSTC", wrapper)
	dir := files{
		"Cargo.toml": crate("x", "[dependencies]\ndep = '0.1'"), ".cargo/config.toml": "[source.crates-io]\nreplace-with = 'v'\n[source.v]\ndirectory = 'vendor'",
		"vendor/dep/Cargo.toml": crate("dep", ""), "vendor/dep/src/lib.rs": "pub const N: i32 = 1;", "vendor/dep/.cargo-checksum.json": `{"files": {}}`,
	}.write(t)
	var frozen []*bot.Source
	for _, n := range []string{"1", "2"} {
		frozen = append(frozen, freeze(t, files{"src/main.rs": `fn main() { print!("{}", dep::N * ` + n + `); }`}.in(t, dir)))
		wantOutput(t, frozen[len(frozen)-1], n)
	}
	wantOutput(t, frozen[0], "1")
	if calls, _ := os.ReadFile(log); strings.Count(string(calls), "dep\n") != 1 || strings.Count(string(calls), "x\n") != 2 {
		t.Errorf("want dep compiled once and x twice, got:\n%s", calls)
	}
}

func TestAProgramThatKnowsItsFolderKeepsItsOwnData(t *testing.T) {
	t.Parallel()
	testbot.Need(t, "cargo")
	dir := files{
		"Cargo.toml": crate("x", ""), "w": "one",
		"src/main.rs": `fn main() { print!("{}", std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/w")).unwrap()); }`,
	}.write(t)
	first := freeze(t, dir)
	wantOutput(t, first, "one")
	wantOutput(t, resolve(t, files{"w": "two"}.in(t, dir)), "two")
	wantOutput(t, first, "one")
}

func TestUploadsThatPlayedWithoutTheirProjectFilesStillDo(t *testing.T) {
	for name, tc := range map[string]struct {
		needs string
		files files
	}{
		"an editor's CMakeLists.txt": {"g++", files{"CMakeLists.txt": "cmake_minimum_required(VERSION 99)", "main.cpp": cOK}},
		"a script beside a library":  {"python3", files{"strategy.py": "print('ok')", "fast.cpp": "int f() { return 1; }"}},
		"a script beside a CMake library": {"python3 cmake cc", files{
			"strategy.py": "print('ok')", "fast.c": "int f() { return 1; }", "CMakeLists.txt": cmakeTop + "add_library(fast SHARED fast.c)",
		}},
		"a script beside an extension that came built": {"python3 g++", files{"strategy.py": "print('ok')", "src/main.cpp": "#include <absent.h>", "fast.so": ""}},
		"a script below a library":                     {"python3 g++", files{"py/play.py": "print('ok')", "fast.cpp": "int f() { return 1; }"}},
		"a program beside a script":                    {"cmake cc", files{"plot.py": "print('wrong')", "p.c": cOK, "CMakeLists.txt": cmakeTop + "add_executable(p p.c)"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testbot.Need(t, strings.Fields(tc.needs)...)
			wantOutput(t, untrusted(t, tc.files.zip(t)), "ok")
		})
	}
}

func TestNoScriptPlaysInPlaceOfAProgramThatDoesNotCompile(t *testing.T) {
	t.Parallel()
	testbot.Need(t, "g++")
	_, err := untrusted(t, files{"main.cpp": "oops", "old.py": "print('wrong')"}.zip(t)).Build(t.Context(), io.Discard)
	wantError(t, err, "main.cpp:1")
}

// The Node on PATH may be too old for this, so .ci/install keeps another apart.
func TestTypeScriptWithANodeThatRunsIt(t *testing.T) {
	dir, err := filepath.Abs("../../.ci/tools/node/bin")
	check(t, err)
	testbot.Need(t, filepath.Join(dir, "node"), "tsc")
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	const module = `{"type": "module"}`
	for name, tc := range map[string]struct {
		started string
		files   files
	}{
		"a module":                    {"a.ts", files{"a.ts": "import { W } from './w.ts'; console.log(W[0])", "w.ts": "export enum W { ok }"}},
		"a project":                   {"a.ts", files{"package.json": module, "tsconfig.json": "{}", "a.ts": "console.log('ok' as string)"}},
		"an import with no extension": {"a.js", files{"a.ts": "import { w } from './w'; console.log(w)", "w.ts": "export const w = 'ok'"}},
		"a type imported as a value":  {"a.js", files{"package.json": module, "a.ts": "import { T } from './w.ts'; console.log('ok' as T)", "w.ts": "export type T = string"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := resolve(t, tc.files.write(t))
			b, err := s.Build(t.Context(), io.Discard)
			check(t, err)
			if wantOutput(t, s, "ok"); !slices.Contains(b.Command.Argv, tc.started) {
				t.Errorf("it is started by %q, want %s", b.Command.Argv, tc.started)
			}
		})
	}
}

func TestFailedBuildsSayWhy(t *testing.T) {
	for _, tc := range []struct {
		name, needs, arg string
		files            files
		want             []string
	}{
		{"Maven's dependencies", "javac", ".", files{"pom.xml": "", "src/main/java/Bot.java": "import com.google.gson.Gson; class Bot {}"}, []string{"`javac ", "gson", "pom.xml was not used", "mvn"}},
		{"a C++ helper with a mistake", "g++", "a.cpp", files{"a.cpp": cppMain, "word.h": "const char* word();", "word.cpp": "oops"}, []string{"`g++ ", "word.cpp:1", "oops"}},
		{"a broken main beside a sound one", "g++", ".", files{"main.cpp": "oops", "old.cpp": cOK}, []string{"main.cpp:1"}},
		{"two C++ programs", "g++", ".", files{"a.cpp": cOK, "b.cpp": cOK}, []string{"found a.cpp, b.cpp", `main = "a.cpp"`}},
		{"two scripts", "python3", ".", files{"a.py": "# import b", "b.py": ""}, []string{"found a.py, b.py", "bout.toml"}},
		{"a Go helper with a mistake", "go", "a.go", files{"a.go": goMain, "word.go": "package main\nfunc word() string { return 1 }"}, []string{"word.go:2"}},
		{"two Go helpers that clash", "go", "a.go", files{"a.go": goMain, "word.go": goWord, "word_old.go": goWord}, []string{"redeclared"}},
		{"a Makefile that reaches outside", "make", "b", files{"b/Makefile": "bot: ../common/x.h", "common/x.h": ""}, []string{"such as ../common", `"include"`}},
		{"a library beside a script", "g++", ".", files{"main.cpp": "int f();", "strategy.py": ""}, []string{"none of its source files has a main", `main = "strategy.py"`}},
		{"a mistake in CMakeLists.txt", "cmake", ".", files{"CMakeLists.txt": "oops(", "main.cpp": cOK}, []string{"`cmake ", "CMakeLists.txt:1"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			testbot.Need(t, tc.needs)
			_, err := resolve(t, filepath.Join(tc.files.write(t), tc.arg)).Build(t.Context(), io.Discard)
			wantError(t, err, tc.want...)
		})
	}
}

func TestWhatABuildLeavesOutIsSaidEachTime(t *testing.T) {
	t.Parallel()
	testbot.Need(t, "go")
	file := filepath.Join(files{"a.go": goMain, "word.go": goWord, "draft.go": "package main\nvar _ int = \"\""}.write(t), "a.go")
	for range 2 {
		var progress strings.Builder
		if _, err := resolve(t, file).Build(t.Context(), &progress); err != nil || !strings.Contains(progress.String(), "without draft.go") {
			t.Errorf("%v, and it said %q", err, &progress)
		}
	}
}
