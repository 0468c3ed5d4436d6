package starters

import (
	"math"
	"reflect"
	"slices"

	"github.com/bout-arena/bout/internal/engine/schema"
)

// omitsZero reports whether a field's key is left out when its value is zero or empty.
func omitsZero(f schema.Field) bool { return f.Omitted && !f.Required }

// mayLack reports whether an object may lack a key, for the languages that hold objects as they come.
// A type that is only sent needs just the required keys.
func mayLack(def *schema.Def, f schema.Field) bool {
	return omitsZero(f) || !def.Shown && !f.Required
}

// heldType is a field's type in the languages that have structs. There a zero number or an empty
// list stands for an omitted key, but an omitted object has to be null.
func heldType(f schema.Field) schema.Type {
	f.Type.Nullable = f.Type.Nullable || f.Omitted && f.Type.Kind == schema.Object
	return f.Type
}

type alias struct {
	name   string
	target schema.Type
}

// aliases names those of a game's three types that have no definition under their own name, as when
// one Go type is both the rules and the view.
func aliases(m *schema.Model) []alias {
	all := []alias{{schema.RulesName, m.Rules}, {schema.ViewName, m.View}, {schema.ActionName, m.Action}}
	return slices.DeleteFunc(all, func(a alias) bool { return a.target.Def != nil && a.target.Def.Name == a.name })
}

// width is the size of integer that Java, C++, Rust and C# are given.
type width int

const (
	int32Width width = iota
	int64Width
	uint64Width
)

// widthOf gives Go's int 32 bits unless its range says otherwise, since most are counts and
// coordinates, which are awkward to use as longs.
func widthOf(t schema.Type) width {
	switch {
	case t.Range != nil && t.Range.Min >= math.MinInt32 && t.Range.Max <= math.MaxInt32:
		return int32Width
	case t.Number == reflect.Uint64:
		return uint64Width
	case t.Range != nil, t.Number == reflect.Int64, t.Number == reflect.Uint32, t.Number == reflect.Uint:
		return int64Width
	}
	return int32Width
}
