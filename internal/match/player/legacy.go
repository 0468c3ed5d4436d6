package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Legacy returns a player for one match that runs a command and speaks the original contest's
// protocol to it, through the game's adapter.
func Legacy(command sandbox.Command) match.Player { return &legacy{command: command} }

type legacy struct {
	command sandbox.Command
	seat    match.Seat
	program *program
	actor   engine.LegacyActor
	// hangUp closes a TCP bot's connection.
	hangUp  func()
	encoded []byte
}

func (*legacy) Inline() bool { return false }

func (l *legacy) Start(ctx context.Context, seat match.Seat, turn *match.Turn) (err error) {
	l.seat = seat
	if args := seat.Rules.Game.Legacy.Args; args == nil {
		l.program, err = launch(ctx, l.command, seat, turn)
	} else {
		err = l.launchAndAccept(ctx, args, turn)
	}
	if err != nil {
		return err
	}
	// The bot is charged for the time that it took to connect, and not for the making of its sandbox.
	return l.timed(turn, time.Now().Add(-turn.Took), func() (err error) {
		l.actor, err = seat.Legacy(l.program.conn, seat.Setup)
		return err
	})
}

// confinedPort can be the same for all, since each sandbox has its own loopback.
const confinedPort = 20000

// launchListening gives the bot a loopback port of its own, which settles who has this seat.
func (l *legacy) launchListening(ctx context.Context, args func(port int) []string, turn *match.Turn) (listener *net.TCPListener, err error) {
	command, port := l.command, confinedPort
	if command.Confine != nil {
		command.Port = port
	} else {
		if listener, err = net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}); err != nil {
			return nil, fmt.Errorf("listen for a legacy bot: %w", err)
		}
		port = listener.Addr().(*net.TCPAddr).Port
	}
	command.Argv, command.MergeOutput = slices.Concat(command.Argv, args(port)), true
	if l.program, err = launch(ctx, command, l.seat, turn); err != nil {
		if listener != nil {
			_ = listener.Close()
		}
		return nil, err
	}
	return cmp.Or(listener, l.program.process.Listener), nil
}

func (l *legacy) launchAndAccept(ctx context.Context, args func(port int) []string, turn *match.Turn) error {
	listener, err := l.launchListening(ctx, args, turn)
	if err != nil {
		return err
	}
	defer listener.Close()
	process, began := l.program.process, time.Now()
	_ = process.Stdin.Close()
	_ = listener.SetDeadline(began.Add(turn.Time))
	go func() {
		<-process.Done()
		_ = listener.Close()
	}()
	socket, err := listener.AcceptTCP()
	switch turn.Took = time.Since(began); {
	case errors.Is(err, net.ErrClosed):
		return l.program.forfeit(turn, io.EOF)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return l.program.forfeit(turn, errNoConnection)
	case err != nil:
		return fmt.Errorf("accept a legacy bot: %w", err)
	}
	unwatch := context.AfterFunc(ctx, func() { _ = socket.Close() })
	l.hangUp = func() {
		unwatch()
		_ = socket.Close()
	}
	l.program.conn = &conn{r: socket, w: socket, log: &l.program.log, socket: true}
	return nil
}

// timed runs one of the adapter's exchanges on the bot's clock.
func (l *legacy) timed(turn *match.Turn, began time.Time, exchange func() error) error {
	l.program.conn.startTurn(began, turn.Time, l.program.process.Stalled)
	err := exchange()
	// What the adapter has logged is the bot's text too, and a forfeit should show it.
	l.program.log.write(turn.Log)
	turn.Log = turn.Log[:0]
	l.program.finishTurn(turn)
	if err != nil {
		// A bot that is on its way out must get there, for its exit status to be known.
		l.program.process.Resume()
		return l.program.forfeit(turn, err)
	}
	return nil
}

func (l *legacy) Act(turn *match.Turn) error {
	err := l.timed(turn, l.program.resume(), func() error { return l.actor.Act(&turn.Turn) })
	if err != nil {
		return err
	}
	if l.encoded, err = codec.AppendPublic(l.encoded[:0], l.seat.Action()); err != nil {
		return fmt.Errorf("encode the action: %w", err)
	}
	turn.ActionSize = len(l.encoded)
	return nil
}

func (l *legacy) End(turn *match.Turn, result game.Result) {
	deadline := l.program.resume().Add(gracePeriod)
	l.program.conn.until(deadline)
	_ = l.actor.End(result)
	l.program.shutDown(turn, deadline)
}

func (l *legacy) Close() {
	l.program.release()
	if l.hangUp != nil {
		l.hangUp()
	}
}
