package main

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestTheGroupsThatRunBoutMeasureEveryGame(t *testing.T) {
	testbot.Need(t, "go")
	// They share a bench, so that bout is built once.
	rows := quickly(t, func(b *bench) error {
		return errors.Join(measureMatch(b), measurePlay(b), measureSim(b), measureBatch(b))
	})
	if want := 2 + 5*len(games()); len(rows) != want {
		t.Errorf("got %d rows, want %d", len(rows), want)
	}
	for _, r := range rows {
		if r.skipped == "" && (!(r.value > 0) || !r.hasTarget()) {
			t.Errorf("%+v", r)
		}
	}
}

func TestTheSizeOfAReplayIsThatOfAWholeOne(t *testing.T) {
	rows := quickly(t, measureReplays)
	for i, g := range games() {
		rules, _ := g.Rules("")
		packed, err := greedyReplay(&bench{ctx: t.Context()}, rules, 1)
		if err != nil {
			t.Fatal(err)
		}
		reader, err := replay.NewReader(g.Name, bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		// The times that a replay holds differ from run to run.
		if ratio := rows[i].value * 1e3 / float64(len(packed)); reader.Verify(t.Context(), games()) != nil || ratio < 0.8 || ratio > 1.25 {
			t.Errorf("%+v, for a replay of %d bytes", rows[i], len(packed))
		}
		reader.Close()
	}
}

func TestTheBareLoopPlaysTheMatchesOfAComparison(t *testing.T) {
	for _, g := range games() {
		rules, _ := g.Rules("")
		bare, err := bareMatch(rules, 3)
		if err != nil {
			t.Fatal(err)
		}
		refereed, err := match.Run(t.Context(), matchOf(rules, engine.NthSeed(1, 1), player.House("random"), player.House("greedy")))
		if err != nil || !slices.Equal(bare.Scores, refereed.Standings().Scores) {
			t.Errorf("%s: the bare loop scores %v, and the referee %+v, %v", g.Name, bare.Scores, refereed, err)
		}
	}
}
