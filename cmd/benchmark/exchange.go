package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/sandbox"
)

// exchangeCosts are the microseconds of the parent's CPU for one step's message and its reply.
type exchangeCosts struct{ Bare, Referee, WithReplay float64 }

// measureExchange finds what the referee spends on two bots that answer at once: some that pass,
// and some that repeat the actions of greedy, which make for larger views and replies.
func measureExchange(b *bench) error {
	for _, g := range games() {
		for _, house := range []string{"idle", "greedy"} {
			costs, err := pinnedExchange(b, g.Name, house)
			if err != nil {
				return err
			}
			figure := fmt.Sprintf("%s: CPU per exchange, `%s` actions", g.Name, house)
			b.report(row{figure: figure, value: costs.Referee, unit: "µs", baseline: costs.Bare, against: "a bare loop", target: atMostTimes(2.5)})
			b.report(row{figure: g.Name + ": the same with replays", value: costs.WithReplay, unit: "µs", baseline: costs.Referee, against: "without", target: atMostTimes(2)})
		}
	}
	return nil
}

// pinnedExchange measures in a child, because Go's runtime counts the cores as it starts.
func pinnedExchange(b *bench, game, house string) (costs exchangeCosts, err error) {
	argv, err := child("exchange", game, house, b.dir, strconv.Itoa(b.size(8)), strconv.Itoa(b.size(9)))
	if err != nil {
		return costs, err
	}
	var output bytes.Buffer
	cmd := exec.CommandContext(b.ctx, argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = &output, os.Stderr
	if err := startPinned(cmd); err != nil {
		return costs, err
	}
	if err := cmd.Wait(); err != nil {
		return costs, err
	}
	err = json.Unmarshal(output.Bytes(), &costs)
	return costs, err
}

// exchangeChild takes a game, a house bot, a scratch folder, and the numbers of seeds and rounds.
func exchangeChild(args []string) error {
	g, findErr := games().Find(args[0])
	seeds, seedsErr := strconv.Atoi(args[3])
	rounds, roundsErr := strconv.Atoi(args[4])
	if err := cmp.Or(findErr, seedsErr, roundsErr); err != nil {
		return err
	}
	t, err := newTrial(context.Background(), g, args[1], args[2], seeds)
	if err != nil {
		return err
	}
	costs, err := t.measure(rounds)
	if err = cmp.Or(err, t.close()); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(costs)
}

// trial plays recorded matches with instant bots, in several ways.
type trial struct {
	ctx        context.Context
	dir        string
	rules      *engine.Rules
	recordings []*recording
	bot        []string
	// pool keeps the referee's bots from match to match, as peers are the bare loop's.
	pool  *player.Pool
	peers [2]*peer
	// saved counts the replays, each of which gets a new file, as in a run.
	saved int
}

func newTrial(ctx context.Context, g *engine.Game, house, dir string, seeds int) (t *trial, err error) {
	t = &trial{ctx: ctx, dir: dir, pool: player.NewPool(2)}
	if t.rules, t.recordings, err = recordSeeds(ctx, g, house, seeds); err != nil {
		return nil, err
	}
	t.bot, err = instantBot(dir, t.recordings)
	for seat := 0; seat < len(t.peers) && err == nil; seat++ {
		t.peers[seat], err = startPeer(exec.CommandContext(ctx, t.bot[0], t.bot[1:]...))
	}
	return t, err
}

func (t *trial) close() error {
	t.pool.Close(false)
	return cmp.Or(t.peers[0].close(), t.peers[1].close())
}

// measure takes the ways in turn, so that whatever else the machine does falls on all alike.
func (t *trial) measure(rounds int) (exchangeCosts, error) {
	defer batch.CollectLessOften()()
	ways := []func(*recording) error{t.bare, t.referee, t.withReplay}
	samples := make([][]float64, len(ways))
	// The first round starts the bots, and is not counted.
	for range 1 + rounds {
		for i, way := range ways {
			cost, err := t.perExchange(way)
			if err != nil {
				return exchangeCosts{}, err
			}
			samples[i] = append(samples[i], cost)
		}
	}
	return exchangeCosts{median(samples[0][1:]), median(samples[1][1:]), median(samples[2][1:])}, nil
}

func (t *trial) perExchange(way func(*recording) error) (float64, error) {
	exchanges := 0
	for _, r := range t.recordings {
		exchanges += r.exchanges()
	}
	cpu, err := cpuOf(func() error {
		for _, r := range t.recordings {
			if err := way(r); err != nil {
				return err
			}
		}
		return nil
	})
	return micros(cpu) / float64(exchanges), err
}

// bare writes the recorded lines and reads the replies, and does nothing else.
func (t *trial) bare(r *recording) error {
	for seat, p := range t.peers {
		p.send(r.starts[seat])
		p.receive()
	}
	for i := range r.steps {
		for seat, p := range t.peers {
			if line := r.steps[i][seat].line; line != nil {
				p.send(line)
				p.receive()
			}
		}
	}
	for seat, p := range t.peers {
		p.send(r.ends[seat])
	}
	return cmp.Or(t.peers[0].err, t.peers[1].err)
}

func (t *trial) referee(r *recording) error {
	_, err := t.play(r)
	return err
}

func (t *trial) withReplay(r *recording) error {
	recorder, err := replay.NewRecorder()
	if err != nil {
		return err
	}
	defer recorder.Close()
	result, err := t.play(r, recorder.Watch)
	if err != nil {
		return err
	}
	t.saved++
	return recorder.Save(filepath.Join(t.dir, fmt.Sprint(os.Getpid(), "-", t.saved, replay.Extension)), result)
}

func (t *trial) play(r *recording, watchers ...match.Watcher) (*match.Result, error) {
	command := sandbox.Command{Argv: t.bot}
	config := matchOf(t.rules, r.seed, player.Process(command, t.pool), player.Process(command, t.pool))
	config.Watchers = watchers
	result, err := match.Run(t.ctx, config)
	if err != nil {
		return nil, err
	}
	return result, r.check(result)
}
