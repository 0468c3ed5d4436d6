package fleet

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// toolchains are those that a worker's bots can use, which may differ from those on its own PATH.
type toolchains struct {
	// policy is nil if bots are not confined.
	policy   *sandbox.Policy
	versions map[string]string
	// unusable holds those that are too old, or do not run.
	unusable map[string]bool
}

// detectTimeout bounds the version checks. A toolchain that has not answered by then is assumed to work.
const detectTimeout = 20 * time.Second

func detectToolchains(ctx context.Context, policy *sandbox.Policy, log *slog.Logger) *toolchains {
	t := &toolchains{policy: policy, versions: map[string]string{}, unusable: map[string]bool{}}
	ctx, cancel := context.WithTimeout(ctx, detectTimeout)
	defer cancel()
	var mu sync.Mutex
	var probes sync.WaitGroup
	for _, tool := range toolchain.Tools {
		probes.Go(func() {
			path, err := t.find(ctx, tool.Programs[0])
			if err != nil {
				return
			}
			version, err := tool.Version(ctx, path)
			mu.Lock()
			defer mu.Unlock()
			if err != nil && ctx.Err() == nil || tool.TooOld(version) {
				t.unusable[tool.Name] = true
				log.Warn("a toolchain is too old or does not run, so its bots are left to other workers",
					"program", path, "version", version, "error", err, "install", tool.Install())
			} else {
				t.versions[tool.Name] = version
			}
		})
	}
	probes.Wait()
	return t
}

func (t *toolchains) find(ctx context.Context, program string) (string, error) {
	if t.policy == nil {
		return toolchain.Find(ctx, program)
	}
	return toolchain.FindConfined(ctx, program, t.policy)
}

// check makes this worker skip a bot if it needs a toolchain that it could not use here.
func (t *toolchains) check(ctx context.Context, source *bot.Source) error {
	for _, program := range source.Programs() {
		if tool, known := toolchain.Of(program); known {
			if _, err := t.find(ctx, program); err != nil || t.unusable[tool.Name] {
				return runner.BrokenError{Err: &toolchain.MissingError{Program: program}}
			}
		}
	}
	return nil
}
