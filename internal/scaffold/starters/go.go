package starters

import (
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/engine/schema"
)

func goTypes(file *source, m *schema.Model) {
	s, names := new(source), newScope(reservedTypes)
	s.linef("\nconst gameName = %q", file.game)
	for _, def := range m.Defs {
		names = append(names, def.Name)
	}
	for _, def := range m.Defs {
		if def.Choices == nil {
			goStruct(s, def)
			continue
		}
		s.linef("\ntype %s string\n\nconst (", def.Name)
		for _, choice := range def.Choices {
			s.linef("%s %s = %q", names.claim(def.Name+pascalCase(choice)), def.Name, choice)
		}
		s.linef(")")
	}
	for _, a := range aliases(m) {
		s.linef("\ntype %s = %s", a.name, goType(a.target))
	}
	head := "// " + file.about + "\n\npackage main\n"
	if slices.ContainsFunc(strings.Split(s.String(), "\n"), func(line string) bool {
		return !strings.HasPrefix(line, "//") && strings.Contains(line, goRaw)
	}) {
		head += "\nimport \"encoding/json\"\n"
	}
	var formatted []byte
	formatted, file.err = format.Source([]byte(head + s.String()))
	file.Write(formatted)
}

func goStruct(s *source, def *schema.Def) {
	var names scope
	s.linef("\ntype %s struct {", def.Name)
	for _, f := range def.Fields {
		tag := f.Key
		if omitsZero(f) {
			tag += ",omitempty"
		} else if tag == "-" {
			tag += ","
		}
		s.docf("// %s", f.Doc)
		s.linef("%s %s `json:%q`", names.claim(f.GoName), goType(heldType(f)), tag)
	}
	s.linef("}")
}

const goRaw = "json.RawMessage"

func goType(t schema.Type) string {
	var name string
	switch t.Kind {
	case schema.Any:
		return goRaw
	case schema.Map:
		return "map[string]" + goType(*t.Elem)
	case schema.List:
		if !t.Fixed {
			return "[]" + goType(*t.Elem)
		}
		name = fmt.Sprintf("[%d]%s", int(t.Len.Max), goType(*t.Elem))
	case schema.Bool:
		name = "bool"
	case schema.Int, schema.Float:
		name = t.Number.String()
	case schema.String:
		name = "string"
	case schema.Enum, schema.Object:
		name = t.Def.Name
	}
	if t.Nullable {
		return "*" + name
	}
	return name
}
