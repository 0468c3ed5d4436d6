package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
)

// measureReplays finds the largest replay of greedy bots in every seat, over many seeds.
func measureReplays(b *bench) error {
	for _, g := range games() {
		rules, err := g.Rules("")
		if err != nil {
			return err
		}
		sizes := make([]float64, b.size(250))
		for i := range sizes {
			packed, err := greedyReplay(b, rules, int64(i+1))
			if err != nil {
				return fmt.Errorf("%s, seed %d: %w", g.Name, i+1, err)
			}
			sizes[i] = float64(len(packed)) / 1e3
		}
		b.report(row{
			figure: fmt.Sprintf("%s: the largest of %d `greedy` replays", g.Name, len(sizes)), value: slices.Max(sizes), unit: "KB",
			baseline: median(sizes), against: "the median", target: atMost(300),
		})
	}
	return nil
}

func greedyReplay(b *bench, rules *engine.Rules, seed int64) ([]byte, error) {
	recorder, err := replay.NewRecorder()
	if err != nil {
		return nil, err
	}
	defer recorder.Close()
	players := make([]match.Player, rules.Game.MaxSeats)
	for seat := range players {
		players[seat] = player.House("greedy")
	}
	config := matchOf(rules, seed, players...)
	config.Watchers = []match.Watcher{recorder.Watch}
	result, err := match.Run(b.ctx, config)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	err = recorder.Pack(&packed, result)
	return packed.Bytes(), err
}
