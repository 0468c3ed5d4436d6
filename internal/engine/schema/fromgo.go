package schema

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// FromGo describes a game by its Go types and their tags.
func FromGo[R, V, A any](def game.Def[R, V, A]) (*Model, error) {
	rules, view, action := reflect.TypeFor[R](), reflect.TypeFor[V](), reflect.TypeFor[A]()
	b := &builder{
		names: newNames(def.Name),
		defs:  map[reflect.Type]*Def{},
		roots: map[reflect.Type]string{rules: RulesName, view: ViewName, action: ActionName},
	}
	m := &Model{Game: def.Name, Rules: b.typeOf(rules, RulesName), View: b.typeOf(view, ViewName), Action: b.typeOf(action, ActionName)}
	m.Defs = slices.Clone(b.complete)
	m.markUses()
	for _, declared := range def.Events {
		event := Event{Type: declared.Type, Doc: declared.Doc}
		if declared.Data != nil {
			event.Data = new(b.typeOf(reflect.TypeOf(declared.Data), declared.Type+"Data"))
			event.Data.Nullable = false
		}
		m.Events = append(m.Events, event)
	}
	return m, b.err
}

type builder struct {
	names names
	defs  map[reflect.Type]*Def
	roots map[reflect.Type]string
	// complete has the definitions in the order in which they were finished.
	complete []*Def
	err      error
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
		key := reflect.Zero(t.Key())
		integers := (key.CanInt() || key.CanUint()) && !implements[encoding.TextMarshaler](t.Key())
		return Type{Kind: Map, Elem: new(b.typeOf(t.Elem(), fallback)), IntegerKeys: integers, KeyChoices: codec.ShapeOf(t.Key()).Choices}
	case t.Kind() == reflect.Struct:
		def := b.define(t, fallback)
		return Type{Kind: Object, Def: def, Recursive: !slices.Contains(b.complete, def)}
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
	b.complete = append(b.complete, def)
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
	return b.names.claim(cmp.Or(exported(base), exported(fallback)))
}
