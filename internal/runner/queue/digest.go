package queue

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
)

// sampleSteps exercises most of a game's rules, and keeps a server's start quick.
const sampleSteps = 120

// gameDigests identifies how this binary, on this CPU, plays each game, by playing its house bots.
// Versions alone would miss a build with local changes, or arithmetic that differs.
func gameDigests(ctx context.Context, games engine.Games) (map[string]string, error) {
	digests := map[string]string{}
	for _, g := range games {
		digest := sha256.New()
		for _, name := range append(g.HouseNames(), "") {
			result, err := playSample(ctx, g, name)
			if err != nil {
				return nil, fmt.Errorf("play a sample match of %s: %w", g.Name, err)
			}
			fmt.Fprintln(digest, name, result.Checksum, result.Fingerprint)
		}
		digests[g.Name] = fmt.Sprintf("version %d, sample %x", g.Version, digest.Sum(nil)[:6])
	}
	return digests, nil
}

// playSample seats one house bot everywhere, or with no name lets every seat pass.
func playSample(ctx context.Context, g *engine.Game, house string) (*match.Result, error) {
	rules, err := g.Rules(engine.StandardPreset)
	if err != nil {
		return nil, err
	}
	config := match.Config{Rules: rules, Seed: 1, Clock: match.NoClock}
	for seat := range g.MinSeats {
		var p match.Player = new(match.Script)
		if house != "" {
			p = player.House(house)
		}
		config.Names, config.Players = append(config.Names, fmt.Sprint(seat)), append(config.Players, p)
	}
	m, err := match.Start(ctx, config)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	for step := 0; step < sampleSteps && !m.Over(); step++ {
		if err := m.Step(ctx); err != nil {
			return nil, err
		}
	}
	return m.Finish(ctx)
}
