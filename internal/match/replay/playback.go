package replay

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/program"
)

// Difference is a replay that does not play again as it was recorded.
type Difference struct {
	// Step is where, or match.BeforeFirstStep for the opening position.
	Step int
	What string
	// Cause explains it, if that is known.
	Cause string
}

func (d *Difference) Error() string {
	where := fmt.Sprint("at step ", d.Step)
	if d.Step == match.BeforeFirstStep {
		where = "in the opening position"
	}
	return fmt.Sprintf("the replay differs from the match played again, %s: %s%s", where, d.What, d.Cause)
}

// Playback plays a recorded match again in the match loop, and checks each frame on the way.
type Playback struct {
	// Start is the first frame.
	Start *match.Frame
	Rules *engine.Rules
	Match *match.Match

	reader   *Reader
	scripts  []*match.Script
	snapshot match.Snapshot
	// result is that of the match played again, once Run has ended it.
	result *match.Result
}

// Restore reads the start frame, and returns it with the rules that it holds.
func (r *Reader) Restore(games engine.Games) (*match.Frame, *engine.Rules, error) {
	start, err := r.Next()
	if err != nil {
		return nil, nil, err
	}
	g, err := games.Find(start.Setup.Game)
	if err != nil {
		return nil, nil, fmt.Errorf("%s is of a game that this %s lacks: %w\nif the game is a folder, give it with --game", r.name, program.Name(), err)
	}
	rules, err := g.RestoreRules(start.Setup.Preset, start.Setup.Rules)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w%s", r.name, err, versionNote(start.Setup, g))
	}
	return start, rules, nil
}

func versionNote(setup *match.Setup, g *engine.Game) string {
	if setup.GameVersion == g.Version {
		return ""
	}
	return fmt.Sprintf("; it was played with version %d of %s, and this %s has version %d", setup.GameVersion, g.Name, program.Name(), g.Version)
}

// Play starts a playback from a reader that has read only its header.
func (r *Reader) Play(ctx context.Context, games engine.Games) (*Playback, error) {
	start, rules, err := r.Restore(games)
	if err != nil {
		return nil, err
	}
	p := &Playback{Start: start, Rules: rules, reader: r}
	config := match.Config{Rules: rules, Seed: start.Setup.Seed, Clock: match.NoClock, Names: start.Setup.Players}
	for range config.Names {
		script := new(match.Script)
		p.scripts, config.Players = append(p.scripts, script), append(config.Players, script)
	}
	p.load(start)
	if p.Match, err = match.Start(ctx, config); err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	return p, p.compare(start)
}

func (p *Playback) load(frame *match.Frame) {
	for _, script := range p.scripts {
		script.Next = nil
	}
	for _, d := range frame.Seats {
		p.scripts[d.Seat].Next, p.scripts[d.Seat].Fault = d.Action, d.Forfeit
	}
}

// Run plays the rest of the match. It calls before, which may be nil, with each step's frame while
// Match is still at the position that the step was decided on, and last with the end frame.
func (p *Playback) Run(ctx context.Context, before func(*match.Frame) error) (err error) {
	defer engine.Recover(&err)
	err = p.reader.Each(func(frame *match.Frame) error {
		if p.Match.Over() != (frame.Type == match.EndFrame) {
			return p.differs(frame.Step, "one has ended and the other has not")
		}
		if before != nil {
			if err := before(frame); err != nil {
				return err
			}
		}
		if frame.Type == match.EndFrame {
			return nil
		}
		p.load(frame)
		if err := p.Match.Step(ctx); err != nil {
			return err
		}
		return p.compare(frame)
	})
	if err != nil {
		return err
	}
	if p.result, err = p.Match.Finish(ctx); err != nil {
		return err
	}
	return p.compareResult(p.result)
}

// differs first reads on, since damage that only the file's checksum shows is the better explanation.
func (p *Playback) differs(step int, what string) error {
	if err := p.reader.Check(); err != nil {
		return err
	}
	return &Difference{Step: step, What: what, Cause: versionNote(p.Start.Setup, p.Rules.Game)}
}

func (p *Playback) compare(frame *match.Frame) error {
	if frame.State == nil {
		return nil
	}
	position, err := p.snapshot.State(p.Match.State())
	if err != nil {
		return err
	}
	if !bytes.Equal(position, frame.State) {
		if what := firstDifference("state", generic(frame.State), generic(position)); what != "" {
			return p.differs(frame.Step, what)
		}
	}
	if scores := p.Match.State().Result().Scores; !slices.Equal(scores, frame.Scores) {
		return p.differs(frame.Step, fmt.Sprintf("the scores were recorded as %v, and are %v", frame.Scores, scores))
	}
	return nil
}

func (p *Playback) compareResult(played *match.Result) error {
	if what := firstDifference("result", outcome(&p.reader.Header.Result), outcome(played)); what != "" {
		return &Difference{Step: played.Steps, What: what, Cause: versionNote(p.Start.Setup, p.Rules.Game)}
	}
	return nil
}

// outcome is the part of a result that the rules, seed, actions and forfeits fix.
func outcome(r *match.Result) any {
	var players []any
	for _, p := range r.Players {
		players = append(players, map[string]any{
			"name": p.Name, "score": p.Score, "rank": p.Rank, "status": p.Status, "achievements": fmt.Sprint(p.Achievements),
		})
	}
	return map[string]any{"game": r.Game, "preset": r.Preset, "seed": r.Seed, "steps": r.Steps, "checksum": r.Checksum, "players": players}
}

// generic reads JSON that has already proved valid.
func generic(data []byte) (tree any) {
	_ = json.Unmarshal(data, &tree)
	return tree
}

func firstDifference(path string, recorded, played any) string {
	switch recorded := recorded.(type) {
	case map[string]any:
		if played, ok := played.(map[string]any); ok {
			keys := maps.Clone(recorded)
			maps.Copy(keys, played)
			for _, key := range slices.Sorted(maps.Keys(keys)) {
				if what := firstDifference(path+"."+key, recorded[key], played[key]); what != "" {
					return what
				}
			}
			return ""
		}
	case []any:
		if played, ok := played.([]any); ok && len(played) == len(recorded) {
			for i := range recorded {
				if what := firstDifference(fmt.Sprintf("%s[%d]", path, i), recorded[i], played[i]); what != "" {
					return what
				}
			}
			return ""
		}
	}
	if reflect.DeepEqual(recorded, played) {
		return ""
	}
	was, _ := json.Marshal(recorded)
	is, _ := json.Marshal(played)
	return fmt.Sprintf("%.100s was recorded as %.100s, and is %.100s", path, was, is)
}

// Verify plays the match again. If that does not give what was recorded, the error is a *Difference.
func (r *Reader) Verify(ctx context.Context, games engine.Games) error {
	p, err := r.Play(ctx, games)
	if err != nil {
		return err
	}
	return p.Run(ctx, nil)
}

// Check reads the rest of the replay, which shows whether it is whole.
func (r *Reader) Check() error { return r.Each(func(*match.Frame) error { return nil }) }
