package schema

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// node is one schema within a file, as it was written.
type node struct {
	Title       string            `json:"title"`
	Description string            `json:"description"`
	Type        json.RawMessage   `json:"type"`
	Ref         string            `json:"$ref"`
	AnyOf       []json.RawMessage `json:"anyOf"`
	OneOf       []json.RawMessage `json:"oneOf"`
	AllOf       []json.RawMessage `json:"allOf"`
	Enum        []json.RawMessage `json:"enum"`
	Const       json.RawMessage   `json:"const"`

	Minimum          *float64 `json:"minimum"`
	Maximum          *float64 `json:"maximum"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum"`
	ExclusiveMaximum *float64 `json:"exclusiveMaximum"`
	MinLength        *uint32  `json:"minLength"`
	MaxLength        *uint32  `json:"maxLength"`
	MinItems         *uint32  `json:"minItems"`
	MaxItems         *uint32  `json:"maxItems"`

	Items      json.RawMessage `json:"items"`
	Properties json.RawMessage `json:"properties"`
	Required   []string        `json:"required"`
	Additional json.RawMessage `json:"additionalProperties"`
	Keys       json.RawMessage `json:"propertyNames"`

	Private bool `json:"x-private"`
	Secret  bool `json:"x-secret"`

	// keywords has every one that was given, and so a default of null too.
	keywords map[string][]byte
}

var (
	anywhere = strings.Fields("$schema $id $comment $defs definitions examples deprecated readOnly writeOnly title description default type $ref anyOf oneOf allOf x-private x-secret")
	// keywordsOf lists the keywords that apply only to some types.
	keywordsOf = map[string][]string{
		"boolean": {},
		"integer": strings.Fields("minimum maximum exclusiveMinimum exclusiveMaximum"),
		"number":  strings.Fields("minimum maximum"),
		"string":  strings.Fields("enum const minLength maxLength"),
		"array":   strings.Fields("items prefixItems minItems maxItems"),
		"object":  strings.Fields("properties required additionalProperties propertyNames"),
	}
	typeNames = strings.Fields("boolean integer number string array object")
)

const (
	inTheReferee = "leave it out, and have the referee reject what breaks it"
	oneObject    = "write one object with an enum that says its kind, and optional keys for each kind"
)

// advice says what to write in place of a keyword that has no form in a Model.
var advice = map[string]string{
	"patternProperties": `write a map, with "additionalProperties"`,
	"nullable":          `write a list of types, as in ["integer","null"]`,
	"if":                oneObject,
	"discriminator":     oneObject,
	"exclusiveMinimum":  `write "minimum"`,
	"exclusiveMaximum":  `write "maximum"`,
	"enum":              `only strings can be listed, so write names, or "minimum" and "maximum"`,
	"const":             `only a string can be one, so write "minimum" and "maximum"`,
	"format":            `leave it out; "minimum" and "maximum" decide an integer's size`,
	"pattern":           inTheReferee, "uniqueItems": inTheReferee, "multipleOf": inTheReferee, "not": inTheReferee,
	"contains": inTheReferee, "minProperties": inTheReferee, "maxProperties": inTheReferee, "dependentRequired": inTheReferee,
}

func problem(path, format string, args ...any) error {
	return &codec.Error{Path: path, Problem: fmt.Sprintf(format, args...)}
}

func parseNode(data []byte) (*node, error) {
	n := &node{keywords: membersOf(data)}
	if string(data) == "true" {
		return n, nil
	}
	if isNull(data) {
		return nil, codec.Mismatch("an object", data)
	}
	if required := string(n.keywords["required"]); required == "true" || required == "false" {
		return nil, problem("required", `belongs on the object, as a list of its keys: "required": ["KEY"]`)
	}
	return n, codec.Decode(data, n, codec.Options{})
}

func allowsAnything(data []byte) bool {
	return string(data) == "true" || data[0] == '{' && len(membersOf(data)) == 0
}

// indirections lists the node's keywords that leave its type to other schemas.
func (n *node) indirections() (found []string) {
	for _, keyword := range []string{"$ref", "anyOf", "oneOf", "allOf"} {
		if n.keywords[keyword] != nil {
			found = append(found, keyword)
		}
	}
	return found
}

// checkKeywords refuses those that mean nothing for a type, which is "" if the node states none.
func (n *node) checkKeywords(typeName string, keywords []string) error {
	indirections := n.indirections()
	if len(indirections) > 1 {
		return problem(indirections[1], "cannot stand beside %q; keep one of them", indirections[0])
	}
	for _, keyword := range keywords {
		if slices.Contains(anywhere, keyword) || slices.Contains(keywordsOf[typeName], keyword) {
			continue
		}
		owner := slices.IndexFunc(typeNames, func(name string) bool { return slices.Contains(keywordsOf[name], keyword) })
		switch {
		case strings.HasPrefix(keyword, "x-"):
			// A slip here would publish what was meant to be hidden.
			if meant := suggest.Nearest(keyword, []string{"x-private", "x-secret"}); meant != "" {
				return problem(keyword, "is not a known keyword; did you mean %q?", meant)
			}
		case owner >= 0 && indirections != nil:
			return problem(keyword, "cannot stand beside a reference or a choice; move it into the schema that has the type")
		case owner >= 0 && typeName == "":
			return problem(keyword, `needs a type beside it; add one, such as "type": %q`, typeNames[owner])
		case keyword == "private", keyword == "secret":
			return problem(keyword, "is not a known keyword; write %q", "x-"+keyword)
		case advice[keyword] != "":
			return problem(keyword, "is not supported here; %s", advice[keyword])
		case owner >= 0:
			return problem(keyword, "does not apply to the type %s; leave it out, or use one of: %s", typeName, strings.Join(append(slices.Clone(keywordsOf[typeName]), "default"), ", "))
		default:
			known := slices.Concat(anywhere, keywordsOf[typeName])
			return problem(keyword, "is not a supported keyword%s", suggest.Hint(keyword, known))
		}
	}
	return nil
}

// typeName returns the node's one type besides null, or "" if it allows any value.
func (n *node) typeName() (name string, nullable bool, err error) {
	var names []string
	switch {
	case n.Type == nil && (n.Enum != nil || n.Const != nil):
		return "string", slices.ContainsFunc(n.Enum, func(choice json.RawMessage) bool { return isNull(choice) }), nil
	case n.Type == nil:
		return "", false, nil
	case codec.Decode(n.Type, &name, codec.Options{}) == nil:
		names = []string{name}
	case codec.Decode(n.Type, &names, codec.Options{}) != nil:
		return "", false, problem("type", `must be a name such as "integer", or a list such as ["integer","null"]`)
	}
	nullable = slices.Contains(names, null)
	if names = slices.DeleteFunc(names, func(name string) bool { return name == null }); len(names) != 1 {
		return "", false, problem("type", `must name one type, perhaps with "null"; for any value, leave it out`)
	}
	if !slices.Contains(typeNames, names[0]) {
		return "", false, problem("type", "cannot be %.40q%s", names[0], suggest.Hint(names[0], typeNames))
	}
	return names[0], nullable, nil
}

// choices returns the strings that the node allows, or nil if it allows any.
func (n *node) choices() (choices []string, err error) {
	keyword, listed := "enum", n.Enum
	if n.Const != nil {
		keyword, listed = "const", []json.RawMessage{n.Const}
	}
	for _, raw := range listed {
		var choice string
		switch {
		case isNull(raw):
		case codec.Decode(raw, &choice, codec.Options{}) != nil:
			return nil, problem(keyword, "is not supported here; %s", advice[keyword])
		case choice == "":
			return nil, problem(keyword, `cannot hold "", which typed bots take for no choice; give it a name, such as "none"`)
		case !slices.Contains(choices, choice):
			choices = append(choices, choice)
		}
	}
	if listed != nil && choices == nil {
		return nil, problem(keyword, "must list at least one string")
	}
	return choices, nil
}
