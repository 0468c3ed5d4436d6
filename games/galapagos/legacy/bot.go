package legacy

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

// bot is a contest bot at the far end of a connection.
type bot struct {
	link
	table
	seat      int
	increment time.Duration
	orders    []galapagos.Order
	preview   preview
}

// open accepts any login without reading it: the port identifies the seat.
func open(conn game.Conn, setup game.Setup[galapagos.Rules]) (game.LegacyBot[galapagos.View, galapagos.Action], error) {
	b := &bot{
		link:      link{conn: conn},
		table:     newTable(setup.Rules, setup.Players),
		seat:      setup.Seat,
		increment: setup.Clock.Increment,
	}
	if err := b.receive(); err != nil {
		return nil, err
	}
	if !b.received.is("login") {
		return nil, errors.New("the bot's first message must be (login NAME PASSWORD)")
	}
	if err := b.send(appendList(b.frame(), "login-accepted")); err != nil {
		return nil, err
	}
	if err := b.receive(); err != nil {
		return nil, err
	}
	if number, ok := b.received.integer(1); ok && b.received.is("join-game") {
		b.number = number
	} else if !b.received.is("create-game") {
		return nil, errors.New("the bot's second message must be (join-game NUMBER player) or (create-game)")
	}
	// This reply suits both seats, because a bot takes its seat anew from every status.
	if err := b.send(appendList(b.frame(), "create-game", b.number)); err != nil {
		return nil, err
	}
	return b, nil
}

// Act writes only while the bot is waiting for a status, so neither side can block the other.
func (b *bot) Act(turn *game.Turn, view *galapagos.View, into *galapagos.Action) error {
	b.orders, b.preview.current = b.orders[:0], false
	b.clocks[b.seat] = max(0, turn.Time-b.increment)
	if err := b.sendStatus(view); err != nil {
		return err
	}
	b.clocks[b.seat] = turn.Time
	for {
		payload, err := b.payload()
		if err != nil {
			return err
		}
		var order galapagos.Order
		if readUsualOrder(payload, &order) {
			b.keep(turn, &order, "")
			continue
		}
		if err := b.received.parse(payload); err != nil {
			return err
		}
		switch string(b.received.items[0]) {
		case "end-turn":
			into.Orders = b.orders
			return nil
		case "game-status":
			now, err := b.preview.after(&b.rules, view, b.orders[:min(len(b.orders), game.MaxOrders)])
			if err != nil {
				return err
			}
			if err := b.sendStatus(now); err != nil {
				return err
			}
		case "game-start":
		default:
			order, reason := readOrder(&b.received, b.seat)
			b.keep(turn, &order, reason)
		}
	}
}

func (b *bot) sendStatus(view *galapagos.View) error { return b.send(b.appendStatus(b.frame(), view)) }

// keep holds one order past the limit, which is enough for the platform to report the cut.
func (b *bot) keep(turn *game.Turn, order *galapagos.Order, reason string) {
	if len(b.orders) > game.MaxOrders {
		return
	}
	if reason != "" {
		*order = galapagos.Order{}
		if len(b.orders) < game.MaxOrders {
			turn.Rejections = append(turn.Rejections, game.Rejection{Field: "orders", Index: len(b.orders), Reason: reason})
		}
	}
	b.orders = append(b.orders, *order)
}

// End answers the bot's request for the log with the last status again. That ends it as cleanly as a
// log would, and leaves no file in its folder.
func (b *bot) End(view *galapagos.View, result game.Result) error {
	if err := b.send(b.appendWinner(b.frame(), result, b.reason(view))); err != nil {
		return err
	}
	if err := b.sendStatus(view); err != nil {
		return err
	}
	for !b.received.is("request-log") {
		if err := b.receive(); err != nil {
			return err
		}
	}
	return b.sendStatus(view)
}

// preview is the position in the middle of a turn. Each order is applied to it only once, however
// often the bot asks, and not at all if it never does.
type preview struct {
	state *galapagos.State
	// current is true once state has been loaded in this turn.
	current bool
	applied int
	view    galapagos.View
}

func (p *preview) after(rules *galapagos.Rules, start *galapagos.View, orders []galapagos.Order) (_ *galapagos.View, err error) {
	if p.state == nil {
		p.state, err = galapagos.FromView(*rules, start, rand.PCG{})
	} else if !p.current {
		err = p.state.LoadView(start)
	}
	if err != nil {
		return nil, err
	}
	if !p.current {
		p.current, p.applied = true, 0
	}
	for ; p.applied < len(orders); p.applied++ {
		p.state.Apply(orders[p.applied])
	}
	p.state.View(start.PlayerID, &p.view)
	return &p.view, nil
}
