package hand

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/engine"
)

// ErrStale refuses a request about a step that is not waiting for the seat, as one that was sent twice.
var ErrStale = errors.New("this step is not waiting for your order")

// IllegalError lists what the game would ignore of an action.
type IllegalError []string

func (e IllegalError) Error() string { return strings.Join(e, "; ") }

// Person is one seat at a Table. Its methods may be called from any goroutine.
type Person struct {
	Table *Table
	Seat  int

	// The table's lock guards these.
	snapshots      []json.RawMessage
	dropped, bytes int
	next           Snapshot
	// order is the action for the next step, or nil before it is given.
	order []byte
	// house plays every step, unless it is empty. houseFailure says why the last one gave up.
	house, houseFailure string
	// decisions lists the steps at which the person gave an order, as opposed to letting one stand.
	decisions []int
	wantsUndo bool

	// A house bot may think for long, so advisers have a lock of their own.
	advising sync.Mutex
	advisers map[string]*adviser
}

// reset is for a match that has gone back to a step.
func (p *Person) reset(step int) {
	p.snapshots, p.dropped, p.bytes, p.next = nil, 0, 0, Snapshot{}
	p.order, p.house, p.wantsUndo = nil, "", false
	p.decisions = slices.DeleteFunc(p.decisions, func(decided int) bool { return decided >= step })
}

func (p *Person) answered() bool { return p.order != nil || p.house != "" }

// Moment names a step. Undos tells it from one of the same number that was undone.
type Moment struct {
	Step  int `json:"step"`
	Undos int `json:"undos"`
}

func (p *Person) isDue(m Moment) bool {
	t := p.Table
	return !t.ended && m == Moment{Step: len(t.history), Undos: t.undos} && t.replica.toAct(p.Seat) && !p.answered()
}

// Order is a person's answer in one step.
type Order struct {
	Moment
	// Action is valid JSON. Nothing passes.
	Action json.RawMessage `json:"action"`
	// Standing is true of an order that follows from an earlier one, with which it is undone.
	Standing bool `json:"standing"`
	// Force sends an action of which some will be ignored.
	Force bool `json:"force"`
}

// Send gives the seat's order. It returns ErrStale, or an IllegalError, for one that it does not take.
func (p *Person) Send(o Order) error {
	t := p.Table
	t.mu.Lock()
	defer t.mu.Unlock()
	if !p.isDue(o.Moment) {
		return ErrStale
	}
	if !o.Force {
		if err := p.check(o.Action); err != nil {
			return err
		}
	}
	if p.order = append([]byte{}, o.Action...); !o.Standing {
		p.decisions = append(p.decisions, o.Step)
	}
	t.notify()
	return nil
}

// check tries an action without the real position, so that its verdict gives nothing away: on the one
// that the view implies, or in a game that hides things, only by reading it.
func (p *Person) check(action []byte) (err error) {
	defer engine.Recover(&err)
	t := p.Table
	view, err := t.replica.view(p.Seat)
	if err != nil {
		return err
	}
	var trial engine.State
	open := t.Rules.Game.ViewImpliesPosition
	if open {
		trial, err = t.implied(view)
	} else {
		trial, err = t.blank()
	}
	if err != nil {
		return err
	}
	defer trial.Close()
	if trial.Seat(p.Seat).Decode(action); open {
		if _, err := trial.Step(false); err != nil {
			return err
		}
	}
	if ignored := errorsOf(trial.Seat(p.Seat)); len(ignored) > 0 {
		return IllegalError(ignored)
	}
	return nil
}

// Hint returns the action that a house bot would play in the step that is waiting for the seat.
func (p *Person) Hint(m Moment, house string) (json.RawMessage, error) {
	t := p.Table
	t.mu.Lock()
	due, history := p.isDue(m), t.history
	t.mu.Unlock()
	if !due {
		return nil, ErrStale
	}
	return p.advise(house, history, m.Undos)
}

func (p *Person) advise(house string, history [][][]byte, undos int) (action []byte, err error) {
	if err := p.Table.Rules.Game.CheckHouse(house); err != nil {
		return nil, err
	}
	p.advising.Lock()
	defer p.advising.Unlock()
	defer func() {
		if err != nil {
			delete(p.advisers, house)
			err = fmt.Errorf("house:%s: %w", house, err)
		}
	}()
	defer engine.Recover(&err)
	if a := p.advisers[house]; a == nil || a.undos != undos {
		if p.advisers[house], err = newAdviser(&p.Table.Config, p.Seat, house, undos); err != nil {
			return nil, err
		}
	}
	return p.advisers[house].advise(p.Seat, history)
}

// Delegate lets a house bot play the seat to the end, with or without the person. An empty name takes
// the seat back.
func (p *Person) Delegate(house string) error {
	t := p.Table
	if house != "" {
		if err := t.Rules.Game.CheckHouse(house); err != nil {
			return err
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if house != "" && !p.answered() {
		p.decisions = append(p.decisions, len(t.history))
	}
	p.house, p.houseFailure = house, ""
	t.notify()
	return nil
}

// Undo asks to go back to the step of the person's last order, or agrees to another's asking. The match
// goes back once all the people want it to. A step that is played meanwhile cancels the request.
func (p *Person) Undo(undos int) error {
	t := p.Table
	t.mu.Lock()
	defer t.mu.Unlock()
	first := !slices.ContainsFunc(t.People, func(q *Person) bool { return q.wantsUndo })
	if t.ended || undos != t.undos || first && len(p.decisions) == 0 {
		return errors.New("there is nothing to undo")
	}
	defer t.notify()
	if p.wantsUndo = true; first {
		t.undoTo = p.decisions[len(p.decisions)-1]
	}
	return t.undoIfAgreed()
}
