package sandbox

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/bout-arena/bout/internal/sandbox/cgroup"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

const python = "/usr/bin/python3"

// need skips a test whose tools are missing, and fails one whose sandbox should work and does not.
func need(t testing.TB) {
	t.Helper()
	testbot.Need(t, python)
	needBubblewrap(t)
}

func needBubblewrap(t testing.TB) {
	t.Helper()
	testbot.Need(t, "bwrap")
	must(t, Probe().Err())
}

func needCgroups(t *testing.T) {
	t.Helper()
	if needBubblewrap(t); !Probe().Memory || !Probe().CPU {
		t.Skip("cgroups with the memory, pids and cpu controllers cannot be made")
	}
}

// withoutCgroups is this machine as it would be with none.
var withoutCgroups = sync.OnceValue(func() *host {
	h := *thisHost()
	h.useCgroups(cgroup.Layout{})
	return &h
})

// bothWays runs a test with whatever cgroups there are, and with none.
func bothWays(t *testing.T, test func(t *testing.T, h *host)) {
	needBubblewrap(t)
	t.Parallel()
	t.Run("as it is", func(t *testing.T) { test(t, thisHost()) })
	if Probe().Cgroups != "" {
		t.Run("without cgroups", func(t *testing.T) { test(t, withoutCgroups()) })
	}
}

func script(text string, args ...string) Command {
	return Command{Argv: append([]string{python, "-S", "-u", "-c", "import os, sys, time\n" + text}, args...), MergeOutput: true}
}

func (c Command) in(confine *Confinement) Command {
	c.Confine, c.Dir = confine, confine.Files
	return c
}

func run(t *testing.T, command Command) (string, Exit) {
	t.Helper()
	var said bytes.Buffer
	exit, err := Run(t.Context(), command, &said)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(said.String()), exit
}

func (h *host) launch(t *testing.T, command Command) *Process {
	t.Helper()
	p, err := h.confine(command)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func (h *host) run(t *testing.T, command Command) (string, Exit) {
	t.Helper()
	p := h.launch(t, command)
	var said bytes.Buffer
	_, _ = said.ReadFrom(p.Stderr)
	return strings.TrimSpace(said.String()), p.Exit()
}

// guard shows that a script succeeds outside the sandbox, and fails inside it for the wanted reason.
func guard(t *testing.T, h *host, confine *Confinement, command Command, want string) Exit {
	t.Helper()
	if said, exit := run(t, command); !exit.Success() {
		t.Fatalf("outside the sandbox it %v: %s", exit, said)
	}
	said, exit := h.run(t, command.in(confine))
	if exit.Success() || !strings.Contains(said+exit.String(), want) {
		t.Errorf("inside the sandbox it %v, and said %q; want %q", exit, said, want)
	}
	return exit
}

// folder makes files that anyone may read and write, so that only the sandbox protects them.
func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(text), 0o666))
		must(t, os.Chmod(name, 0o666))
		must(t, os.Chmod(filepath.Dir(name), 0o777))
	}
	must(t, os.Chmod(dir, 0o777))
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
