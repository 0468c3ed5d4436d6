package batch

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
)

// didNotBuild is the reason for each forfeit of a bot that is kept in a run although it cannot play.
const didNotBuild = "did not build"

// Lineup is the bots of a run, as they were when it began.
type Lineup struct {
	// Bots and Sources are in the order of the arguments. A bot that cannot be read has no source.
	Bots    []runner.Bot
	Sources []*bot.Source
	Args    []string
	// failures says, for each bot, why it cannot play.
	failures []string
}

// NewLineup resolves bot arguments, and freezes the bots, less the run's folder. An argument that names
// nothing is an error; a bot that is there but cannot be read fails at Build, like one that does not build.
func NewLineup(ctx context.Context, o *Options, args []string) (*Lineup, error) {
	l := &Lineup{Args: args, Bots: make([]runner.Bot, len(args)), Sources: make([]*bot.Source, len(args)), failures: make([]string, len(args))}
	if err := l.resolve(o.Rules.Game, args); err != nil {
		return nil, err
	}
	if err := l.setParams(o.Params); err != nil {
		return nil, err
	}
	if err := l.freeze(ctx, o); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Lineup) resolve(g *engine.Game, args []string) error {
	sources, err := bot.ResolveAll(g, args)
	if err != nil {
		var sound []string
		for i, arg := range args {
			_, err := bot.Resolve(g, arg)
			if _, mistyped := errors.AsType[bot.ArgumentError](err); mistyped {
				return err
			} else if err != nil {
				l.failures[i] = err.Error()
			} else {
				sound = append(sound, arg)
			}
		}
		if sources, err = bot.ResolveAll(g, sound); err != nil {
			return err
		}
	}
	taken := map[string]bool{}
	for _, source := range sources {
		taken[source.Name] = true
	}
	for i, arg := range args {
		if l.failures[i] == "" {
			l.Sources[i], sources = sources[0], sources[1:]
			continue
		}
		name := unreadName(arg)
		for base, n := name, 2; taken[name]; n++ {
			name = fmt.Sprintf("%s#%d", base, n)
		}
		l.Bots[i].Name, taken[name] = name, true
	}
	return nil
}

// setParams blames a bot that cannot be read before a setting that may be for it.
func (l *Lineup) setParams(settings []string) error {
	err := bot.SetParams(slices.DeleteFunc(slices.Clone(l.Sources), func(s *bot.Source) bool { return s == nil }), settings)
	if i := slices.Index(l.Sources, nil); err != nil && i >= 0 {
		return errors.New(l.failures[i])
	}
	return err
}

// unreadName names a bot of which there is only the argument to go by.
func unreadName(arg string) string {
	if name, _, named := strings.Cut(arg, "="); named && !strings.ContainsAny(name, " \t/\\") {
		arg = name
	}
	words := strings.FieldsFunc(filepath.Base(arg), func(r rune) bool { return unicode.IsSpace(r) || plain.IsControl(r) })
	if len(words) == 0 {
		return "bot"
	}
	return plain.Shorten(strings.ToValidUTF8(strings.Join(words, "-"), "-"), 63)
}

// Source is a [runner.SourceFunc].
func (l *Lineup) Source(_ context.Context, _ *engine.Game, hash string) (*bot.Source, error) {
	if i := slices.IndexFunc(l.Sources, func(s *bot.Source) bool { return s != nil && s.Hash == hash }); i >= 0 {
		return l.Sources[i], nil
	}
	return nil, fmt.Errorf("no bot of this run has the hash %s", hash)
}

// Build builds every bot. It returns the logs of those that fail, which will forfeit every match.
func (l *Lineup) Build(ctx context.Context, b *Batch) (logs []string, err error) {
	builders, ctx := errgroup.WithContext(ctx)
	builders.SetLimit(b.Jobs)
	for i, entrant := range l.Bots {
		if entrant.Hash != "" {
			builders.Go(func() error {
				result, err := b.Runner.Run(ctx, b.Terms.BuildJob(entrant))
				if result.BuildFailed {
					l.failures[i] = result.BuildLog + "\n"
				}
				return err
			})
		}
	}
	if err := builders.Wait(); err != nil {
		return nil, err
	}
	for i, failure := range l.failures {
		if failure == "" {
			continue
		}
		l.Bots[i].Broken = didNotBuild
		if label := "bot " + l.Bots[i].Name + ": "; !strings.HasPrefix(failure, label) {
			failure = label + failure
		}
		logs = append(logs, strings.TrimSpace(failure))
	}
	return logs, nil
}
