package starters

import (
	"regexp"
	"strings"

	"github.com/bout-arena/bout/internal/engine/schema"
)

// csharpRecordMembers are the names that every record has taken. A keyword cannot clash, as none starts with a capital.
var csharpRecordMembers = strings.Fields(`Clone Deconstruct EqualityContract Equals Finalize GetHashCode GetType
	MemberwiseClone PrintMembers ReferenceEquals ToString`)

// csharpReservedTypes are the names in System and the kit that a game's types would hide.
var csharpReservedTypes = strings.Fields(`ArgumentException Console Environment JsonNode Bout IPlayer`)

const csharpHead = `using System.Runtime.Serialization;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using Bout;

#pragma warning disable CA1050 // In a namespace, Action would clash with System.Action wherever both are imported.
`

var xmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func csharpTypes(s *source, m *schema.Model) {
	s.linef("// %s\n", s.about)
	for _, a := range aliases(m) {
		s.linef("global using %s = %s;", a.name, csharpAliasTarget(a.target))
	}
	s.linef("%s\npublic static class Game\n{\n    public const string Name = %s;\n}", csharpHead, asciiQuote(s.game))
	for _, def := range m.Defs {
		if def.Choices != nil {
			csharpEnum(s, def)
		} else {
			csharpRecord(s, def)
		}
	}
}

// csharpAliasTarget is csharpType for an alias, which cannot be nullable and sees no using directive.
func csharpAliasTarget(t schema.Type) string {
	name := strings.TrimSuffix(csharpType(t), "?")
	name = regexp.MustCompile(`\b(List|Dictionary)<`).ReplaceAllString(name, "System.Collections.Generic.$0")
	return regexp.MustCompile(`\bJsonNode\b`).ReplaceAllString(name, "System.Text.Json.Nodes.$0")
}

func csharpEnum(s *source, def *schema.Def) {
	s.linef("\n[JsonConverter(typeof(ChoiceConverter<%[1]s>))]\npublic enum %[1]s\n{\n    %[2]s,", def.Name, unset)
	for i, member := range enumMembers(def, nil) {
		s.linef("    [EnumMember(Value = %s)] %s,", asciiQuote(def.Choices[i]), member)
	}
	s.linef("}")
}

func csharpRecord(s *source, def *schema.Def) {
	// A member cannot have its own type's name.
	names := append(newScope(csharpRecordMembers), def.Name)
	s.linef("\npublic sealed record %s\n{", def.Name)
	for i, f := range def.Fields {
		if i > 0 {
			s.linef("")
		}
		t, omit := heldType(f), ""
		// A null is never sent, and where there can be one, a zero has to be.
		if omitsZero(f) && !t.Nullable && t.Kind != schema.Any {
			omit = ", OmitEmpty"
		}
		s.docf("    /// <summary>%s</summary>", xmlEscaper.Replace(f.Doc))
		s.linef("    [JsonPropertyName(%s)%s]", asciiQuote(f.Key), omit)
		s.linef("    public %s %s { get; set; }%s", csharpType(t), names.claim(pascalCase(f.Key)), csharpInitialiser(t))
	}
	s.linef("}")
}

func csharpInitialiser(t schema.Type) string {
	if t.Nullable {
		return ""
	}
	return map[schema.Kind]string{schema.String: ` = "";`, schema.List: " = [];", schema.Map: " = [];", schema.Object: " = new();"}[t.Kind]
}

func csharpType(t schema.Type) string {
	var name string
	switch t.Kind {
	case schema.Any:
		return "JsonNode?"
	case schema.Bool:
		name = "bool"
	case schema.Int:
		name = [...]string{"int", "long", "ulong"}[widthOf(t)]
	case schema.Float:
		name = "double"
	case schema.String:
		name = "string"
	case schema.List:
		name = "List<" + csharpType(*t.Elem) + ">"
	case schema.Map:
		name = "Dictionary<string, " + csharpType(*t.Elem) + ">"
	case schema.Enum, schema.Object:
		name = t.Def.Name
	}
	if t.Nullable {
		return name + "?"
	}
	return name
}
