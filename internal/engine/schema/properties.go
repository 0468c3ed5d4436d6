package schema

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/bout-arena/bout/internal/engine/codec"
)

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
