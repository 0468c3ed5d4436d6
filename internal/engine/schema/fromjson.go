package schema

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/engine/codec"
)

func (f *schemaFile) typeOf(data []byte, at place) (t Type, n *node, err error) {
	if n, err = parseNode(data); err != nil {
		return t, nil, err
	}
	name, nullable, err := n.typeName()
	indirect := n.indirections() != nil
	if indirect {
		name = ""
	}
	if err = cmp.Or(err, n.checkKeywords(name, slices.Sorted(maps.Keys(n.keywords)))); err != nil {
		return t, nil, err
	}
	if at.ref == "" {
		at.name = cmp.Or(exported(n.Title), at.name)
	}
	switch {
	case n.Ref != "":
		t, err = f.reference(n.Ref)
	case indirect:
		t, err = f.alternatives(n, at)
	case name == "boolean":
		t.Kind = Bool
	case name == "integer":
		t, err = integer(n)
	case name == "number":
		t = Type{Kind: Float, Number: reflect.Float64}
		t.Range, err = bounds("minimum", n.Minimum, n.Maximum, math.Inf(-1))
	case name == "string":
		t, err = f.text(n, at)
	case name == "array":
		t, err = f.list(n, at)
	case name == "object" && (n.Properties != nil || string(n.Additional) == "false" || at.ref == f.top && f.root == RulesName):
		t, err = f.object(n, at)
	case name == "object":
		t, err = f.entries(n, at)
	}
	t.Nullable = t.Nullable || nullable
	return t, n, err
}

// alternatives reads a choice between one type and null.
func (f *schemaFile) alternatives(n *node, at place) (t Type, err error) {
	keyword, options := "anyOf", n.AnyOf
	if n.OneOf != nil {
		keyword, options = "oneOf", n.OneOf
	} else if n.AllOf != nil {
		keyword, options = "allOf", n.AllOf
	}
	others := slices.DeleteFunc(slices.Clone(options), func(option json.RawMessage) bool { return string(membersOf(option)["type"]) == `"null"` })
	if len(others) != 1 {
		return t, problem(keyword, `can only join one type with {"type":"null"}; list strings in one "enum", and for objects %s`, oneObject)
	}
	t, err = f.part(others[0], at)
	t.Nullable = t.Nullable || len(options) > 1
	return t, within(keyword, err)
}

// bounds returns nil if there are none.
func bounds[N float64 | uint32](keyword string, low, high *N, lowest float64) (*codec.Bounds, error) {
	if low == nil && high == nil {
		return nil, nil
	}
	b := &codec.Bounds{Min: lowest, Max: math.Inf(1)}
	if low != nil {
		b.Min = float64(*low)
	}
	if high != nil {
		b.Max = float64(*high)
	}
	if b.Min > b.Max {
		return nil, problem(keyword, "is above its maximum, so nothing fits")
	}
	return b, nil
}

// integer gives an open side the limit of 32 bits, or of what JSON holds exactly if the other side is beyond that.
func integer(n *node) (t Type, err error) {
	low, high := n.Minimum, n.Maximum
	if above := n.ExclusiveMinimum; above != nil && (low == nil || *low <= *above) {
		low = new(math.Floor(*above) + 1)
	}
	if below := n.ExclusiveMaximum; below != nil && (high == nil || *high >= *below) {
		high = new(math.Ceil(*below) - 1)
	}
	t = Type{Kind: Int, Number: reflect.Int}
	if t.Range, err = bounds("minimum", low, high, math.Inf(-1)); t.Range == nil {
		return t, err
	}
	limits := *int32Range
	if slices.ContainsFunc([]*float64{low, high}, func(bound *float64) bool { return bound != nil && (*bound < limits.Min || *bound > limits.Max) }) {
		t.Number, limits = reflect.Int64, codec.Bounds{Min: -(1<<53 - 1), Max: 1<<53 - 1}
	}
	if low == nil {
		t.Range.Min = limits.Min
	}
	if high == nil {
		t.Range.Max = limits.Max
	}
	return t, nil
}

func (f *schemaFile) text(n *node, at place) (t Type, err error) {
	choices, err := n.choices()
	if choices != nil {
		return Type{Kind: Enum, Def: f.complete(&Def{Choices: choices}, at)}, nil
	}
	if t.Kind = String; err == nil {
		t.Len, err = bounds("minLength", n.MinLength, n.MaxLength, 0)
	}
	return t, err
}

func (f *schemaFile) list(n *node, at place) (t Type, err error) {
	t = Type{Kind: List, Elem: new(Type)}
	if strings.HasPrefix(string(n.Items), "[") {
		return f.tuple(n, "items", at)
	}
	if n.keywords["prefixItems"] != nil {
		return f.tuple(n, "prefixItems", at)
	}
	if n.Items != nil {
		if *t.Elem, err = f.element(n.Items, at); err != nil {
			return t, within("items", err)
		}
	}
	t.Len, err = bounds("minItems", n.MinItems, n.MaxItems, 0)
	return t, err
}

// tuple reads a list with a schema for each item, such as a pair of coordinates.
func (f *schemaFile) tuple(n *node, keyword string, at place) (t Type, err error) {
	var items []json.RawMessage
	if err := codec.Decode(n.keywords[keyword], &items, codec.Options{}); err != nil {
		return t, within(keyword, err)
	}
	alike := len(items) > 0 && (keyword == "items" || n.Items == nil || string(n.Items) == "false")
	for _, data := range items {
		item, err := f.element(data, at)
		if err != nil {
			return t, within(keyword, err)
		}
		t.Elem = cmp.Or(t.Elem, &item)
		alike = alike && reflect.DeepEqual(*t.Elem, item)
	}
	if !alike {
		return t, problem(keyword, `must give a fixed number of items one schema; write an object with a key for each, or one schema under "items"`)
	}
	count := new(uint32(len(items)))
	t.Kind = List
	t.Len, err = bounds("minItems", cmp.Or(n.MinItems, count), cmp.Or(n.MaxItems, count), 0)
	return t, err
}

// element reads what a list or a map holds.
func (f *schemaFile) element(data []byte, at place) (Type, error) {
	return f.part(data, place{name: at.name})
}

// part reads a schema that is not a key's own.
func (f *schemaFile) part(data []byte, at place) (Type, error) {
	t, n, err := f.typeOf(data, at)
	if err == nil && (n.Private || n.Secret) {
		err = problem("", `cannot be hidden alone; put "x-private" or "x-secret" on the key that holds it`)
	}
	return t, err
}

func (f *schemaFile) entries(n *node, at place) (t Type, err error) {
	t = Type{Kind: Map, Elem: new(Type)}
	if n.Required != nil {
		return t, problem("required", `needs "properties" beside it, which gives each key its type`)
	}
	if n.Additional != nil {
		if *t.Elem, err = f.element(n.Additional, at); err != nil {
			return t, within("additionalProperties", err)
		}
	}
	if n.Keys == nil {
		return t, nil
	}
	var names Schema
	if codec.Decode(n.Keys, &names, codec.Options{}) == nil && names.Pattern == integerPattern {
		t.IntegerKeys = true
		return t, nil
	}
	keys, err := f.element(n.Keys, at)
	switch {
	case err != nil:
	case keys.Kind == Enum:
		t.KeyChoices = keys.Def.Choices
	case keys.Kind != Any && keys.Kind != String || keys.Len != nil:
		err = problem("", `can only list the keys in an "enum"; %s`, inTheReferee)
	}
	return t, within("propertyNames", err)
}
