//go:build unix

package legacy

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func writeFiles(t *testing.T, dir string, mode os.FileMode, files map[string]string) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), mode); err != nil {
			t.Fatal(err)
		}
	}
}

func TestToolsAnswerToTheirOldNames(t *testing.T) {
	testbot.Need(t, "make")
	entry, tools := t.TempDir(), t.TempDir()
	writeFiles(t, tools, 0o755, map[string]string{
		"python":    "#!/bin/sh\necho python 3\n",
		"python2.7": "#!/bin/sh\nif [ \"$1\" = -c ]; then echo \"$0\"; else echo python 2 \"$@\"; fi\n",
		"mcs":       "#!/bin/sh\necho compiled \"$@\"\n",
	})
	writeFiles(t, entry, 0o755, map[string]string{
		"library/Makefile": "", "my bot/BaseAI.py": "",
		"my bot/Makefile": "all:\n\tgmcs AI.cs >built\n",
		"my bot/run":      "#!/bin/sh\ncat built\npython main.py $1 $2\n",
	})
	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	launch := must(detect(os.DirFS(entry)))
	var output []byte
	for _, argv := range append(launch.Build, append(launch.Run, Adapter().Args(4000)...)) {
		command := exec.Command(argv[0], argv[1:]...)
		command.Dir = entry
		var err error
		if output, err = command.CombinedOutput(); err != nil {
			t.Fatalf("%q: %v: %s", argv, err, output)
		}
	}
	if want := "compiled AI.cs\npython 2 main.py 127.0.0.1:4000 1\n"; string(output) != want {
		t.Errorf("the bot printed %q, want %q", output, want)
	}
}

func TestAPython2BotWithoutPython2SaysWhatToInstall(t *testing.T) {
	entry, tools := t.TempDir(), t.TempDir()
	writeFiles(t, tools, 0o755, map[string]string{"python": "#!/bin/sh\nexit 1\n", "python2": "#!/bin/sh\nexit 127\n", "python2.7": "#!/bin/sh\nexit 127\n"})
	writeFiles(t, entry, 0o755, map[string]string{"Makefile": "", "run": "", "BaseAI.py": "", "main.py": "print 'hello'\n"})
	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("PYENV_ROOT", tools)
	argv := must(detect(os.DirFS(entry))).Build[0]
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir = entry
	if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "Python 2.7; install") {
		t.Errorf("the build printed %q, with error %v", output, err)
	}
}

func TestEntriesAreBuiltAndStartedAsUnpacked(t *testing.T) {
	testbot.Need(t, "make")
	root := t.TempDir()
	writeFiles(t, root, 0o644, map[string]string{
		"Makefile":       "all:\n\t$(MAKE) -C cpp\n",
		"run":            "#!/bin/sh\ncd cpp\n./run $1 $2\n",
		"library/source": "#!/bin/sh\nexec " + testbot.Bot("client", "none") + " \"$@\"\n",
		"cpp/Makefile":   "client: AI.o\n\tcp AI.o client\n\tchmod +x client\nAI.o: AI.cpp\n\tcp ../library/source AI.o\n",
		"cpp/run":        "#!/bin/sh\n./client $1 $2\n",
		"cpp/AI.cpp":     "edited since the last build",
		"cpp/AI.o":       "stale",
		"cpp/client":     "stale",
	})
	if text, _ := play(t, "ok", "", filepath.Join(root, "cpp"), root); strings.Count(text, "finished cleanly") != 2 {
		t.Errorf("the language's folder and its parent did not both play to the end:\n%s", text)
	}
	if left := string(must(os.ReadFile(filepath.Join(root, "cpp", "AI.o")))); left != "stale" {
		t.Errorf("the build changed the entry's own folder: AI.o holds %q", left)
	}
}
