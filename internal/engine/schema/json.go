package schema

import (
	"encoding/json"
	"math"
)

const integerPattern = `^-?(0|[1-9][0-9]*)$`

const dialect = "https://json-schema.org/draft/2020-12/schema"

// Schemas holds a game's JSON Schemas, each of which stands alone.
type Schemas struct {
	// Rules fits a file for --rules, which may set only some, and so also what a bot is sent.
	Rules *Schema `json:"rules"`
	// View fits what a bot is shown. It allows other keys, which a later version may add.
	View *Schema `json:"view"`
	// Action fits a well-formed answer, which may still be illegal where it is played.
	Action *Schema `json:"action"`
	// Events fits any one event of a replay. It is nil if the game declares none.
	Events *Schema `json:"events,omitempty"`
}

// Schema is the part of JSON Schema that a Model needs.
type Schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
	OneOf       []*Schema          `json:"oneOf,omitempty"`
	Const       string             `json:"const,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Type        any                `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	MinLength   *float64           `json:"minLength,omitempty"`
	MaxLength   *float64           `json:"maxLength,omitempty"`
	MinItems    *float64           `json:"minItems,omitempty"`
	MaxItems    *float64           `json:"maxItems,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Keys        *Schema            `json:"propertyNames,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Additional  any                `json:"additionalProperties,omitempty"`
	Defs        map[string]*Schema `json:"$defs,omitempty"`
}

// JSON returns the model as JSON Schemas.
func (m *Model) JSON() *Schemas {
	action := m.Action
	action.Nullable = true
	return &Schemas{
		Rules:  writer{input: true, strict: true}.document(m.Game+" rules", m.Rules),
		View:   writer{}.document(m.Game+" view", m.View),
		Action: writer{input: true}.document(m.Game+" action", action),
		Events: writer{}.events(m.Game+" event", m.Events),
	}
}

type writer struct {
	// input is true of what the platform reads, where a key may be absent or null unless it is required.
	input bool
	// strict makes every object refuse other keys, and allows null only where the platform writes it.
	strict bool
	root   *Def
}

func (w writer) document(title string, t Type) *Schema {
	var s *Schema
	if t.Kind == Object {
		w.root = t.Def
		if s = w.definition(t.Def); t.Nullable {
			s = orNull(s)
		}
	} else {
		s = w.schema(t)
	}
	s.Dialect, s.Title, s.Defs = dialect, title, map[string]*Schema{}
	for _, def := range uses(&t, nil) {
		if def != w.root {
			s.Defs[def.Name] = w.definition(def)
		}
	}
	return s
}

func (w writer) events(title string, events []Event) *Schema {
	if len(events) == 0 {
		return nil
	}
	s := &Schema{Dialect: dialect, Title: title, Defs: map[string]*Schema{}}
	for _, e := range events {
		one := &Schema{Title: e.Type, Description: e.Doc, Type: "object", Required: []string{"type", "seat"}, Properties: map[string]*Schema{
			"type":     {Const: e.Type},
			"seat":     {Type: "integer", Description: "The seat that it concerns, or -1."},
			"headline": {Type: "string", Description: "Text that marks it on the viewer's timeline."},
		}}
		if e.Data != nil {
			one.Properties["data"], one.Required = w.schema(*e.Data), append(one.Required, "data")
			for _, def := range uses(e.Data, nil) {
				s.Defs[def.Name] = w.definition(def)
			}
		}
		s.OneOf = append(s.OneOf, one)
	}
	return s
}

func (w writer) definition(def *Def) *Schema {
	if def.Choices != nil {
		return &Schema{Type: "string", Enum: def.Choices}
	}
	s := &Schema{Type: "object", Properties: map[string]*Schema{}}
	if w.strict || w.input && def.Closed {
		s.Additional = false
	}
	for _, f := range def.Fields {
		required := !f.Omitted
		if w.input {
			required = f.Required
			f.Type.Nullable = f.AllowsNull || !f.Required && (!w.strict || f.Type.Nullable && !f.Omitted)
		}
		if required {
			s.Required = append(s.Required, f.Key)
		}
		s.Properties[f.Key] = w.schema(f.Type)
		s.Properties[f.Key].Description, s.Properties[f.Key].Default = f.Doc, f.Default
	}
	return s
}

func (w writer) schema(t Type) *Schema {
	s := new(Schema)
	switch t.Kind {
	case Any:
		return s
	case Bool:
		s.Type = "boolean"
	case Int:
		s.Type = "integer"
	case Float:
		s.Type = "number"
	case String:
		s.Type = "string"
	case List:
		s.Type, s.Items = "array", w.schema(*t.Elem)
	case Map:
		s.Type, s.Additional = "object", w.schema(*t.Elem)
		if t.IntegerKeys {
			s.Keys = &Schema{Pattern: integerPattern}
		}
	case Enum, Object:
		if s.Ref = "#/$defs/" + t.Def.Name; t.Def == w.root {
			s.Ref = "#"
		}
	}
	s.bound(t)
	if t.Nullable {
		return orNull(s)
	}
	return s
}

func (s *Schema) bound(t Type) {
	switch {
	case t.Range != nil && (t.Kind == Int || t.Kind == Float):
		s.Minimum, s.Maximum = finite(t.Range.Min), finite(t.Range.Max)
	case t.Kind == Int && t.Unsigned():
		s.Minimum = new(0.0)
	case t.Len != nil && t.Kind == String:
		s.MinLength, s.MaxLength = &t.Len.Min, finite(t.Len.Max)
	case t.Len != nil && t.Kind == List:
		s.MinItems, s.MaxItems = &t.Len.Min, finite(t.Len.Max)
	}
}

func finite(bound float64) *float64 {
	if math.IsInf(bound, 0) {
		return nil
	}
	return &bound
}

func orNull(s *Schema) *Schema {
	if s.Ref != "" {
		return &Schema{AnyOf: []*Schema{s, {Type: "null"}}}
	}
	s.Type = []any{s.Type, "null"}
	return s
}
