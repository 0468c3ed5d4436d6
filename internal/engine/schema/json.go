package schema

import "github.com/bout-arena/bout/internal/engine"

const dialect = "https://json-schema.org/draft/2020-12/schema"

// Schemas holds three JSON Schemas, each of which stands alone.
type Schemas struct {
	// Rules fits a file for --rules, which may set only some, and so also what a bot is sent.
	Rules *Schema `json:"rules"`
	// View fits what a bot is shown. It allows other keys, which a later version may add.
	View *Schema `json:"view"`
	// Action fits a well-formed answer, which may still be illegal where it is played.
	Action *Schema `json:"action"`
}

// Schema is the part of JSON Schema that a Model needs.
type Schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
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
	Required    []string           `json:"required,omitempty"`
	Additional  any                `json:"additionalProperties,omitempty"`
	Defs        map[string]*Schema `json:"$defs,omitempty"`
}

// JSON returns a game's schemas.
func JSON(g *engine.Game) (*Schemas, error) {
	m, err := Of(g)
	if err != nil {
		return nil, err
	}
	m.Action.Nullable = true
	return &Schemas{
		Rules:  writer{input: true, closed: true}.document(g.Name+" rules", m.Rules),
		View:   writer{}.document(g.Name+" view", m.View),
		Action: writer{input: true}.document(g.Name+" action", m.Action),
	}, nil
}

type writer struct {
	// input is true of what the platform reads, where a key may be absent or null unless it is required.
	input bool
	// closed makes every object refuse other keys.
	closed bool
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

func (w writer) definition(def *Def) *Schema {
	if def.Choices != nil {
		return &Schema{Type: "string", Enum: def.Choices}
	}
	s := &Schema{Type: "object", Properties: map[string]*Schema{}}
	if w.closed || w.input && def.Closed {
		s.Additional = false
	}
	for _, f := range def.Fields {
		required := !f.Omitted
		if w.input {
			required, f.Type.Nullable = f.Required, !f.Required
		}
		if required {
			s.Required = append(s.Required, f.Key)
		}
		s.Properties[f.Key] = w.schema(f.Type)
		s.Properties[f.Key].Description = f.Doc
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
		s.Minimum, s.Maximum = &t.Range.Min, &t.Range.Max
	case t.Kind == Int && t.Unsigned():
		s.Minimum = new(0.0)
	case t.Len != nil && t.Kind == String:
		s.MinLength, s.MaxLength = &t.Len.Min, &t.Len.Max
	case t.Len != nil && t.Kind == List:
		s.MinItems, s.MaxItems = &t.Len.Min, &t.Len.Max
	}
}

func orNull(s *Schema) *Schema {
	if s.Ref != "" {
		return &Schema{AnyOf: []*Schema{s, {Type: "null"}}}
	}
	s.Type = []any{s.Type, "null"}
	return s
}
