package match

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Result is the outcome of a match, as commands print it and replays start with it.
type Result struct {
	Game        string `json:"game"`
	GameVersion int    `json:"gameVersion"`
	Preset      string `json:"preset"`
	// Map names the map, if one was chosen.
	Map  string `json:"map,omitempty"`
	Seed int64  `json:"seed"`
	// Steps counts the steps that were played.
	Steps int `json:"steps"`
	// Checksum is that of the final position.
	Checksum string `json:"checksum"`
	// Fingerprint is 16 hex digits, equal for matches with the same actions and results, whatever their seeds.
	Fingerprint string `json:"fingerprint"`
	// Why says what decided the match. A stored result may lack it, so read it with Explanation.
	Why string `json:"why,omitempty"`
	// Players are in seat order.
	Players []PlayerResult `json:"players"`
}

// PlayerResult is one seat's part of a Result.
type PlayerResult struct {
	Name   string  `json:"name"`
	Score  float64 `json:"score"`
	Rank   int     `json:"rank"`
	Status Status  `json:"status"`
	// Reason and Quotes are those of its Fault.
	Reason string `json:"reason,omitempty"`
	Quotes
	// ForfeitStep is the step that the bot failed to answer. It is nil if it failed to start, or did not fail.
	ForfeitStep *int `json:"forfeitStep,omitempty"`
	// LogTail is the end of the log of a bot that forfeited.
	LogTail string `json:"logTail,omitempty"`
	// Rejected counts the orders that were ignored.
	Rejected int `json:"rejected"`
	// CommonErrors are the commonest reasons for that, commonest first.
	CommonErrors []ErrorCount `json:"commonErrors,omitempty"`
	// AlwaysLate is true of a bot that answered no step in time, in a game where that is no forfeit.
	AlwaysLate bool `json:"alwaysLate,omitempty"`
	// ThinkMs is the time taken over all steps, and SlowestMs the most that one took.
	ThinkMs      float64  `json:"thinkMs"`
	SlowestMs    float64  `json:"slowestMs"`
	Achievements []string `json:"achievements"`
	// Params are the values that the bot played with. They are as private as its log.
	Params game.Params `json:"params,omitempty"`
}

// Explain returns the reason for a forfeit with its quotes, for the bot's owner.
func (p *PlayerResult) Explain() string { return p.explain(p.Reason) }

// ErrorCount says how often orders were ignored for one reason.
type ErrorCount struct {
	Error string `json:"error"`
	Count int    `json:"count"`
}

// Names lists the players by seat.
func (r *Result) Names() []string {
	names := make([]string, len(r.Players))
	for seat, p := range r.Players {
		names[seat] = p.Name
	}
	return names
}

// FailedToStart says for each seat whether its bot forfeited before the first step.
func (r *Result) FailedToStart() []bool {
	failed := make([]bool, len(r.Players))
	for seat, p := range r.Players {
		failed[seat] = p.Status != OK && p.ForfeitStep == nil
	}
	return failed
}

// Standings returns the scores and ranks, as bots are told them.
func (r *Result) Standings() game.Result {
	var standings game.Result
	for _, p := range r.Players {
		standings.Scores = append(standings.Scores, p.Score)
		standings.Ranks = append(standings.Ranks, p.Rank)
		standings.Achievements = append(standings.Achievements, p.Achievements)
	}
	return standings
}

func fingerprint(actionHash uint64, players []PlayerResult) string {
	hash := actionHash
	for _, p := range players {
		hash = codec.MixString(codec.Mix(codec.Mix(hash, math.Float64bits(p.Score)), uint64(p.Rank)), string(p.Status))
	}
	return fmt.Sprintf("%016x", hash)
}

// Millis gives a duration in milliseconds, to the microsecond.
func Millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Verdict says in one sentence who won. The names in it are not escaped.
func (r *Result) Verdict() string {
	var first []string
	standing := 0
	for _, p := range r.Players {
		if p.Rank == 1 {
			first = append(first, p.Name)
		}
		if p.Status == OK {
			standing++
		}
	}
	switch {
	case len(first) == 1 && standing == 1 && len(r.Players) > 1:
		return first[0] + " wins by forfeit."
	case len(first) == 1:
		return first[0] + " wins."
	case standing == 0:
		return "Nobody wins: every bot forfeited."
	case len(first) == len(r.Players):
		return "It is a draw."
	}
	return strings.Join(first, " and ") + " share first place."
}
