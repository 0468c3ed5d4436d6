// Package schema describes the JSON of a game's rules, view, action and events. A Model is plain data,
// which FromGo fills in for a game that is written in Go, and an Importer for a folder. JSON Schemas and
// the starters' types are generated from it, and a folder's JSON is checked against it.
package schema

import (
	"reflect"
	"slices"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// Kind is the sort of JSON value that a Type describes.
type Kind int

// The kinds.
const (
	Any Kind = iota
	Bool
	Int
	Float
	String
	Enum
	List
	Map
	Object
)

// Type describes a JSON value.
type Type struct {
	Kind Kind
	// Nullable is true of what Go holds by a pointer, or tags as nullable.
	Nullable bool
	// Number is an Int's or a Float's kind in Go.
	Number reflect.Kind
	// Range bounds a number, and Len a list's items or a string's characters. Either may be nil.
	Range, Len *codec.Bounds
	// Elem is what a List or a Map holds.
	Elem *Type
	// IntegerKeys is true of a Map whose keys are whole numbers, which JSON writes as strings.
	IntegerKeys bool
	// KeyChoices are the keys that a Map may have, if they are an enum.
	KeyChoices []string
	// Fixed is true of a List that is an array in Go. Len gives its length.
	Fixed bool
	// Def defines an Enum or an Object.
	Def *Def
	// Recursive is true of an Object that is met within its own definition.
	Recursive bool
}

// Unsigned reports whether an Int is never negative.
func (t Type) Unsigned() bool { return reflect.Uint <= t.Number && t.Number <= reflect.Uintptr }

func (t *Type) isCollection() bool { return t.Kind == List || t.Kind == Map }

// Def is an enum or an object, which has a name of its own in most languages.
type Def struct {
	// Name is an identifier that starts with a capital, and that no other Def of the Model has.
	Name string
	// Choices is nil for an object.
	Choices []string
	Fields  []Field
	Closed  bool
	// Shown is true if bots are sent it, and Sent if they send it.
	Shown, Sent bool
}

// Field is one key of an object.
type Field struct {
	Key, GoName, Doc string
	Type             Type
	// Omitted means that the platform may leave the key out, and Required that a bot may not.
	Omitted, Required bool
	// Hidden is true of a folder's private key of an action, or secret rule.
	Hidden bool
	// AllowsNull is true if a folder's schema says so. Its Type may also be Nullable only to show a key's absence.
	AllowsNull bool
	// Default is a folder's JSON for a key that input leaves out, or nil.
	Default []byte
}

// Model holds the types of one game.
type Model struct {
	// Game is the game's name.
	Game                string
	Rules, View, Action Type
	// Defs has the definitions in those three, each after those that it uses, unless it is Recursive.
	Defs []*Def
	// Events is empty if the game declares none.
	Events []Event
}

// Event is a type of event.
type Event struct {
	Type, Doc string
	// Data is nil if the events have none.
	Data *Type
}

// The names of a model's three types, whatever they are called in Go.
const (
	RulesName  = "Rules"
	ViewName   = "View"
	ActionName = "Action"
)

// uses adds the definitions that t leads to.
func uses(t *Type, found []*Def) []*Def {
	for t.Elem != nil {
		t = t.Elem
	}
	if t.Def == nil || slices.Contains(found, t.Def) {
		return found
	}
	found = append(found, t.Def)
	for i := range t.Def.Fields {
		found = uses(&t.Def.Fields[i].Type, found)
	}
	return found
}
