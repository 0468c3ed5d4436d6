package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
)

// fromFlags make play go on from the middle of a recorded match.
type fromFlags struct {
	from string
	at   int
}

func (f *fromFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.from, "from", "", "repeat the match in this `REPLAY` up to --at, then hand it to the bots")
	cmd.Flags().IntVar(&f.at, "at", 0, "with --from: the first `STEP` that the bots play")
	completeFlag(cmd, "from", completeReplay)
}

func (f *fromFlags) check(cmd *cobra.Command) error {
	if f.from == "" {
		if cmd.Flags().Changed("at") {
			return usage(errors.New("--at needs --from REPLAY"))
		}
		return nil
	}
	for _, name := range []string{"seed", "preset", "rules", "set", "map"} {
		if cmd.Flags().Changed(name) {
			return usage(fmt.Errorf("--from takes the seed and the rules from the replay; leave out --%s", name))
		}
	}
	return nil
}

func (a *app) specFromReplay(ctx context.Context, g *engine.Game, seats int, f *fromFlags) (*runner.Spec, error) {
	reader, err := replay.Open(f.from)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	switch header := &reader.Header; {
	case header.Game != g.Name:
		return nil, usage(fmt.Errorf("%s is a match of %s, not of %s", f.from, header.Game, g.Name))
	case len(header.Players) != seats:
		return nil, usage(fmt.Errorf("%s has %d seats, so give %[2]d bots, not %d", f.from, len(header.Players), seats))
	case f.at < 0 || f.at > header.Steps:
		return nil, usage(fmt.Errorf("%s has %s, so --at must be from 0 to %d, not %d", f.from, count(header.Steps, "step"), header.Steps, f.at))
	}
	prefix, err := reader.Prefix(ctx, a.games, f.at)
	if err != nil {
		return nil, err
	}
	return &runner.Spec{Rules: prefix.Rules, Map: reader.Header.Map, Seed: prefix.Setup.Seed, Clock: prefix.Setup.Clock.Clock(), Prefix: prefix.Actions}, nil
}
