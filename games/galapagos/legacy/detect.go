package legacy

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
)

const (
	libraryFolder = "library"
	runScript     = "run"
)

// detect recognises a language's folder, whose library lies beside it, and an entry that holds both.
func detect(dir fs.FS) (*game.Launch, error) {
	library, err := fs.Stat(dir, libraryFolder)
	hasLibrary := err == nil && library.IsDir()
	home := "."
	if !startable(dir, home) {
		if !hasLibrary {
			return nil, nil
		}
		homes, _ := fs.Glob(dir, "*")
		homes = slices.DeleteFunc(homes, func(name string) bool { return !startable(dir, name) })
		if len(homes) == 0 {
			return nil, nil
		}
		if len(homes) > 1 {
			return nil, fmt.Errorf("this folder holds several contest bots (%s); name one of those folders, or add a Makefile and a run script that pass on to it",
				strings.Join(homes, ", "))
		}
		home = homes[0]
	}

	launch := &game.Launch{Run: runCommand(dir, home)}
	if !hasLibrary {
		launch.Siblings = []string{libraryFolder}
	}
	if stale := staleProducts(dir); len(stale) > 0 {
		launch.Build = append(launch.Build, append([]string{"rm", "-f", "--"}, stale...))
	}
	build := []string{"make"}
	if home != "." {
		build = append(build, "-C", "./"+home)
		launch.Run = append([]string{"sh", "-c", `cd "$0" && exec "$@"`, "./" + home}, launch.Run...)
	}
	if len(nearby(dir, "BaseAI.py"))+len(nearby(dir, "BaseAI.cs")) > 0 {
		launch.Build = append(launch.Build, []string{"sh", "-c", makeAliases, "./" + home})
		build, launch.Run = withAliases(build), withAliases(launch.Run)
	}
	launch.Build = append(launch.Build, build)
	return launch, nil
}

// makeAliases gives two tools the names that they had in 2012, where this machine has them. It fails
// if the bot in the folder $0 needs Python 2 and there is none.
const makeAliases = `mkdir -p .aliases
stand_in() { printf '#!/bin/sh\nexec "%s" "$@"\n' "$2" >".aliases/$1" && chmod +x ".aliases/$1"; }
if command -v mcs >/dev/null; then stand_in gmcs mcs; fi
for name in python2.7 python2 "${PYENV_ROOT:-$HOME/.pyenv}"/versions/2.7*/bin/python; do
	if found=$("$name" -c 'import sys; print(sys.executable)' 2>/dev/null); then stand_in python "$found"; exit; fi
done
if [ -f "$0/main.py" ] && ! python -m py_compile "$0/main.py" 2>/dev/null; then
	echo "this bot is written in Python 2.7; install that, as python2 or python2.7 on PATH" >&2; exit 1
fi`

func withAliases(command []string) []string {
	return append([]string{"sh", "-c", `PATH="$PWD/.aliases:$PATH" && exec "$@"`, "sh"}, command...)
}

func startable(dir fs.FS, folder string) bool {
	has := func(name string) bool { return isFile(dir, path.Join(folder, name)) }
	return has(runScript) && slices.ContainsFunc([]string{"Makefile", "makefile", "GNUmakefile"}, has)
}

func isFile(dir fs.FS, name string) bool {
	info, err := fs.Stat(dir, name)
	return err == nil && info.Mode().IsRegular()
}

// nearby lists the matches in the folder and in those directly under it.
func nearby(dir fs.FS, pattern string) []string {
	here, _ := fs.Glob(dir, pattern)
	below, _ := fs.Glob(dir, "*/"+pattern)
	return append(here, below...)
}

// runCommand hands the run script to a shell if the system could not start it, because it has no #!
// line or because Windows has ended that line with CRLF.
func runCommand(dir fs.FS, home string) []string {
	head := make([]byte, 256)
	if f, err := dir.Open(path.Join(home, runScript)); err == nil {
		defer f.Close()
		n, _ := io.ReadFull(f, head)
		head = head[:n]
	}
	line, _, _ := bytes.Cut(head, []byte("\n"))
	switch isText := bytes.IndexByte(head, 0) < 0; {
	case isText && bytes.HasSuffix(line, []byte("bash\r")):
		return []string{"bash", runScript}
	case isText && (!bytes.HasPrefix(line, []byte("#!")) || bytes.HasSuffix(line, []byte("sh\r"))):
		return []string{"sh", runScript}
	}
	return []string{"./" + runScript}
}

// staleProducts lists what an earlier make has left beside its source. All files in the copy that is
// built have one modification time, so make would keep these, and the bot would lack its latest edits.
func staleProducts(dir fs.FS) (stale []string) {
	for _, kind := range [...]struct{ product, source string }{{".o", ".cpp"}, {".class", ".java"}} {
		for _, name := range nearby(dir, "*"+kind.product) {
			if isFile(dir, strings.TrimSuffix(name, kind.product)+kind.source) {
				stale = append(stale, name)
			}
		}
	}
	for _, name := range nearby(dir, "client.exe") {
		if isFile(dir, path.Join(path.Dir(name), "Main.cs")) {
			stale = append(stale, name)
		}
	}
	return stale
}
