package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// Importer makes a Model from a game's three JSON Schemas.
type Importer struct {
	model Model
	names names
	// wanted has the name that each complete Def asked for.
	wanted map[*Def]string
}

// NewImporter starts the model of a game.
func NewImporter(game string) *Importer {
	return &Importer{model: Model{Game: game}, names: newNames(game), wanted: map[*Def]string{}}
}

// Model returns the model, once all three schemas have been read.
func (im *Importer) Model() *Model {
	m := &im.model
	m.markUses()
	return m
}

// Read takes the schema of RulesName, ViewName or ActionName. Its error is one of codec's, with the
// path of the keyword at fault.
func (im *Importer) Read(root string, data []byte) error {
	var whole json.RawMessage
	if err := codec.Decode(data, &whole, codec.Options{Strict: true}); err != nil {
		return err
	}
	f := &schemaFile{Importer: im, root: root, whole: whole, top: "#", types: map[string]*Type{}, open: map[*Def]bool{}}
	if n, err := parseNode(whole); err == nil {
		f.top = cmp.Or(n.Ref, f.top)
	}
	t, err := f.reference("#")
	if err != nil {
		return err
	}
	if t.Kind != Object && (t.Kind != Map || root == RulesName) {
		return problem("type", `must be "object", with the keys under "properties"`)
	}
	t.Nullable, t.Recursive = false, false
	switch root {
	case RulesName:
		im.model.Rules = t
		completeRules(t.Def)
	case ViewName:
		im.model.View = t
	default:
		im.model.Action = t
	}
	return nil
}

// completeRules makes every rule present. One that has no default is left for a preset to give.
func completeRules(rules *Def) {
	for i := range rules.Fields {
		f := &rules.Fields[i]
		f.Required, f.Omitted = false, f.Hidden
		if f.Default == nil && f.Type.Kind == Object {
			if filled, err := f.Type.MergeRules(nil, []byte("{}")); err == nil {
				f.Default = filled
			}
		}
	}
}

// schemaFile is one file that is being read.
type schemaFile struct {
	*Importer
	root  string
	whole []byte
	// top is the reference to the file's own type, which some generators put among the definitions.
	top string
	// types has what each reference leads to. It is nil while that is being read, unless it is an object.
	types map[string]*Type
	// open holds the objects that are being read.
	open map[*Def]bool
}

// place is where a schema stands.
type place struct {
	// name is for the type, if it needs one. A title replaces it unless ref is set.
	name string
	// ref is the reference that leads straight here, if one does.
	ref string
}

// placedError has its whole path, which that of a reference to it must not lengthen.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

func within(step string, err error) error {
	if _, placed := errors.AsType[placedError](err); placed {
		return err
	}
	return codec.Within(step, err)
}

func (f *schemaFile) reference(ref string) (Type, error) {
	if t, met := f.types[ref]; met {
		if t == nil {
			return Type{}, problem("$ref", "leads back to itself; only an object with properties can hold itself")
		}
		again := *t
		again.Recursive = f.open[t.Def]
		return again, nil
	}
	data, path := lookUp(f.whole, ref)
	if data == nil {
		return Type{}, problem("$ref", `cannot be %.60q; define the type under "$defs" in this file, and write "#/$defs/NAME"`, ref)
	}
	f.types[ref] = nil
	t, err := f.part(data, place{f.nameAt(path), ref})
	if err != nil {
		for _, step := range slices.Backward(path) {
			err = within(step, err)
		}
		err = placedError{err}
	}
	f.types[ref] = &t
	return t, err
}

// nameAt names the type at a path as reading down to it does, so that a reference gives the same type.
func (f *schemaFile) nameAt(path []string) string {
	_, top := lookUp(f.whole, f.top)
	name := f.root
	for i := 1; i < len(path); i++ {
		switch path[i-1] {
		case "$defs", "definitions":
			if name = path[i]; slices.Equal(path[:i+1], top) {
				name = f.root
			}
			i++
		case "properties":
			name += goName(path[i])
			i++
		}
	}
	return name
}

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

func (f *schemaFile) object(n *node, at place) (t Type, err error) {
	def := &Def{Closed: string(n.Additional) == "false"}
	if n.Keys != nil || n.Additional != nil && !def.Closed && !allowsAnything(n.Additional) {
		return t, problem("additionalProperties", `cannot make a map of an object that has "properties"; give the map a key of its own`)
	}
	if t = (Type{Kind: Object, Def: def}); at.ref != "" {
		f.types[at.ref] = new(t)
	}
	f.open[def] = true
	defer delete(f.open, def)
	if n.Properties != nil {
		notObject := codec.Members(n.Properties, func(key, data []byte) {
			if err == nil {
				field := Field{Key: string(key), Required: slices.Contains(n.Required, string(key))}
				err = within("properties", within(field.Key, f.field(&field, data, at)))
				def.Fields = append(def.Fields, field)
			}
		})
		if err = cmp.Or(err, within("properties", notObject)); err != nil {
			return t, err
		}
	}
	for _, key := range n.Required {
		if def.index([]byte(key), 0) < 0 {
			return t, problem("required", `names %.40q, which is not under "properties"`, key)
		}
	}
	t.Def = f.complete(def, at)
	return t, nil
}

func (f *schemaFile) field(field *Field, data []byte, owner place) (err error) {
	field.GoName = goName(field.Key)
	t, n, err := f.typeOf(data, place{name: owner.name + field.GoName})
	switch {
	case err != nil:
		return err
	case field.Key == "" || strings.ContainsFunc(field.Key, func(r rune) bool { return strings.ContainsRune("\"'`\\,", r) || !unicode.IsPrint(r) }):
		return problem("", "cannot be a key in every language's starter; name it without quotes, commas or backslashes")
	case n.Private && f.root != ActionName:
		return problem("x-private", `is only for an action; keep a secret out of the view, or mark a rule "x-secret"`)
	case n.Secret && f.root != RulesName:
		return problem("x-secret", `is only for the rules; keep a secret out of the view, or mark an action's key "x-private"`)
	case n.Private && field.Required:
		return problem("x-private", `cannot be on a required key, which a redacted replay would lack; take the key out of "required"`)
	}
	field.Doc, field.Hidden, field.AllowsNull = n.Description, n.Private || n.Secret, t.Nullable
	isAction := f.root == ActionName
	if given, has := n.keywords["default"]; has && (t.Nullable && !isAction || !isNull(given)) {
		// Each such object would be filled in with another.
		if slices.ContainsFunc(uses(&t, nil), func(def *Def) bool { return f.open[def] }) && !slices.Contains([]string{null, "[]"}, string(given)) {
			return problem("default", "can only be null or [] within a type that holds itself")
		}
		if field.Default, err = (reader{rules: !isAction, merge: !isAction}).value(&t, given, nil); err != nil {
			return codec.Within("default", err)
		}
	}
	switch f.root {
	case RulesName:
		field.Omitted = !field.Required && field.Default == nil || field.Hidden
		field.Required = field.Required && !field.Hidden
	case ViewName:
		field.Omitted = !field.Required
	default:
		// To a bot null and absent are alike, but the referee is owed every required key.
		if field.Required && t.Nullable {
			if field.Required = false; field.Default == nil {
				field.Default = []byte(null)
			}
		}
		// An empty list or map that a typed bot left out would turn into the default.
		fullByDefault := t.isCollection() && !slices.Contains([]string{"", null, "[]", "{}"}, string(field.Default))
		field.Omitted = !field.Required && !fullByDefault
	}
	// A typed bot leaves out a zero, and reads an absent key as one. Where the two differ, it needs null.
	isScalar := t.Kind == Bool || t.Kind == Int || t.Kind == Float || t.Kind == String
	zeroByDefault := slices.Contains([]string{"false", "0", `""`}, string(field.Default))
	isTopRule := f.root == RulesName && owner.ref == f.top
	t.Nullable = t.Nullable || field.Omitted && isScalar && !zeroByDefault && !field.Hidden && !isTopRule
	field.Type = t
	return nil
}

// complete names a definition, or returns an equal one that has the same name in another file.
func (f *schemaFile) complete(def *Def, at place) *Def {
	wanted := cmp.Or(exported(at.name), "Value")
	if at.ref == f.top {
		def.Name = f.root
	} else {
		for _, other := range f.model.Defs {
			if def.Name = other.Name; f.wanted[other] == wanted && reflect.DeepEqual(def, other) {
				return other
			}
		}
		def.Name, f.wanted[def] = f.names.claim(wanted), wanted
	}
	f.model.Defs = append(f.model.Defs, def)
	return def
}

// goName makes an exported identifier of a key: "move_to" and "moveTo" give MoveTo.
func goName(key string) string {
	var name strings.Builder
	for _, word := range strings.FieldsFunc(key, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if name.Len() == 0 || unicode.IsDigit(rune(name.String()[0])) {
		return "Value" + name.String()
	}
	return name.String()
}

func (m *Model) markUses() {
	for _, d := range uses(&m.View, uses(&m.Rules, nil)) {
		d.Shown = true
	}
	for _, d := range uses(&m.Action, nil) {
		d.Sent = true
	}
}
