package starters

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/engine/schema"
)

var pythonKeywords = strings.Fields(`False None True and as assert async await break class continue def del elif else except
	finally for from global if import in is lambda nonlocal not or pass raise return try while with yield
	bool dict float int list str`)

func pythonTypes(file *source, m *schema.Model) {
	s := new(source)
	for _, def := range m.Defs {
		if def.Choices != nil {
			s.linef("\n\n%s = Literal[%s]", def.Name, quoteAll(def.Choices, ", "))
		} else {
			pythonDict(s, def)
		}
	}
	for _, a := range aliases(m) {
		a.target.Nullable = false
		s.linef("\n\n%s = %s", a.name, pythonType(a.target))
	}
	body := s.String()
	// Only what is used is imported, so the descriptions, which could hold any word, are left out.
	code := regexp.MustCompile(`(?m)^ *(#|""").*`).ReplaceAllString(body, "")
	uses := func(name string) bool { return regexp.MustCompile(`\b` + name + `\b`).MatchString(code) }
	imports := slices.DeleteFunc([]string{"Any", "Literal", "TypedDict"}, func(name string) bool { return !uses(name) })
	if uses("NotRequired") {
		imports = append([]string{"TYPE_CHECKING"}, imports...)
	}
	file.linef("\"\"\"%s\"\"\"\n\nfrom __future__ import annotations", file.about)
	if len(imports) > 0 {
		file.linef("\nfrom typing import %s", strings.Join(imports, ", "))
	}
	if uses("NotRequired") {
		file.linef("\nif TYPE_CHECKING:  # Editors and type checkers bring their own copy.\n    from typing_extensions import NotRequired")
	}
	file.linef("\nGAME_NAME = %s", quote(file.game))
	file.WriteString(body)
}

func pythonDict(s *source, def *schema.Def) {
	annotation := func(f schema.Field) string {
		if mayLack(def, f) {
			return "NotRequired[" + pythonType(f.Type) + "]"
		}
		return pythonType(f.Type)
	}
	if slices.ContainsFunc(def.Fields, func(f schema.Field) bool { return !isIdentifier(f.Key) || slices.Contains(pythonKeywords, f.Key) }) {
		s.linef("\n\n%s = TypedDict(\n    %q,\n    {", def.Name, def.Name)
		for _, f := range def.Fields {
			s.docf("        # %s", f.Doc)
			s.linef("        %s: %q,", quote(f.Key), annotation(f))
		}
		s.linef("    },\n)")
		return
	}
	s.linef("\n\nclass %s(TypedDict):", def.Name)
	for _, f := range def.Fields {
		s.linef("    %s: %s", f.Key, annotation(f))
		s.docf(`    """%s"""`, f.Doc)
	}
	if len(def.Fields) == 0 {
		s.linef("    pass")
	}
}

func pythonType(t schema.Type) string {
	var name string
	switch t.Kind {
	case schema.Any:
		return "Any"
	case schema.Bool:
		name = "bool"
	case schema.Int:
		name = "int"
	case schema.Float:
		name = "float"
	case schema.String:
		name = "str"
	case schema.List:
		name = "list[" + pythonType(*t.Elem) + "]"
	case schema.Map:
		name = "dict[str, " + pythonType(*t.Elem) + "]"
	case schema.Enum, schema.Object:
		name = t.Def.Name
	}
	if t.Nullable {
		return name + " | None"
	}
	return name
}
