// Package tournament plays a tournament into a folder. Pairings and standings come from the package of
// the same name directly under internal.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/suggest"
	"github.com/bout-arena/bout/internal/tournament"
)

// Options describe a tournament. The numbers are as in [tournament.Config].
type Options struct {
	// Format defaults to a round-robin, or with Against to a gauntlet.
	Format string
	// Entrants and Against are bot arguments.
	Entrants, Against               []string
	Players, Games, Rounds, Advance int
}

// Formats lists the names of the formats.
func Formats() (names []string) {
	for _, format := range tournament.Formats() {
		names = append(names, string(format))
	}
	return names
}

// Run plays what the folder lacks of the tournament, and writes the standings and the report there. If it
// is cut short, it returns the summary so far with the error. The summary is nil if it could not start.
func Run(ctx context.Context, common *batch.Options, o Options) (s *report.Summary, err error) {
	format, err := o.format()
	if err == nil && common.Out == "" {
		err = errors.New("a tournament needs a folder for its results; add --out DIR")
	}
	if err != nil {
		return nil, batch.UsageError{Err: err}
	}
	// When a command with * is run again to resume, the run's own folder is among its bots.
	entrants := slices.DeleteFunc(slices.Clone(o.Entrants), func(arg string) bool { return isSameRun(arg, common.Out) })
	lineup, err := batch.NewLineup(ctx, common, slices.Concat(entrants, o.Against))
	if err != nil {
		return nil, err
	}
	config := tournament.Config{Format: format, Players: o.Players, Games: o.Games, Rounds: o.Rounds, Advance: o.Advance, Maps: len(common.Maps)}
	if format == tournament.Heats {
		if config.MinPlayers, err = common.Maps.FewestSeats(common.Rules, o.Players); err != nil {
			return nil, err
		}
	}
	for _, b := range lineup.Bots[:len(entrants)] {
		config.Entrants = append(config.Entrants, b.Name)
	}
	for _, b := range lineup.Bots[len(entrants):] {
		config.Against = append(config.Against, b.Name)
	}
	// A tournament that cannot be played is refused before its folder is made and its bots are built.
	if _, err := tournament.New(config); err != nil {
		return nil, batch.UsageError{Err: err}
	}
	if maps := len(common.Maps); format.IsLeague() && o.Games > 0 && o.Games <= (maps-1)*o.Players {
		common.UI.Warn("--games %d leaves out some of the %d maps; it takes %d to play each from every seat", o.Games, maps, maps*o.Players)
	}
	err = common.Run(ctx, lineup, func(b *batch.Batch) error {
		r, err := resume(ctx, b, config, lineup.Bots)
		if err != nil {
			return err
		}
		err = b.Play(ctx, r)
		s = r.summary()
		writeHTML := func(w io.Writer) error { return s.WriteHTML(w, common.Rules.Game.Achievements) }
		// A full disk fails all three, and is reported once.
		return cmp.Or(err, b.Folder.Write(runfolder.StandingsName, s.WriteCSV), b.Folder.Write(runfolder.ReportName, writeHTML))
	})
	if s == nil {
		return nil, err
	}
	return s, common.Interrupted(ctx, err)
}

func (o *Options) format() (tournament.Format, error) {
	format := tournament.Format(o.Format)
	switch {
	case format == "" && len(o.Against) > 0:
		return tournament.Gauntlet, nil
	case format != "" && !slices.Contains(tournament.Formats(), format):
		return "", suggest.Unknown("format", o.Format, Formats())
	case format == tournament.Gauntlet && len(o.Against) == 0:
		return "", errors.New("a gauntlet needs a bot for the entrants to play; add --against BOT")
	}
	return cmp.Or(format, tournament.RoundRobin), nil
}

func isSameRun(dirA, dirB string) bool {
	a, errA := os.Stat(filepath.Join(dirA, runfolder.DescriptionName))
	b, errB := os.Stat(filepath.Join(dirB, runfolder.DescriptionName))
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// resume returns the tournament with the results that the folder already has.
func resume(ctx context.Context, b *batch.Batch, config tournament.Config, bots []runner.Bot) (*run, error) {
	config.Scoring = b.Folder.Scoring()
	for _, bot := range bots {
		if bot.Broken != "" {
			config.Broken = append(config.Broken, bot.Name)
		}
	}
	t, err := tournament.New(config)
	if err != nil {
		return nil, err
	}
	// A gauntlet repeats its opponents if they are too few for the seats.
	entrants, given := len(config.Entrants), len(config.Against)
	config, bots = t.Config(), slices.Clone(bots)
	for i, name := range config.Against[given:] {
		repeated := bots[entrants+i%given]
		repeated.Name = name
		bots = append(bots, repeated)
	}
	r := newRun(b, t, bots)
	description := b.Describe(bots[:entrants])
	description.Tournament = &runfolder.Tournament{
		Format: config.Format, Players: config.Players, Games: config.Games, Rounds: config.Rounds, Advance: config.Advance,
		Against: bots[entrants : entrants+given], Scoring: config.Scoring,
	}
	if err := b.Folder.Resume(ctx, description, r.count); err != nil {
		return nil, err
	}
	if unplaced := t.Unplaced(); len(unplaced) > 0 {
		return nil, fmt.Errorf("%s has a result of match %s, but lacks one that leads to it; delete the lines of later rounds too, and they will be played again",
			b.Folder.Path(runfolder.MatchesName), unplaced[0])
	}
	if scoring := t.Upgrade(); scoring != config.Scoring {
		description.Tournament.Scoring = scoring
		return r, b.Folder.Describe(description)
	}
	return r, nil
}
