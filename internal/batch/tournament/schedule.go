package tournament

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/tournament"
)

// run is a tournament as a batch's schedule.
type run struct {
	batch      *batch.Batch
	tournament *tournament.Tournament
	// bots and records are indexed like the ratings.
	bots    []runner.Bot
	records []record
	index   map[string]int
	sample  *report.Sample
}

// record holds the figures of a bot that do not affect its rank.
type record struct {
	batch.BotStats
	achievements []string
}

func newRun(b *batch.Batch, t *tournament.Tournament, bots []runner.Bot) *run {
	r := &run{batch: b, tournament: t, bots: bots, records: make([]record, len(bots)), index: map[string]int{}}
	for i, b := range bots {
		r.index[b.Name] = i
	}
	r.sample = report.NewSample(t.Config(), r.index)
	return r
}

func (r *run) Done() bool { return r.tournament.Done() }

func (r *run) Next() (batch.Match, bool) {
	m, ok := r.tournament.Next()
	if !ok {
		return batch.Match{}, false
	}
	bots := make([]runner.Bot, len(m.Seats))
	for seat, name := range m.Seats {
		bots[seat] = r.bots[r.index[name]]
	}
	return batch.Match{ID: m.ID, SeedIndex: m.Seed, MapIndex: r.tournament.Config().MapOf(m.ID, len(bots)), Bots: bots}, true
}

// ReplayName spells an ID in characters that every file system tells apart. If two IDs could
// then have the same name, it adds a hash.
func (*run) ReplayName(id string) string {
	const maxPart = 24
	parts := tournament.SplitID(id)
	for i, part := range parts {
		part = strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
				return r
			}
			return '_'
		}, strings.ToLower(part))
		parts[i] = part[:min(len(part), maxPart)]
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
	result := tournament.Result{ID: e.ID, Seats: e.Names(), Ranks: e.Standings().Ranks, FailedToStart: e.FailedToStart(), Fingerprint: e.Hash()}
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
	r.sample.Add(e)
	return nil
}

func (r *run) Progress() batch.Progress {
	total, exact := r.tournament.Total()
	p := batch.Progress{Played: r.tournament.Played(), Total: total, Guessed: !exact}
	if p.Played == 0 {
		return p
	}
	standings := r.tournament.Standings()
	if r.tournament.Config().Format.Eliminates() {
		p.Estimate = fmt.Sprintf("%d still in", len(slices.DeleteFunc(standings, func(s tournament.Standing) bool { return s.Out })))
	} else {
		p.Estimate = fmt.Sprintf("%s leads on %s", standings[0].Name, tournament.FormatPoints(standings[0].Points))
	}
	return p
}

func (r *run) summary() *report.Summary {
	t, terms := r.tournament, r.batch.Terms
	s := &report.Summary{
		Game: terms.Game, GameVersion: terms.GameVersion, Preset: terms.Preset, Seed: r.batch.Seed, Format: t.Config().Format,
		Maps: r.batch.Maps.Names(), Players: t.Config().Players, Advance: t.Config().Advance, RankedBy: t.Config().RankedBy(),
		Finished: t.Done(), Matches: t.Played(), Repeats: t.Repeats(), Tournament: t, Sample: r.sample,
	}
	ratings := rating.Fit(t.Field())
	for _, line := range t.Standings() {
		record, rated := &r.records[line.Index], ratings[line.Index]
		standing := &report.Standing{
			Rank: line.Rank, Name: line.Name, Played: line.Played, Wins: line.Wins, Draws: line.Draws, Losses: line.Losses,
			Points: line.Points, Byes: line.Byes, PointsAmongTied: line.PointsAmongTied, Buchholz: line.Buchholz, SonnebornBerger: line.SonnebornBerger,
			Elo: batch.Round(rated.Elo, 1), EloLow: batch.Round(rated.Low, 1), EloHigh: batch.Round(rated.High, 1),
			MeanScore: record.MeanScore(), Forfeits: record.Forfeits, Achievements: append([]string{}, record.achievements...),
			Index: line.Index, SlowestMs: record.SlowestMs,
		}
		if line.Out {
			standing.OutInRound, standing.Place = line.Reached, line.Place
		}
		if line.Rank > 0 {
			s.Standings = append(s.Standings, standing)
		} else {
			s.Opponents = append(s.Opponents, standing)
		}
	}
	return s
}
