package fleet

import (
	"context"
	"crypto/sha256"
	"debug/elf"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/archive"
	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/queue"
)

// botStore fetches a worker's bots, and keeps them in the cache.
type botStore struct {
	client *queue.Client
}

// source is a runner.SourceFunc.
func (s *botStore) source(ctx context.Context, g *engine.Game, hash string) (*bot.Source, error) {
	const file = "packed"
	entry, err := cache.Open(ctx, cache.Key("pushed", hash), nil, func(dir string) error {
		return s.client.FetchBot(ctx, hash, func(packed io.Reader) error {
			out, err := os.Create(filepath.Join(dir, file))
			if err != nil {
				return err
			}
			return errors.Join(copyChecked(out, packed, hash), out.Sync(), out.Close())
		})
	})
	if err != nil {
		return nil, fmt.Errorf("fetch a bot: %w", err)
	}
	defer entry.Close()
	source, err := runner.ResolvePushed(ctx, g, filepath.Join(entry.Dir, file))
	if err != nil {
		return nil, err
	}
	return source, checkCPU(source)
}

// copyChecked copies a packed bot, and fails unless it has this SHA-256.
func copyChecked(dst io.Writer, src io.Reader, hash string) error {
	sum := sha256.New()
	if _, err := io.Copy(io.MultiWriter(dst, sum), io.LimitReader(src, archive.MaxSize+1)); err != nil {
		return err
	}
	if got := hex.EncodeToString(sum.Sum(nil)); got != hash {
		return fmt.Errorf("the bot with hash %.64s arrived damaged, or is larger than %d MiB", hash, archive.MaxSize>>20)
	}
	return nil
}

var architectures = map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64"}

// checkCPU makes this worker skip a bot that is an executable for another CPU.
func checkCPU(source *bot.Source) error {
	if len(source.Launch.Build) > 0 || len(source.Launch.Run) == 0 {
		return nil
	}
	program, err := elf.Open(filepath.Join(source.Dir, source.Launch.Run[0]))
	if err != nil {
		return nil // It is a script, or a program on PATH.
	}
	defer program.Close()
	if needed := architectures[program.Machine]; needed != "" && needed != runtime.GOARCH {
		return runner.BrokenError{Err: &toolchain.MissingError{Program: "an " + needed + " CPU"}}
	}
	return nil
}
