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

// toolbox is the toolchains as a worker's bots find them, which need not be those on its own PATH.
type toolbox struct {
	// policy is nil if bots are not confined.
	policy   *sandbox.Policy
	versions map[string]string
	// unfit holds those that are too old, or do not run.
	unfit map[string]bool
}

// surveyTime bounds the asking of versions. A toolchain that has not answered by then is taken on trust.
const surveyTime = 20 * time.Second

func surveyTools(ctx context.Context, policy *sandbox.Policy, log *slog.Logger) *toolbox {
	t := &toolbox{policy: policy, versions: map[string]string{}, unfit: map[string]bool{}}
	ctx, cancel := context.WithTimeout(ctx, surveyTime)
	defer cancel()
	var mu sync.Mutex
	var asking sync.WaitGroup
	for _, tool := range toolchain.Tools {
		asking.Go(func() {
			path, err := t.find(ctx, tool.Programs[0])
			if err != nil {
				return
			}
			version, err := tool.Version(ctx, path)
			mu.Lock()
			defer mu.Unlock()
			if err != nil && ctx.Err() == nil || tool.TooOld(version) {
				t.unfit[tool.Name] = true
				log.Warn("a toolchain is too old or does not run, so its bots are left to other workers",
					"program", path, "version", version, "error", err, "install", tool.Install())
			} else {
				t.versions[tool.Name] = version
			}
		})
	}
	asking.Wait()
	return t
}

func (t *toolbox) find(ctx context.Context, program string) (string, error) {
	if t.policy == nil {
		return toolchain.Find(ctx, program)
	}
	return toolchain.FindConfined(ctx, program, t.policy)
}

// check leaves a bot to other workers if it needs a toolchain that it could not use here.
func (t *toolbox) check(ctx context.Context, source *bot.Source) error {
	for _, program := range source.Programs() {
		if tool, known := toolchain.Of(program); known {
			if _, err := t.find(ctx, program); err != nil || t.unfit[tool.Name] {
				return runner.BrokenError{Err: &toolchain.MissingError{Program: program}}
			}
		}
	}
	return nil
}
