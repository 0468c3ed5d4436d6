//go:build unix

package player_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestStandardErrorIsKeptByStep(t *testing.T) {
	t.Parallel()
	_, frames := recorded(t, toyGame, bot("logs"), "house:idle", "--set", "turns=300")
	for step, frame := range frames[1:301] {
		if got, want := frame.Seats[0].Log, fmt.Sprintf("err %d\n", step); got != want {
			t.Fatalf("step %d has log %q", step, got)
		}
	}
}

func TestProgramsThatCannotRunSayWhy(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{
		"\x7fELF nonsense":           "built for this machine",
		"#!/bin/sh\nkill -SEGV $$\n": "was killed by SIGSEGV (segmentation fault)",
	} {
		path := filepath.Join(t.TempDir(), "program")
		if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
		if p := bouttest.Play(t, toyGame, path, "house:idle").Players[0]; p.Status != match.FailedToStart || !strings.Contains(p.Reason, want) {
			t.Errorf("%q: got %+v", content, p)
		}
	}
}
