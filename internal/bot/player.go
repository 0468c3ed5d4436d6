package bot

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
)

// HintPrefix starts each line that bout adds to the log of a bot that forfeits.
const HintPrefix = "bout: "

// Player returns a player for one match. pool may be nil.
func (b *Bot) Player(pool *Pool) match.Player { return b.PlayerWith(pool, nil) }

// PlayerWith is Player with other values for all of the bot's parameters, unless params is nil.
func (b *Bot) PlayerWith(pool *Pool, params game.Params) match.Player {
	if params == nil && b.source != nil {
		params = b.source.Params.Values()
	}
	return match.WithParams(b.player(pool), params)
}

func (b *Bot) player(pool *Pool) match.Player {
	switch {
	case b.House != "":
		return player.House(b.House)
	case b.URL != "":
		return player.HTTP(b.URL)
	case pool == nil:
		return &processPlayer{Player: b.process(b.Command, nil), bot: b, pool: NewPool(0), ownsPool: true}
	}
	return &processPlayer{Player: b.process(b.Command, pool.processes), bot: b, pool: pool}
}

func (b *Bot) process(command sandbox.Command, idle *player.Pool) match.Player {
	if b.Legacy {
		return player.Legacy(command)
	}
	// A process that writes may do so at any time, so its files can be reset only once it has ended.
	if b.writes.Load() {
		idle = nil
	}
	return player.Process(command, idle)
}

// processPlayer plays a bot that is a process. It starts each match from the bot's files as they were built, and
// adds hints to a forfeit.
type processPlayer struct {
	match.Player
	bot      *Bot
	pool     *Pool
	ownsPool bool
	// files is nil for a bot that runs in place, or in a sandbox, which makes its own copy.
	files *botCopy
}

func (p *processPlayer) Start(ctx context.Context, seat match.Seat, turn *match.Turn) (err error) {
	if p.bot.top == "" {
		return p.explain(p.Player.Start(ctx, seat, turn))
	}
	if p.files, err = p.pool.take(p.bot); err != nil {
		return err
	}
	if p.bot.writes.Load() {
		p.pool.processes.Retire(p.files.command)
	}
	for {
		if !p.files.used.IsZero() && p.files.Changed() {
			if err := p.pool.restore(p.files); err != nil {
				return fmt.Errorf("reset the files of bot %s: %w", p.bot.Name, err)
			}
		}
		reused := p.pool.processes.Holds(p.files.command)
		p.Player = p.bot.process(p.files.command, p.pool.processes)
		err := p.Player.Start(ctx, seat, turn)
		// Only once a process has answered is it sure to have finished saving what its last match taught it.
		if !reused || !p.files.Changed() {
			return p.explain(err)
		}
		p.Player.Close()
		turn.Log = turn.Log[:0]
	}
}

func (p *processPlayer) Act(turn *match.Turn) error { return p.explain(p.Player.Act(turn)) }

func (p *processPlayer) Close() {
	p.Player.Close()
	if p.files != nil {
		p.pool.put(p.files)
		p.files = nil
	}
	if p.ownsPool {
		p.pool.Close(false)
	}
}

// explain adds to a forfeit's log, which only the bot's owner sees.
func (p *processPlayer) explain(err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*match.Fault](err)
	if !ok {
		return err
	}
	hints := p.bot.source.Hints(fault.LogTail)
	// A command that the user typed needs no repeating, and may hold a secret.
	if ended := fault.Status == match.Crashed || fault.Status == match.FailedToStart; ended && p.bot.source.form != commandLine {
		hints = append([]string{plain.Line(fmt.Sprintf("the command was `%.400s`", strings.Join(language.DisplayCommand(p.bot.run), " ")))}, hints...)
	}
	for _, hint := range hints {
		fault.LogTail = strings.TrimPrefix(fault.LogTail+"\n"+HintPrefix+hint, "\n")
	}
	return err
}

// shownName turns a name in a copy of a built bot into the one that its author knows.
func (s *Source) shownName(name string) string {
	relative, _ := filepath.Rel(filepath.FromSlash(s.files.Home()), name) // Both are relative.
	return filepath.ToSlash(relative)
}
