package tune

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/runner"
)

// Config describes the matches of a tuning.
type Config struct {
	// Bot has the starting values, which Specs declare.
	Bot   runner.Bot
	Specs param.Specs
	paired.Field
	// Games is how many matches to play at most, the check included.
	Games int
	// KeepGoing lets an opponent that cannot play lose its matches.
	KeepGoing bool
	// Commands may be nil, and then the check has no report.
	Commands *compare.Commands
	// Write, unless it is nil, is given the values that were searched, unless the check finds them weaker
	// or fails Require. It returns where it put them.
	Write   func(game.Params) (path string, err error)
	Require []string
}

// Play searches and then checks, or plays what the batch's folder lacks of that. Its results are as for [Run].
func Play(ctx context.Context, b *batch.Batch, config Config) (*Summary, error) {
	tuned := &runfolder.Tuning{Method: method, By: string(config.By), Ranges: map[string]string{}}
	if b.Folder != nil {
		// Values that this run wrote into the manifest are its result, and not a new start.
		if start, written := b.Folder.TunedValues(); maps.Equal(written, config.Bot.Params) {
			config.Bot.Params, tuned.Written = start, written
		}
	}
	seeds := config.Games / config.PerSeed()
	checkSeeds := (seeds + checkShare - 1) / checkShare
	t := &tuning{
		Config: config, search: newSearch(config.Specs, config.Bot.Params, b.Seed),
		searchGames: (seeds - checkSeeds) * config.PerSeed(), checkGames: checkSeeds * config.PerSeed(),
	}
	t.sides = [2]runner.Bot{t.named("+"), t.named("-")}
	t.history.add(0, t.search)
	description := t.Describe(b, t.Bot)
	description.Tuning = tuned
	for _, a := range t.search.axes {
		tuned.Ranges[a.spec().Name] = fmt.Sprintf("%s %s", a.spec().Kind, allowed(a.spec()))
	}
	series := paired.Series{Field: &t.Field, Driver: t, Games: t.searchGames, KeepGoing: t.KeepGoing}
	measured, err := series.Play(ctx, b, description)
	if !measured {
		return nil, err
	}
	s := t.summary(b)
	if err == nil {
		err = t.check(ctx, b, s)
	}
	if s.Check != nil {
		s.Games, s.Finished = s.Games+s.Check.Games, s.Check.Finished
	}
	if err != nil || t.Write == nil || s.Check.Verdict == rating.Weaker || s.Check.Require(t.Require) != nil {
		return s, err
	}
	// The others may have been held by --param for this run alone, or edited since it began.
	searched := game.Params{}
	for _, name := range s.Tuned {
		searched[name] = s.Params[name]
	}
	written, err := t.Write(searched)
	if err != nil {
		return s, err
	}
	if s.Written, tuned.Written = written, s.Params; b.Folder != nil {
		err = b.Folder.Describe(description)
	}
	return s, err
}

// tuning is a [paired.Driver] whose sides are the search's two tries.
type tuning struct {
	Config
	search                  *search
	sides                   [2]runner.Bot
	searchGames, checkGames int

	matches, forfeits int
	// telling counts the seeds on which the tries did differently.
	telling int
	history history
}

// named returns the bot under its name with a suffix.
func (t *tuning) named(suffix string) runner.Bot {
	b := t.Bot
	b.Name = t.FreeName(b.Name+suffix, b)
	return b
}

func (t *tuning) Sides(seed int) (sides [2]runner.Bot, ready bool) {
	values, ready := t.search.tries(seed)
	sides = t.sides
	for side := range sides {
		sides[side].Params = values[side]
	}
	return sides, ready
}

func (t *tuning) CountMatch(int, *runfolder.Entry) { t.matches++ }

func (t *tuning) CountSeed(matches []*runfolder.Entry) (stop bool) {
	o := t.Outcome(matches)
	t.forfeits += o.Forfeits[paired.New] + o.Forfeits[paired.Old]
	excess := o.Forfeits[paired.New] - o.Forfeits[paired.Old]
	if o.Difference != 0 || excess != 0 {
		t.telling++
	}
	t.search.learn(o.Difference, excess)
	t.history.add(t.matches, t.search)
	return false
}

func (t *tuning) Progress(played int) batch.Progress {
	return batch.Progress{Played: played, Total: t.searchGames + t.checkGames, Estimate: t.search.describe()}
}

// check compares the values found with the starting ones, as a run of its own within the folder. Its name and
// its seeds follow from the length of the search, so a search that is made longer gets a new check.
func (t *tuning) check(ctx context.Context, b *batch.Batch, s *Summary) (err error) {
	tuned := t.named("-tuned")
	tuned.Params = s.Params
	config := compare.Config{New: tuned, Old: t.Bot, Field: t.Field, Games: t.checkGames, KeepGoing: t.KeepGoing}
	check := *b
	check.Seed, check.Folder = engine.NthSeed(b.Seed, -t.searchGames), nil
	if b.Observer != nil {
		check.Observer = afterSearch{b.Observer, t.searchGames}
	}
	if maps.Equal(tuned.Params, t.Bot.Params) {
		// Matches between equals could only give a false verdict.
		config.Games = 0
		s.Check, err = compare.Play(ctx, &check, config)
		return err
	}
	if b.Folder != nil {
		s.CheckFolder = fmt.Sprintf("check-%d", t.searchGames)
		if check.Folder, err = runfolder.Open(ctx, b.Folder.Path(s.CheckFolder)); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, check.Folder.Close()) }()
		// The search's folder has found these to be the bots that the run began with.
		same := map[string]runfolder.Bot{}
		for _, b := range append([]runner.Bot{tuned, t.Bot}, t.Against...) {
			same[b.Name] = runfolder.Bot{Hash: b.Hash}
		}
		check.Folder.SetBots(same)
	}
	if s.Check, err = compare.Play(ctx, &check, config); err != nil || t.Commands == nil {
		return err
	}
	t.Commands.Alias(tuned.Name, t.Bot.Name)
	err = s.Check.Publish(ctx, &check, t.Commands)
	for i, loss := range s.Check.WorstLosses {
		if loss.Replay != "" {
			s.Check.WorstLosses[i].Replay = path.Join(s.CheckFolder, loss.Replay)
		}
	}
	return err
}

// afterSearch shows the check as the end of the same run.
type afterSearch struct {
	batch.Observer
	played int
}

func (o afterSearch) Progress(p batch.Progress) {
	p.Played, p.Total, p.Estimate = p.Played+o.played, p.Total+o.played, "checking "+p.Estimate
	o.Observer.Progress(p)
}
