// Package legacy serves bots that were built with MechMania IV's C++ client library, in both
// dialects of its binary protocol. README.md describes the format.
package legacy

import (
	"fmt"
	"strconv"
	"strings"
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
	inbox  [ordersSize + 1]byte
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

// greet checks the hello as it arrives, so that a program which speaks something else is found out at once.
func (c *client) greet() error {
	if err := c.send("the greeting", []byte(greeting)); err != nil {
		return err
	}
	for heard := 0; heard < len(hello); {
		var err error
		if heard, err = c.receive("hello", len(hello), heard, heard+1); err != nil {
			return err
		}
		if said := string(c.inbox[:heard]); !strings.HasPrefix(hello, said) {
			return fmt.Errorf("its hello begins %q, where a MechMania IV team says just %q", said, hello)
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
	const longer = setupSize + artworkSize
	size, err := c.receive("set-up", setupSize, 0, setupSize)
	if err != nil {
		return err
	}
	if c.world.dialect2 = size > setupSize; !c.world.dialect2 {
		if c.world.dialect2, err = c.wait("set-up", dialectPause); err != nil {
			return err
		}
	}
	if c.world.dialect2 {
		if err := c.receiveExactly("set-up", longer, size); err != nil {
			return err
		}
		size = longer
	}
	c.setup, err = decodeSetup(c.inbox[:size])
	return err
}

// Act answers the set-up step from the handshake, and a play step by trading a world for orders.
func (c *client) Act(_ *game.Turn, view *vinyl.View, into *vinyl.Action) error {
	if view.Phase == vinyl.PhaseSetup {
		*into = c.setup
		return nil
	}
	if err := c.send("the world", c.world.encode(view)); err != nil {
		return err
	}
	if err := c.receiveExactly("orders", ordersSize, 0); err != nil {
		return err
	}
	return c.orders.decode(c.inbox[:ordersSize], view.Teams[view.Seat].Ships, into)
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

// receive reads on into the inbox, which has some bytes of a message of this size, until it has
// enough. It returns how many it has then, which is one more than the size if more has arrived.
func (c *client) receive(what string, size, has, enough int) (int, error) {
	for has < enough {
		n, err := c.conn.Read(c.inbox[has : size+1])
		switch has += n; {
		case err == nil || has >= enough:
		case has == 0:
			return 0, fmt.Errorf("waiting for its %s: %w", what, err)
		default:
			return 0, fmt.Errorf("it stopped after %d of the %d bytes of its %s: %w", has, size, what, err)
		}
	}
	return has, nil
}

// receiveExactly refuses a message with more behind it. Any four bytes are a number, so a stream that
// is out of step would otherwise pass for orders.
func (c *client) receiveExactly(what string, size, has int) error {
	has, err := c.receive(what, size, has, size)
	if has > size {
		return fmt.Errorf("it sent more than the %d bytes of its %s", size, what)
	}
	return err
}
