package schema

import (
	"bytes"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// ReadAction returns valid JSON in canonical form, as an action of this type: with its keys in the
// schema's order and its defaults filled in, and without unknown keys or optional nulls. It calls cut with each
// list at the top that it has shortened to game.MaxOrders. Its error is a *codec.Error.
func (t *Type) ReadAction(data []byte, cut func(key string)) ([]byte, error) {
	out, err := reader{cut: cut}.value(t, data, nil)
	return out, codec.Within("action", err)
}

// MergeRules returns base, which is canonical or nil, with the changes in valid JSON. Objects and maps
// are merged, and all else is replaced. Its error is a *codec.Error.
func (t *Type) MergeRules(base, changes []byte) ([]byte, error) {
	return reader{rules: true, merge: true}.value(t, changes, base)
}

// WithoutHidden returns what ReadAction or MergeRules gave, less its Hidden fields.
func (t *Type) WithoutHidden(canonical []byte) []byte {
	// It has been read once, and so cannot be refused.
	out, _ := reader{rules: true, hide: true}.value(t, canonical, nil)
	return out
}

// HasHidden reports whether a value can hold a Hidden field.
func (t *Type) HasHidden() bool {
	return slices.ContainsFunc(uses(t, nil), func(def *Def) bool {
		return slices.ContainsFunc(def.Fields, func(f Field) bool { return f.Hidden })
	})
}

type reader struct {
	// rules refuses unknown keys, and takes null as a value.
	rules bool
	// merge reads an object or a map over the one that it would otherwise replace.
	merge bool
	hide  bool
	// cut is nil below the top of an action.
	cut func(key string)
}

const null = "null"

func isNull(data []byte) bool { return string(data) == null }

// value reads data over base.
func (r reader) value(t *Type, data, base []byte) ([]byte, error) {
	if isNull(data) && t.Nullable {
		return []byte(null), nil
	}
	if isNull(data) && !r.rules && t.isCollection() {
		// That is how Go writes an empty one.
		if data = []byte("{}"); t.Kind == List {
			data = []byte("[]")
		}
	}
	switch t.Kind {
	case Any:
		// Huge numbers and bad Unicode would otherwise reach the referee's parser, and might stop it.
		out := jsontext.Value(bytes.Clone(data))
		err := out.Canonicalize(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
		return out, err
	case List:
		out, _, err := r.list(t, data, math.MaxInt)
		return out, err
	case Map, Object:
		if jsontext.Value(data).Kind() != '{' {
			return nil, codec.Mismatch("an object", data)
		}
		if t.Kind == Map {
			return r.entries(t, data, base)
		}
		return r.object(t.Def, data, base)
	}
	return t.appendScalar(nil, data)
}

func (r reader) list(t *Type, data []byte, limit int) (out []byte, cut bool, err error) {
	if jsontext.Value(data).Kind() != '[' {
		return nil, false, codec.Mismatch("a list", data)
	}
	out, n := []byte{'['}, 0
	_ = codec.Items(data, func(item []byte) bool {
		if cut = n == limit; cut {
			return false
		}
		if item, err = r.value(t.Elem, item, nil); err != nil {
			err = codec.Within(indexStep(n), err)
			return false
		}
		out, n = append(separate(out), item...), n+1
		return true
	})
	if err == nil {
		err = codec.CheckLength(t.Len, n)
	}
	return append(out, ']'), cut, err
}

// member reads the value of a key, which may be a list of orders.
func (r reader) member(t *Type, key string, data, base []byte) (out []byte, err error) {
	if !r.merge {
		base = nil
	}
	cut := r.cut
	if r.cut = nil; cut == nil || t.Kind != List || isNull(data) {
		out, err = r.value(t, data, base)
		return out, codec.Within(key, err)
	}
	out, wasCut, err := r.list(t, data, game.MaxOrders)
	if wasCut && err == nil {
		cut(key)
	}
	return out, codec.Within(key, err)
}

func (r reader) entries(t *Type, data, base []byte) (out []byte, err error) {
	given, values := membersOf(data), membersOf(base)
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if isNull(given[key]) && !r.rules {
			continue
		}
		if err := t.checkKey(key); err != nil {
			return nil, err
		}
		if values[key], err = r.member(t.Elem, key, given[key], values[key]); err != nil {
			return nil, err
		}
	}
	out = []byte{'{'}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		out = appendMember(out, key, values[key])
	}
	return append(out, '}'), nil
}

func (r reader) object(def *Def, data, base []byte) (out []byte, err error) {
	given := make([][]byte, len(def.Fields))
	_ = codec.Members(data, func(key, value []byte) {
		switch i := def.index(key, 0); {
		case isNull(value) && !r.rules && (i < 0 || !def.Fields[i].Required || !def.Fields[i].Type.isCollection()):
		case i >= 0:
			given[i] = value
		case err == nil && (r.rules || def.Closed):
			err = codec.UnknownKey(string(key), def.keys())
		}
	})
	if err != nil {
		return nil, err
	}
	var old map[string][]byte
	if base != nil {
		old = membersOf(base)
	}
	out = []byte{'{'}
	for i := range def.Fields {
		f := &def.Fields[i]
		value := old[f.Key]
		if value == nil {
			value = f.Default
		}
		if given[i] != nil {
			t := f.Type
			t.Nullable = f.AllowsNull
			if value, err = r.member(&t, f.Key, given[i], value); err != nil {
				return nil, err
			}
		}
		switch {
		case value == nil && f.Required:
			return nil, &codec.Error{Path: f.Key, Problem: "is missing"}
		case value == nil, f.Hidden && r.hide:
		default:
			out = appendMember(out, f.Key, value)
		}
	}
	return append(out, '}'), nil
}

// membersOf is empty for what is not an object.
func membersOf(data []byte) map[string][]byte {
	members := map[string][]byte{}
	_ = codec.Members(data, func(key, value []byte) { members[string(key)] = value })
	return members
}

// separate adds a comma, unless out holds only its opening bracket.
func separate(out []byte) []byte {
	if len(out) > 1 {
		return append(out, ',')
	}
	return out
}

func appendMember(out []byte, key string, value []byte) []byte {
	out, _ = jsontext.AppendQuote(separate(out), key) // Keys have been unquoted, which mends bad Unicode.
	return append(append(out, ':'), value...)
}

func indexStep(n int) string { return "[" + strconv.Itoa(n) + "]" }

// index finds a key, or returns -1. It looks first at the place given, as keys mostly come in order.
func (def *Def) index(key []byte, likely int) int {
	if likely < len(def.Fields) && def.Fields[likely].Key == string(key) {
		return likely
	}
	for i := range def.Fields {
		if def.Fields[i].Key == string(key) {
			return i
		}
	}
	return -1
}

func (def *Def) keys() []string {
	keys := make([]string, len(def.Fields))
	for i, f := range def.Fields {
		keys[i] = f.Key
	}
	return keys
}

func (t *Type) checkKey(key string) error {
	if t.IntegerKeys {
		if n, err := strconv.ParseInt(key, 10, 64); err != nil || strconv.FormatInt(n, 10) != key {
			return codec.Within(key, &codec.Error{Problem: "is not a valid key: it must be a whole number"})
		}
	}
	if t.KeyChoices != nil && !slices.Contains(t.KeyChoices, key) {
		return codec.UnknownKey(key, t.KeyChoices)
	}
	return nil
}

// int32Range bounds an integer that has no bounds of its own, since typed starters give it 32 bits.
var int32Range = &codec.Bounds{Min: math.MinInt32, Max: math.MaxInt32}

// appendScalar checks a value that is no list or object, and adds its canonical form to out.
func (t *Type) appendScalar(out, data []byte) ([]byte, error) {
	switch kind := jsontext.Value(data).Kind(); t.Kind {
	case Bool:
		if kind != 't' && kind != 'f' {
			return nil, codec.Mismatch("true or false", data)
		}
		return append(out, data...), nil
	case Int:
		bounds := t.Range
		if bounds == nil && t.Number == reflect.Int {
			bounds = int32Range
		}
		n, err := codec.Integer(data, bounds)
		return strconv.AppendInt(out, n, 10), err
	case Float:
		x, err := codec.Float(data, t.Range)
		// Adding 0 turns -0 into 0.
		return jsontext.AppendFloat(out, x+0, 64), err
	default:
		if kind != '"' {
			return nil, codec.Mismatch("a string", data)
		}
	}
	// The only error left is bad Unicode, which has then been replaced.
	text, _ := jsontext.AppendUnquote(nil, data)
	var choices []string
	if t.Kind == Enum {
		choices = t.Def.Choices
	}
	if err := codec.CheckText(string(text), choices, t.Len); err != nil {
		return nil, err
	}
	return jsontext.AppendQuote(out, text)
}
