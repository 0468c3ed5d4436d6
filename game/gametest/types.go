package gametest

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// checkTypes finds what the compiler accepts in the rules, the view or the action, but JSON would lose or refuse.
func checkTypes(g *subject) error {
	return errors.Join(
		typeCheck{seen: map[reflect.Type]bool{}, needsRanges: true}.walk("rules", g.rulesType),
		typeCheck{seen: map[reflect.Type]bool{}}.walk("view", g.viewType),
		typeCheck{seen: map[reflect.Type]bool{}}.walk("action", g.actionType),
	)
}

type typeCheck struct {
	seen        map[reflect.Type]bool
	needsRanges bool
}

func (c typeCheck) walk(path string, t reflect.Type) error {
	if c.seen[t] || hasUnmarshaler(t) {
		return nil
	}
	c.seen[t] = true
	switch {
	case t.Kind() == reflect.Struct:
		return c.walkStruct(path, t)
	case t.Kind() == reflect.Map && !isKey(t.Key()):
		return fmt.Errorf("%s is a %s, whose keys JSON cannot hold; use a list, or keys that are strings or integers", path, t)
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Pointer && implements[json.Marshaler](t.Elem().Elem()):
		return fmt.Errorf("%s is a %s, which the platform's encoder cannot write; use a single pointer", path, t)
	case isContainer(t):
		return c.walk(path, t.Elem())
	}
	return nil
}

func (c typeCheck) walkStruct(path string, t reflect.Type) error {
	faults := []error{checkKeys(t)}
	for _, f := range codec.ShapeOf(t).Fields {
		here := path + "." + f.Name
		if c.needsRanges && f.Range == nil && holdsNumbers(f.Type) {
			faults = append(faults, fmt.Errorf(`%s needs a tag such as bout:"range=0..100"`, here))
		}
		faults = append(faults, c.walk(here, f.Type))
	}
	return errors.Join(faults...)
}

// checkKeys finds a field that is tagged with a key, and would silently be left out.
func checkKeys(t reflect.Type) error {
	owners := map[string]string{}
	for f := range t.Fields() {
		switch key, _, _ := strings.Cut(f.Tag.Get("json"), ","); {
		case key == "" && f.Anonymous && f.Type.Kind() == reflect.Struct:
			if err := checkKeys(f.Type); err != nil {
				return err
			}
		case key == "" || key == "-":
		case !f.IsExported():
			return fmt.Errorf("%s.%s has a json tag, but is left out until its name starts with a capital", t, f.Name)
		case owners[key] != "":
			return fmt.Errorf("%s.%s and %s have the same key, %q; give each its own", t, owners[key], f.Name, key)
		default:
			owners[key] = f.Name
		}
	}
	return nil
}

func isKey(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return t.Kind() == reflect.String || zero.CanInt() || zero.CanUint() || implements[encoding.TextUnmarshaler](t)
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func hasUnmarshaler(t reflect.Type) bool {
	return implements[json.Unmarshaler](t) || implements[encoding.TextUnmarshaler](t)
}

func isContainer(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map
}

func holdsNumbers(t reflect.Type) bool {
	for isContainer(t) && t.Elem() != t {
		t = t.Elem()
	}
	return isNumber(t) && !hasUnmarshaler(t)
}

func isNumber(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return (zero.CanInt() || zero.CanUint() || zero.CanFloat()) && codec.ShapeOf(t).Choices == nil
}
