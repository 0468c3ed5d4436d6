// Package schema describes the JSON of a game's rules, view and action, from their Go types: as a
// model that code in other languages is generated from, and as JSON Schema.
package schema

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/engine"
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
	// Fixed is true of a List that is an array in Go. Len gives its length.
	Fixed bool
	// Def defines an Enum or an Object.
	Def *Def
	// Recursive is true of an Object that is met within its own definition.
	Recursive bool
}

// Unsigned reports whether an Int is never negative.
func (t Type) Unsigned() bool { return reflect.Uint <= t.Number && t.Number <= reflect.Uintptr }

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

	complete bool
}

// Field is one key of an object.
type Field struct {
	Key, GoName, Doc string
	Type             Type
	// Omitted means that the platform may leave the key out, and Required that a bot may not.
	Omitted, Required bool
}

// Model holds the types of one game.
type Model struct {
	Rules, View, Action Type
	// Defs has each definition after those that it uses, unless it is Recursive.
	Defs []*Def
}

// The names of a model's three types, whatever they are called in Go.
const (
	RulesName  = "Rules"
	ViewName   = "View"
	ActionName = "Action"
)

// Of describes a game. A type whose name is among the reserved ones gets the game's name before it.
func Of(g *engine.Game, reserved ...string) (*Model, error) {
	b := &builder{
		prefix: exported(g.Name),
		defs:   map[reflect.Type]*Def{},
		roots:  map[reflect.Type]string{g.RulesType: RulesName, g.ViewType: ViewName, g.ActionType: ActionName},
		taken:  map[string]bool{RulesName: true, ViewName: true, ActionName: true},
	}
	for _, name := range reserved {
		b.taken[name] = true
	}
	m := &Model{Rules: b.typeOf(g.RulesType, RulesName), View: b.typeOf(g.ViewType, ViewName), Action: b.typeOf(g.ActionType, ActionName)}
	m.Defs = b.order
	for _, d := range uses(&m.View, uses(&m.Rules, nil)) {
		d.Shown = true
	}
	for _, d := range uses(&m.Action, nil) {
		d.Sent = true
	}
	return m, b.err
}

type builder struct {
	prefix string
	defs   map[reflect.Type]*Def
	roots  map[reflect.Type]string
	taken  map[string]bool
	order  []*Def
	err    error
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

// typeOf describes t. fallback names a type that has no name in Go.
func (b *builder) typeOf(t reflect.Type, fallback string) Type {
	if t.Kind() == reflect.Pointer {
		described := b.typeOf(t.Elem(), fallback)
		described.Nullable = true
		return described
	}
	isBytes := t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !implements[encoding.TextMarshaler](t.Elem())
	zero := reflect.Zero(t)
	switch {
	case t.Kind() == reflect.Interface, isBytes && implements[json.Marshaler](t):
		return Type{Kind: Any}
	case codec.ShapeOf(t).Choices != nil:
		return Type{Kind: Enum, Def: b.define(t, fallback)}
	case t.Kind() == reflect.String, isBytes, implements[encoding.TextMarshaler](t):
		return Type{Kind: String}
	case t.Kind() == reflect.Bool:
		return Type{Kind: Bool}
	case zero.CanInt(), zero.CanUint():
		return Type{Kind: Int, Number: t.Kind()}
	case zero.CanFloat():
		return Type{Kind: Float, Number: t.Kind()}
	case t.Kind() == reflect.Slice:
		return Type{Kind: List, Elem: new(b.typeOf(t.Elem(), fallback))}
	case t.Kind() == reflect.Array:
		n := float64(t.Len())
		return Type{Kind: List, Elem: new(b.typeOf(t.Elem(), fallback)), Fixed: true, Len: &codec.Bounds{Min: n, Max: n}}
	case t.Kind() == reflect.Map:
		return Type{Kind: Map, Elem: new(b.typeOf(t.Elem(), fallback))}
	case t.Kind() == reflect.Struct:
		def := b.define(t, fallback)
		return Type{Kind: Object, Def: def, Recursive: !def.complete}
	}
	b.err = fmt.Errorf("the game's type %s, at %s, has no JSON form", t, fallback)
	return Type{}
}

func (b *builder) define(t reflect.Type, fallback string) *Def {
	if def := b.defs[t]; def != nil {
		return def
	}
	shape := codec.ShapeOf(t)
	def := &Def{Name: b.name(t, fallback), Choices: shape.Choices, Closed: shape.Closed}
	b.defs[t] = def
	if def.Choices == nil {
		for _, f := range shape.Fields {
			goName := t.FieldByIndex(f.Index).Name
			described := b.typeOf(f.Type, def.Name+goName)
			described.applyTags(&f)
			def.Fields = append(def.Fields, Field{Key: f.Name, GoName: goName, Doc: f.Doc, Type: described, Omitted: f.Optional, Required: f.Required})
		}
	}
	def.complete = true
	b.order = append(b.order, def)
	return def
}

func (t *Type) applyTags(f *codec.Field) {
	t.Nullable = t.Nullable || f.Nullable
	if !t.Fixed {
		t.Len = f.Len
	}
	for t.Elem != nil {
		t = t.Elem
	}
	t.Range = f.Range
}

func (b *builder) name(t reflect.Type, fallback string) string {
	if root, ok := b.roots[t]; ok {
		return root
	}
	// A generic type is named with its arguments in brackets.
	base, _, _ := strings.Cut(t.Name(), "[")
	if base = exported(base); base == "" {
		base = exported(fallback)
	}
	name := base
	if b.taken[name] {
		name = b.prefix + base
	}
	for n := 2; b.taken[name]; n++ {
		name = base + strconv.Itoa(n)
	}
	b.taken[name] = true
	return name
}

func exported(name string) string {
	name = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9]`).ReplaceAllString(name, "")
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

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
