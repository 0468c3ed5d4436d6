package game

import "strconv"

// Log takes what a step has to say beside the new position. A nil *Log discards everything.
type Log struct {
	// Watched is true when events are wanted.
	Watched    bool
	Rejections []Rejection
	Events     []Event
}

// Rejection says why part of a seat's action was ignored. With constant texts it allocates nothing.
type Rejection struct {
	Seat int
	// Field is the action's key, or "" for the action as a whole.
	Field string
	// Index is the order's place in that field's list, or Whole.
	Index int
	// Reason must reveal nothing that the seat's view hides.
	Reason string
}

// Whole is the Index of a Rejection that is not about one item of a list.
const Whole = -1

// String gives the text that the bot is sent, such as "plant[2]: the tile is occupied".
func (r Rejection) String() string {
	switch {
	case r.Field == "":
		return r.Reason
	case r.Index == Whole:
		return r.Field + ": " + r.Reason
	}
	return r.Field + "[" + strconv.Itoa(r.Index) + "]: " + r.Reason
}

// Event is something that happened within a step and that the viewer cannot tell from the positions
// before and after it. Events are public, so fields of Data that are tagged private are zeroed.
type Event struct {
	Type string `json:"type"`
	// Seat is the seat that the event concerns, or Nobody.
	Seat int `json:"seat"`
	// Headline, if not empty, marks the event on the viewer's timeline. It is worded to follow the name of
	// the seat's player, as in "sells a golden corn". Keep it for the few moments worth seeking.
	Headline string `json:"headline,omitempty"`
	// Data is for the game's renderer. It encodes to JSON and shares no memory with the state.
	Data any `json:"data,omitempty"`
}

// EventType declares one type of event, for schemas and for the checks of package gametest.
type EventType struct {
	// Type is the events' Type.
	Type string
	// Doc says when such an event happens, and whose seat it has.
	Doc string
	// Data is any value of the type of the events' Data, or nil if they have none.
	Data any
}

// Nobody is the Seat of an Event that concerns no seat in particular.
const Nobody = -1

// Reject records that an order was ignored.
func (l *Log) Reject(seat int, field string, index int, reason string) {
	if l != nil {
		l.Rejections = append(l.Rejections, Rejection{Seat: seat, Field: field, Index: index, Reason: reason})
	}
}

// WantsEvents reports whether Emit keeps anything. Ask before building an event's Data, which allocates.
func (l *Log) WantsEvents() bool { return l != nil && l.Watched }

// Emit records an event, if events are wanted.
func (l *Log) Emit(e Event) {
	if l.WantsEvents() {
		l.Events = append(l.Events, e)
	}
}

// Reset empties the log for the next step, keeping its memory.
func (l *Log) Reset() {
	if l != nil {
		l.Rejections, l.Events = l.Rejections[:0], l.Events[:0]
	}
}
