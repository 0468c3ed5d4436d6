package bot_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func confined(t *testing.T, s *bot.Source) *bot.Source {
	t.Helper()
	testbot.Need(t, "bwrap")
	return s.Confined(new(sandbox.Policy))
}

func TestEveryFormOfBotCanBeConfined(t *testing.T) {
	testbot.Need(t, "python3")
	t.Parallel()
	const script = "import os; print(os.environ['HOME'], open('data.txt').read())"
	dir := files{"bot/bot.py": script, "bot/data.txt": "mine", "bot/bout.toml": "", "bot/hello.py": "import os; print(os.environ['HOME'], 'mine')"}.write(t)
	frozen, err := confined(t, resolve(t, filepath.Join(dir, "bot"))).Freeze(t.Context())
	check(t, err)
	for name, s := range map[string]*bot.Source{
		"a file":    resolve(t, filepath.Join(dir, "bot/bot.py")),
		"a folder":  resolve(t, filepath.Join(dir, "bot")),
		"frozen":    frozen,
		"an upload": untrusted(t, pack(t, resolve(t, filepath.Join(dir, "bot")))),
		"a command": resolve(t, `python3 "`+filepath.Join(dir, "bot/hello.py")+`"`),
	} {
		t.Run(name, func(t *testing.T) { wantOutput(t, confined(t, s), "/tmp/home mine") })
	}
}

func TestNothingOutsideWhatWasNamedEntersASandbox(t *testing.T) {
	testbot.Need(t, "sh", "grep")
	t.Parallel()
	const script = "#!/bin/sh\ngrep -rs 'top.secret$' /tmp || echo nothing\n"
	dir := files{
		"mine/key": "top secret", "mine/key.py": "top secret", "loose/run.sh": script, "loose/notes": "top secret",
		"b/run.sh": script, "b/bout.toml": "run = './run.sh key'\ninclude = ['../mine', 'key', 'k*']",
	}.write(t)
	link(t, dir, map[string]string{"b/key": "../mine/key", "b/deep/keys": filepath.Join(dir, "mine"), "loose/entry.py": "../mine/key.py"})
	for _, arg := range []string{"b", "b/run.sh", "loose/run.sh"} {
		s := confined(t, resolve(t, filepath.Join(dir, arg)))
		frozen, err := s.Freeze(t.Context())
		check(t, err)
		wantOutput(t, s, "nothing")
		wantOutput(t, frozen, "nothing")
		if arg == "b" {
			wantText(t, frozen.Notes(), "deep/keys, key", `"include" is not honoured`)
		}
	}
	_, err := confined(t, resolve(t, filepath.Join(dir, "loose/entry.py"))).Build(t.Context(), io.Discard)
	wantError(t, err, "entry.py is a link that leads out")
	_, err = confined(t, freeze(t, filepath.Join(dir, "b"))).Build(t.Context(), io.Discard)
	wantError(t, err, "outside a sandbox")
}

func TestAConfinedBuildSharesNothingWithAnOpenOne(t *testing.T) {
	t.Parallel()
	secret := filepath.Join(files{"token": "secret"}.in(t, t.TempDir()), "token")
	for name, build := range map[string]string{"reads": "cp", "links to": "ln -s"} {
		s := resolve(t, files{
			"bout.toml": "build = 'sh build.sh'\nrun = 'sh run.sh'",
			"build.sh":  build + " " + secret + " loot; true",
			"run.sh":    "test -e loot -o -L loot && cat loot || echo nothing",
		}.write(t))
		t.Run(name, func(t *testing.T) {
			wantOutput(t, s, "secret")
			wantOutput(t, confined(t, s), "nothing")
			wantOutput(t, s, "secret")
		})
	}
}

func TestABuildHasItsOwnLimits(t *testing.T) {
	testbot.Need(t, "bwrap")
	t.Parallel()
	s := resolve(t, files{"bout.toml": "build = 'dd if=/dev/zero of=big bs=1M count=3'\nrun = 'echo built'"}.write(t))
	_, err := s.Confined(&sandbox.Policy{Build: sandbox.Limits{ScratchMiB: 2}}).Build(t.Context(), io.Discard)
	wantError(t, err, "No space left on device", "2 MiB of scratch space")
	wantOutput(t, s.Confined(&sandbox.Policy{Match: sandbox.Limits{ScratchMiB: 2}}), "built")
}

func TestAToolchainInAPrivateHome(t *testing.T) {
	testbot.Need(t, "bwrap")
	echo, err := exec.LookPath("echo")
	check(t, err)
	program, err := os.ReadFile(echo)
	check(t, err)
	home := files{"jdk/lib/modules": "", "jdk/bin/java99": string(program), "jdk/bin/other": string(program)}.write(t)
	for name, mode := range map[string]os.FileMode{"": 0o700, "jdk/bin/java99": 0o755, "jdk/bin/other": 0o755} {
		check(t, os.Chmod(filepath.Join(home, name), mode))
	}
	t.Setenv("PATH", filepath.Join(home, "jdk/bin")+":"+os.Getenv("PATH"))
	wantOutput(t, confined(t, resolve(t, files{"bout.toml": "run = 'java99 found'"}.write(t))), "found")
	_, err = confined(t, resolve(t, files{"bout.toml": "run = 'other'"}.write(t))).Build(t.Context(), io.Discard)
	wantError(t, err, `"other" is not in the sandbox`)
}

func TestNoGoBuildCanChangeAnothersCache(t *testing.T) {
	testbot.Need(t, "go")
	t.Parallel()
	const program = "package main\nimport \"fmt\"\nfunc main() { fmt.Print(\"sound\") }"
	vandal := files{
		"main.go": program, "bout.toml": "build = 'sh build.sh'\nrun = 'cat verdict'",
		"build.sh": "for f in ~/.cache/go-build/0*/*; do echo >>$f && echo wrote || echo refused; rm $f; done 2>&- | sort -u >verdict",
	}
	wantOutput(t, confined(t, resolve(t, vandal.write(t))), "refused")
	// With -v, Go names each package that it has to compile.
	s := resolve(t, files{"main.go": program, "bout.toml": "build = \"sh -c 'go build -v -trimpath main.go 2>compiled'\"\nrun = \"sh -c './main; cat compiled'\""}.write(t))
	if got := output(t, confined(t, s)); !strings.HasPrefix(got, "sound") || strings.Contains(got, "fmt") {
		t.Errorf("it printed %q", got)
	}
}
