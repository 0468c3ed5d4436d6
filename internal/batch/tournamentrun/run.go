// Package tournamentrun plays a tournament into a folder, and sums it up.
package tournamentrun

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/tournament"
)

// Config describes a tournament.
type Config struct {
	// Schedule's Entrants and Against are ignored, for those below.
	Schedule          tournament.Config
	Entrants, Against []runner.Bot
}

// Check refuses, in words for the user, a tournament that cannot be played.
func (c *Config) Check() error {
	_, err := c.tournament()
	return err
}

func (c *Config) tournament() (*tournament.Tournament, error) {
	names := func(bots []runner.Bot) (names []string) {
		for _, b := range bots {
			names = append(names, b.Name)
		}
		return names
	}
	config := c.Schedule
	config.Entrants, config.Against = names(c.Entrants), names(c.Against)
	return tournament.New(config)
}

// Run plays what the batch's folder lacks of the tournament, and writes the standings there. If it
// is cut short, it returns the summary so far with the error. The summary is nil if it could not start.
func Run(ctx context.Context, b *batch.Batch, config Config) (*Summary, error) {
	t, err := config.tournament()
	if err != nil {
		return nil, err
	}
	r := newRun(b, t, slices.Concat(config.Entrants, config.Against))
	resolved := t.Config()
	description := &runfolder.Description{Terms: b.Terms, Seed: b.Seed, Bots: config.Entrants, Tournament: &runfolder.Tournament{
		Format: resolved.Format, Players: resolved.Players, Games: resolved.Games, Rounds: resolved.Rounds, Against: config.Against,
	}}
	if err := b.Folder.Resume(ctx, description, r.count); err != nil {
		return nil, err
	}
	if unplaced := t.Unplaced(); len(unplaced) > 0 {
		return nil, fmt.Errorf("%s has a result of match %s, but lacks one that leads to it; delete the lines of later rounds too, and they will be played again",
			b.Folder.Path(runfolder.MatchesName), unplaced[0])
	}
	err = b.Play(ctx, r)
	s := r.summary()
	return s, errors.Join(err, b.Folder.Write(runfolder.StandingsName, s.writeCSV))
}

// run is a tournament as a batch's schedule.
type run struct {
	batch      *batch.Batch
	tournament *tournament.Tournament
	// bots and records are indexed like the ratings.
	bots    []runner.Bot
	records []record
	index   map[string]int
	sample  *Sample
}

// record is what the standings say of a bot that the tournament does not know.
type record struct {
	batch.Form
	achievements []string
}

func newRun(b *batch.Batch, t *tournament.Tournament, bots []runner.Bot) *run {
	r := &run{batch: b, tournament: t, bots: bots, records: make([]record, len(bots)), index: map[string]int{}}
	for i, b := range bots {
		r.index[b.Name] = i
	}
	r.sample = newSample(t.Config(), r.index)
	return r
}

func (r *run) Done() bool { return r.tournament.Done() }

func (r *run) Next() (batch.Match, bool) {
	m, ok := r.tournament.Next()
	bots := make([]runner.Bot, len(m.Seats))
	for seat, name := range m.Seats {
		bots[seat] = r.bots[r.index[name]]
	}
	return batch.Match{ID: m.ID, SeedIndex: m.Seed, Bots: bots}, ok
}

// ReplayName spells an ID in characters that every file system tells apart. If that loses
// anything, a hash makes up for it.
func (*run) ReplayName(id string) string {
	const longestPart = 24
	parts := tournament.SplitID(id)
	for i, part := range parts {
		part = strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
				return r
			}
			return '_'
		}, strings.ToLower(part))
		parts[i] = part[:min(len(part), longestPart)]
	}
	name := strings.Join(parts, "-")
	if strings.Join(parts, "/") == id {
		return name
	}
	hash := sha256.Sum256([]byte(id))
	return fmt.Sprintf("%s.%x", name, hash[:8])
}

func (r *run) Record(e *runfolder.Entry) error {
	if err := r.batch.Folder.Append(e); err != nil {
		return err
	}
	return r.count(e)
}

func (r *run) count(e *runfolder.Entry) error {
	result := tournament.Result{ID: e.ID, Seats: e.Names(), Ranks: make([]int, len(e.Players)), Fingerprint: e.Hash()}
	for seat := range e.Players {
		result.Ranks[seat] = e.Players[seat].Rank
	}
	if err := r.tournament.Record(result); err != nil {
		return err
	}
	for seat := range e.Players {
		p := &e.Players[seat]
		record := &r.records[r.index[p.Name]]
		record.Add(p)
		for _, id := range p.Achievements {
			if at, known := slices.BinarySearch(record.achievements, id); !known {
				record.achievements = slices.Insert(record.achievements, at, id)
			}
		}
	}
	r.sample.add(e)
	return nil
}

func (r *run) Progress() batch.Progress {
	total, exact := r.tournament.Total()
	p := batch.Progress{Played: r.tournament.Played(), Total: total, Guessed: !exact}
	if p.Played == 0 {
		return p
	}
	standings := r.tournament.Standings()
	if r.tournament.Config().Eliminates() {
		p.Estimate = fmt.Sprintf("%d still in", len(slices.DeleteFunc(standings, func(s tournament.Standing) bool { return s.Out })))
	} else {
		p.Estimate = fmt.Sprintf("%s leads on %s", standings[0].Name, FormatPoints(standings[0].Points))
	}
	return p
}
