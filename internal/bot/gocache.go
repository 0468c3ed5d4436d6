package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/sandbox"
)

// commonGoPackages, with what they import, are most of what a bot takes from any release of Go.
var commonGoPackages = []string{"bufio", "container/heap", "encoding/json", "flag", "fmt", "log", "math/rand", "os/exec", "sort"}

// goHome returns an entry whose folder "home" has a warm Go cache, for a confined build of Go, or nil. No bot
// helps to build it, so all may read it; a cache that they could write would let one poison another.
func (s *Source) goHome(ctx context.Context, files *fileset.Set, progress io.Writer) (*cache.Entry, error) {
	if s.policy == nil || len(files.Names(".go")) == 0 {
		return nil, nil
	}
	program, err := toolchain.FindConfined(ctx, "go", s.policy)
	if err != nil {
		return nil, nil // A build that needs Go will say so.
	}
	key := cache.Key("go", toolchain.Stamp(program), commonGoPackages, s.sandboxIdentity())
	return cache.Open(ctx, key, nil, func(entry string) error {
		fmt.Fprintln(progress, "compiling Go's standard packages for the sandbox, just this once")
		return s.warmGoCache(ctx, program, filepath.Join(entry, "home"))
	})
}

func (s *Source) warmGoCache(ctx context.Context, program, home string) error {
	if err := os.Mkdir(home, 0o755); err != nil {
		return err
	}
	goCache := filepath.Join(home, ".cache", "go-build")
	command := sandbox.Command{
		Argv: slices.Concat([]string{program, "build", "-trimpath"}, commonGoPackages),
		// The compiler is a quarter quicker with a fifth more memory.
		Env:     []string{"GOCACHE=" + goCache, "GOGC=400"},
		Confine: sandbox.Policy{ReadOnly: s.policy.ReadOnly, Env: s.policy.Env}.ForBuild(home),
	}
	s.showToolchain(command.Confine, program)
	var log strings.Builder
	exit, err := sandbox.Run(ctx, command, &log)
	if err != nil {
		return err
	}
	if !exit.Success() {
		return &sandbox.SetupError{Reason: fmt.Sprintf("compiling Go's standard packages, %s %v: %s", program, exit, &log)}
	}
	// Go rewrites this file once a day, and fails if it cannot.
	if err := os.Remove(filepath.Join(goCache, "trim.txt")); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}
