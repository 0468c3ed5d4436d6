// Package runner runs builds and matches. A [Job] is plain data, so that it can be played on this
// machine's cores, by a [Local], or sent to another machine.
package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
)

// ErrOnServer marks a failure that a server reported, of which only the text is known.
var ErrOnServer = errors.New("on the server")

// Runner runs jobs, from any number of goroutines.
type Runner interface {
	// Run waits for a free slot and does the job. A failed build and a forfeit are results. An error
	// is our own failure or the end of ctx, and is never a bot's loss: the job may be run again.
	Run(ctx context.Context, job Job) (Result, error)
}

// Kind says what a job does.
type Kind string

// The kinds of job.
const (
	// Build makes one bot ready to play. Of the terms it needs only the game and its version.
	Build Kind = "build"
	// Match plays one match. Its bots should have passed a Build: one that then fails to build is
	// an error, since the machine must be to blame.
	Match Kind = "match"
)

// Job is a build or a match. Jobs may share memory, so nobody changes what one points to.
type Job struct {
	Kind Kind `json:"kind"`
	Terms
	// GameHash, if set, names the files of a game that is a folder, for a machine that has to fetch them.
	GameHash string `json:"gameHash,omitempty"`
	// Map names the one in Rules, if any, for the result.
	Map  string `json:"map,omitempty"`
	Seed int64  `json:"seed"`
	// Bots are by seat, and no two have one name. A build has one.
	Bots []Bot `json:"bots"`
	// Replays says whether the match's replay is wanted. Empty means KeepNone.
	Replays Keep `json:"replays,omitempty"`
	// ReplayPath is where a replay that is kept will be once Run returns, on the caller's machine.
	ReplayPath string `json:"replayPath,omitempty"`
	// Urgent asks a runner that has a queue of its own to start the job ahead of others.
	Urgent bool `json:"urgent,omitempty"`
}

// Terms are what all the matches of a run have in common.
type Terms struct {
	Game        string `json:"game"`
	GameVersion int    `json:"gameVersion"`
	Preset      string `json:"preset"`
	// Rules holds every rule, resolved.
	Rules json.RawMessage `json:"rules,omitempty"`
	Clock match.ClockMs   `json:"clock"`
}

// NewTerms describes play by these rules and this clock, whose times it rounds up to milliseconds.
func NewTerms(rules *engine.Rules, clock game.Clock) (Terms, error) {
	resolved, err := rules.JSON()
	if err != nil {
		return Terms{}, fmt.Errorf("encode the rules: %w", err)
	}
	for _, d := range []*time.Duration{&clock.Startup, &clock.Step, &clock.Bank, &clock.Increment} {
		*d += time.Millisecond - 1
	}
	return Terms{Game: rules.Game.Name, GameVersion: rules.Game.Version, Preset: rules.Preset, Rules: resolved, Clock: match.InMs(clock)}, nil
}

// BuildJob returns the job that builds a bot.
func (t Terms) BuildJob(b Bot) Job {
	return Job{Kind: Build, Terms: Terms{Game: t.Game, GameVersion: t.GameVersion}, Bots: []Bot{b}}
}

// MatchJob returns the job that plays a match, with no replay.
func (t Terms) MatchJob(seed int64, bots ...Bot) Job {
	return Job{Kind: Match, Terms: t, Seed: seed, Bots: bots}
}

// Bot names a house bot, or else a bot by its content.
type Bot struct {
	Name  string `json:"name"`
	House string `json:"house,omitempty"`
	Hash  string `json:"hash,omitempty"`
	// Params holds the value of each of its parameters. Nil means those in its bout.toml.
	Params game.Params `json:"params,omitempty"`
	// Broken, if set, is why the bot cannot play, worded to follow its name. It forfeits unrun.
	Broken string `json:"broken,omitempty"`
}

// Keep says which matches have their replays kept.
type Keep string

// The choices of Keep. A fault is a forfeit by any seat.
const (
	KeepAll    Keep = "all"
	KeepFaults Keep = "faults"
	KeepNone   Keep = "none"
)

func (k Keep) records() bool { return k == KeepAll || k == KeepFaults }

// Wants reports whether the replay of a match with this result is kept.
func (k Keep) Wants(result *match.Result) bool {
	forfeited := func(p match.PlayerResult) bool { return p.Status != match.OK }
	return k == KeepAll || k == KeepFaults && slices.ContainsFunc(result.Players, forfeited)
}

// Result is the outcome of a job.
type Result struct {
	// Lacks names what this machine lacks, such as a compiler, if that is why a build or the job failed.
	Lacks string `json:"-"`
	// BuildFailed means that the bot does not build, and BuildLog then says why, for its author.
	BuildFailed bool   `json:"buildFailed,omitempty"`
	BuildLog    string `json:"buildLog,omitempty"`
	// Match is the result of a match.
	Match *match.Result `json:"match,omitempty"`
	// ReplayKept means that there is a replay at the job's ReplayPath.
	ReplayKept bool `json:"replayKept,omitempty"`
	// Worker names the machine that did the job. It is empty for the caller's own.
	Worker string `json:"worker,omitempty"`
}

// check refuses a job that is not well formed, as one from another machine may be.
func (j *Job) check() error {
	switch {
	case j.Kind != Build && j.Kind != Match:
		return fmt.Errorf("unknown kind of job %q", j.Kind)
	case j.Kind == Build && len(j.Bots) != 1:
		return fmt.Errorf("a build takes one bot, not %d", len(j.Bots))
	case j.Replays.records() && j.ReplayPath == "":
		return errors.New("the job wants a replay, and has no path for it")
	case !j.Replays.records() && j.Replays != KeepNone && j.Replays != "":
		return fmt.Errorf("unknown choice of replays %q", j.Replays)
	}
	for seat, b := range j.Bots {
		if b.Broken == "" && (b.House == "") == (b.Hash == "") {
			return fmt.Errorf("bot %q needs either a house name or a hash", b.Name)
		}
		if slices.ContainsFunc(j.Bots[:seat], func(other Bot) bool { return other.Name == b.Name }) {
			return fmt.Errorf("two bots are named %q", b.Name)
		}
	}
	return engine.CheckSeed(j.Seed)
}
