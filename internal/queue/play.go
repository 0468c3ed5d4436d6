package queue

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/player"
)

// playDigest identifies how this binary, on this CPU, plays a game, by playing each house bot once.
// Versions alone would miss a build with local changes, or arithmetic that differs.
func playDigest(ctx context.Context, g *engine.Game) (string, error) {
	rules, err := g.Rules(engine.StandardPreset)
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	for _, name := range append(g.HouseNames(), "") {
		config := match.Config{Rules: rules, Seed: 1, Clock: match.NoClock}
		for seat := range g.MinSeats {
			var p match.Player = new(match.Script)
			if name != "" {
				p = player.House(name)
			}
			config.Names, config.Players = append(config.Names, fmt.Sprint(seat)), append(config.Players, p)
		}
		result, err := match.Run(ctx, config)
		if err != nil {
			return "", fmt.Errorf("play a sample match of %s: %w", g.Name, err)
		}
		fmt.Fprintln(digest, name, result.Checksum, result.Fingerprint)
	}
	return fmt.Sprintf("version %d, sample %x", g.Version, digest.Sum(nil)[:6]), nil
}
