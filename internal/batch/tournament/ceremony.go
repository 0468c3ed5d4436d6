package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"sync"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/tournament"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
)

// ceremonyName is the file in a tournament's folder that keeps the ceremony's place and picks.
const ceremonyName = "ceremony.json"

type ceremonyFile struct {
	FormatVersion int `json:"formatVersion"`
	ceremony.State
}

// Ceremony is the show of a tournament's folder. It is safe for concurrent use.
type Ceremony struct {
	Title string
	path  string
	mu    sync.Mutex
	show  *ceremony.Show
}

// OpenCeremony reads a tournament that has been played. A replay's address is its path within the folder.
// The title defaults to the folder's name.
func OpenCeremony(ctx context.Context, games engine.Games, dir, title string) (*Ceremony, error) {
	event, err := readEvent(ctx, games, dir)
	if err != nil {
		return nil, err
	}
	whole, _ := filepath.Abs(dir)
	event.Title = cmp.Or(title, filepath.Base(whole))
	c := &Ceremony{Title: event.Title, path: filepath.Join(dir, ceremonyName)}
	// Better now than at the first press of a key, before an audience.
	if err := fileio.CheckWritable(c.path); err != nil {
		return nil, err
	}
	var stored ceremonyFile
	if data, err := fileio.ReadText(c.path); err == nil {
		if json.Unmarshal(data, &stored) != nil || stored.FormatVersion != 1 {
			return nil, fmt.Errorf("%s is damaged, or from a later release; delete it to start the ceremony afresh", c.path)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	c.show, err = ceremony.New(event, stored.State)
	return c, err
}

// Load returns the show where it is.
func (c *Ceremony) Load() (*ceremony.Show, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.show, nil
}

// Apply carries out a command, and stores its effect.
func (c *Ceremony) Apply(command ceremony.Command) (*ceremony.Show, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	show, err := c.show.Apply(command)
	if err != nil {
		return nil, err
	}
	if err := fileio.WriteAtomic(c.path, func(w io.Writer) error { return json.NewEncoder(w).Encode(ceremonyFile{1, show.State()}) }); err != nil {
		return nil, err
	}
	c.show = show
	return show, nil
}

func readEvent(ctx context.Context, games engine.Games, dir string) (*ceremony.Event, error) {
	none := fmt.Errorf("%s has no tournament's results; give the folder that was the --out of %s", dir, program.Command("tournament"))
	if !runfolder.IsRun(dir) {
		return nil, none
	}
	var run *runfolder.Description
	var stage ceremony.Stage
	// earned counts, by achievement and bot, the matches in which it was earned.
	earned := map[string]map[string]int{}
	err := runfolder.Read(ctx, dir, func(d *runfolder.Description, e *runfolder.Entry) error {
		if run = d; d.Tournament == nil {
			return none
		}
		stage.Matches = append(stage.Matches, ceremonyMatch(dir, e))
		for _, p := range e.Players {
			for _, id := range p.Achievements {
				if earned[id] == nil {
					earned[id] = map[string]int{}
				}
				earned[id][p.Name]++
			}
		}
		return nil
	})
	if err != nil || run == nil {
		return nil, cmp.Or(err, none)
	}
	if stage.Config, err = storedConfig(games, run); err != nil {
		return nil, err
	}
	ranking, err := rankingOf(dir, &stage)
	if err != nil {
		return nil, err
	}
	return &ceremony.Event{Stages: []ceremony.Stage{stage}, Ranking: ranking, Awards: awards(games, run.Game, stage.Config.Entrants, earned)}, nil
}

func ceremonyMatch(dir string, e *runfolder.Entry) ceremony.Match {
	standings := e.Standings()
	m := ceremony.Match{
		Result: tournament.Result{ID: e.ID, Seats: e.Names(), Ranks: standings.Ranks, FailedToStart: e.FailedToStart()},
		Scores: standings.Scores, Map: e.Map,
		Forfeit: slices.ContainsFunc(e.Players, func(p match.PlayerResult) bool { return p.Status != match.OK }),
	}
	if fs.ValidPath(e.Replay) && fileio.IsFile(filepath.Join(dir, filepath.FromSlash(e.Replay))) {
		m.Replay = (&url.URL{Path: "/" + e.Replay}).EscapedPath()
	}
	return m
}

func storedConfig(games engine.Games, run *runfolder.Description) (tournament.Config, error) {
	t := run.Tournament
	config := tournament.Config{
		Format: t.Format, Players: t.Players, Games: t.Games, Rounds: t.Rounds, Advance: t.Advance, Maps: len(run.Maps), Scoring: t.Scoring,
	}
	for i, b := range slices.Concat(run.Bots, t.Against) {
		if i < len(run.Bots) {
			config.Entrants = append(config.Entrants, b.Name)
		} else {
			config.Against = append(config.Against, b.Name)
		}
		if b.Broken != "" {
			config.Broken = append(config.Broken, b.Name)
		}
	}
	if t.Format != tournament.Heats {
		return config, nil
	}
	g, err := games.Find(run.Game)
	if err != nil {
		return config, err
	}
	rules, err := g.RestoreRules(run.Preset, run.Rules)
	if err == nil {
		config.MinPlayers, err = run.Maps.FewestSeats(rules, t.Players)
	}
	return config, err
}

func rankingOf(dir string, stage *ceremony.Stage) (ranking []ceremony.Placing, err error) {
	t, err := tournament.New(stage.Config)
	for i := 0; err == nil && i < len(stage.Matches); i++ {
		err = t.Record(stage.Matches[i].Result)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, runfolder.MatchesName), err)
	}
	if !t.Done() {
		return nil, fmt.Errorf("the tournament in %s has not been played to its end; run its command again to finish it", dir)
	}
	for _, s := range t.Standings() {
		ranking = append(ranking, ceremony.Placing{Rank: s.Rank, Name: s.Name})
	}
	return ranking, nil
}

// awards gives each achievement to the entrants that earned it most often. Who was first is chance here.
func awards(games engine.Games, game string, entrants []string, earned map[string]map[string]int) (all []ceremony.Award) {
	for _, id := range slices.Sorted(maps.Keys(earned)) {
		most := 0
		for _, name := range entrants {
			most = max(most, earned[id][name])
		}
		if most == 0 {
			continue
		}
		best := slices.DeleteFunc(slices.Clone(entrants), func(name string) bool { return earned[id][name] < most })
		award := ceremony.Award{Title: id, Honours: []ceremony.Honour{ceremony.MostOften(best, most)}}
		if g, err := games.Find(game); err == nil {
			award.Title, award.Description = cmp.Or(g.Achievements[id], id), g.AchievementDescriptions[id]
		}
		all = append(all, award)
	}
	return all
}
