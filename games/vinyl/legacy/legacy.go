// Package legacy serves bots that were built with MechMania IV's C++ client library, in both
// dialects of its binary protocol. README.md describes the format.
package legacy

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
)

// Adapter returns the server's side of the protocol.
func Adapter() *game.Legacy[vinyl.Rules, vinyl.View, vinyl.Action] {
	return &game.Legacy[vinyl.Rules, vinyl.View, vinyl.Action]{
		Preset: "original",
		Args:   func(port int) []string { return []string{"-p" + strconv.Itoa(port), "-h127.0.0.1"} },
		Open:   open,
	}
}

const (
	greeting = "Conn MM4 Serv"
	hello    = "Team  Connected"
)

// The client empties its input buffer after each message that it reads, so these pauses are part of
// the protocol.
const (
	// seatPause lets the seat arrive alone.
	seatPause = 100 * time.Millisecond
	// revivalPause is how long a silent bot has before it is taken to have lost the sizes.
	revivalPause = 2 * time.Second
	// dialectPause is how long the rest of a dialect 2 set-up has to follow the length of a dialect 1.
	dialectPause = 50 * time.Millisecond
)

// client is a bot that has shaken hands.
type client struct {
	conn   game.Conn
	setup  vinyl.Action
	world  worldWriter
	orders ordersReader
	inbox  [ordersSize]byte
}

func open(conn game.Conn, setup game.Setup[vinyl.Rules]) (game.LegacyBot[vinyl.View, vinyl.Action], error) {
	c := &client{conn: conn, world: worldWriter{rules: setup.Rules}}
	if err := c.greet(); err != nil {
		return nil, err
	}
	if err := c.seat(setup.Seat); err != nil {
		return nil, err
	}
	if err := c.readSetup(); err != nil {
		return nil, err
	}
	return c, nil
}

// greet reads the hello byte by byte, so that a program which speaks something else is found out at once.
func (c *client) greet() error {
	if err := c.send("the greeting", []byte(greeting)); err != nil {
		return err
	}
	heard := c.inbox[:len(hello)]
	for i := range heard {
		if err := c.receive("hello", heard, i, i+1); err != nil {
			return err
		}
		if heard[i] != hello[i] {
			return fmt.Errorf("its hello begins %q, where a MechMania IV team says %q", heard[:i+1], hello)
		}
	}
	return nil
}

func (c *client) seat(seat int) error {
	if err := c.send("the seat", []byte{byte(seat)}); err != nil {
		return err
	}
	if _, err := c.wait("set-up", seatPause); err != nil {
		return err
	}
	sizes := []byte{seats, vinyl.ShipsPerSeat}
	if err := c.send("the sizes", sizes); err != nil {
		return err
	}
	if begun, err := c.wait("set-up", revivalPause); begun || err != nil {
		return err
	}
	return c.send("the sizes", sizes)
}

func (c *client) readSetup() error {
	message := c.inbox[:setupSize]
	if err := c.receive("set-up", message, 0, setupSize); err != nil {
		return err
	}
	more, err := c.wait("set-up", dialectPause)
	if err != nil {
		return err
	}
	if c.world.dialect2 = more; more {
		message = c.inbox[:setupSize+artworkSize]
		if err := c.receive("set-up", message, setupSize, len(message)); err != nil {
			return err
		}
	}
	c.setup, err = decodeSetup(message)
	return err
}

var errOutOfTurn = errors.New("it sent bytes out of turn: a team sends one set-up, then 592 bytes of orders for each world")

// Act answers the set-up step from the handshake, and a play step by trading a world for orders.
func (c *client) Act(_ *game.Turn, view *vinyl.View, into *vinyl.Action) error {
	if view.Phase == vinyl.PhaseSetup {
		*into = c.setup
		return nil
	}
	// Any four bytes are a number, so a stream that is out of step would pass for orders.
	if early, err := c.wait("orders", 0); err != nil {
		return err
	} else if early {
		return errOutOfTurn
	}
	if err := c.send("the world", c.world.encode(view)); err != nil {
		return err
	}
	if err := c.receive("orders", c.inbox[:], 0, ordersSize); err != nil {
		return err
	}
	return c.orders.decode(c.inbox[:], view.Teams[view.Seat].Ships, into)
}

// End says nothing: the closing of the connection is all that a bot is ever told.
func (*client) End(*vinyl.View, game.Result) error { return nil }

func (c *client) send(what string, message []byte) error {
	if _, err := c.conn.Write(message); err != nil {
		return fmt.Errorf("sending it %s: %w", what, err)
	}
	return nil
}

func (c *client) wait(what string, d time.Duration) (bool, error) {
	ready, err := c.conn.Wait(d)
	if err != nil {
		return false, fmt.Errorf("waiting for its %s: %w", what, err)
	}
	return ready, nil
}

// receive reads message[from:to].
func (c *client) receive(what string, message []byte, from, to int) error {
	for from < to {
		n, err := c.conn.Read(message[from:to])
		switch from += n; {
		case err == nil || from == to:
		case from == 0:
			return fmt.Errorf("waiting for its %s: %w", what, err)
		default:
			return fmt.Errorf("it stopped after %d of the %d bytes of its %s: %w", from, len(message), what, err)
		}
	}
	return nil
}
