package hand

import (
	"context"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
)

// Player returns the person's player for one attempt at the match.
func (p *Person) Player() match.Player { return &player{person: p} }

type player struct {
	person *Person
	ctx    context.Context
	seat   match.Seat
}

// Inline is true so that a person has no clock.
func (*player) Inline() bool { return true }

func (p *player) Start(ctx context.Context, seat match.Seat, _ *match.Turn) error {
	p.ctx, p.seat = ctx, seat
	return nil
}

func (p *player) Act(turn *match.Turn) error {
	action, err := p.person.await(p.ctx)
	if err != nil {
		return err
	}
	p.seat.Decode(action)
	turn.Time, turn.ActionSize = match.NoClock.Step, len(action)
	return nil
}

func (*player) End(*match.Turn, game.Result) {}
func (*player) Close()                       {}

// await returns the person's action in the next step, however long that takes.
func (p *Person) await(ctx context.Context) ([]byte, error) {
	t := p.Table
	t.mu.Lock()
	defer t.mu.Unlock()
	for ctx.Err() == nil {
		switch {
		case t.undone:
			return nil, ErrUndone
		case p.order != nil:
			return p.order, nil
		case t.leaving:
			t.leftAt = append(t.leftAt, len(t.history))
			return nil, &match.Fault{Status: match.Crashed, Reason: "left the match"}
		case p.house != "":
			p.askHouse()
		default:
			t.wait(ctx)
		}
	}
	return nil, ctx.Err()
}

// askHouse gives up the lock while the person's house bot thinks. If it fails, the person gets the seat
// back, and the match is not lost.
func (p *Person) askHouse() {
	t := p.Table
	house, history, undos := p.house, t.history, t.undos
	t.mu.Unlock()
	action, err := p.advise(house, history, undos)
	t.mu.Lock()
	switch {
	case p.house != house || t.undos != undos:
	case err != nil:
		p.house, p.houseFailure = "", err.Error()
		t.notify()
	default:
		p.order = append([]byte{}, action...)
	}
}
