package starters

import "github.com/bout-arena/bout/internal/engine/schema"

// typescriptTypes uses no enums or namespaces, so that Node can run the file by erasing its types.
func typescriptTypes(s *source, m *schema.Model) {
	s.linef("// %s\n\nexport const gameName: string = %s;", s.about, quote(s.game))
	for _, def := range m.Defs {
		switch {
		case def.Choices != nil:
			s.linef("\nexport type %s = %s;", def.Name, quoteAll(def.Choices, " | "))
		case len(def.Fields) == 0:
			s.linef("\nexport type %s = Record<string, never>;", def.Name)
		default:
			typescriptInterface(s, def)
		}
	}
	for _, a := range aliases(m) {
		s.linef("\nexport type %s = %s;", a.name, typescriptType(a.target, "unknown"))
	}
	s.linef("\n/** %s */\nexport const wideKeys: string[] = [%s];", wideKeysDoc, quoteAll(wideKeys(m), ", "))
}

func typescriptInterface(s *source, def *schema.Def) {
	s.linef("\nexport interface %s {", def.Name)
	for _, f := range def.Fields {
		key := f.Key
		if !isIdentifier(key) {
			key = quote(key)
		}
		if mayLack(def, f) {
			key += "?"
		}
		s.docf("  /** %s */", f.Doc)
		s.linef("  %s: %s;", key, typescriptType(f.Type, "unknown"))
	}
	s.linef("}")
}

// typescriptType is also the syntax of JSDoc's types. anyValue is the type of any JSON value.
func typescriptType(t schema.Type, anyValue string) string {
	var name string
	switch t.Kind {
	case schema.Any:
		return anyValue
	case schema.Bool:
		name = "boolean"
	case schema.Int, schema.Float:
		if name = "number"; outgrowsDouble(t) {
			name = "(number | bigint)"
		}
	case schema.String:
		name = "string"
	case schema.List:
		if name = typescriptType(*t.Elem, anyValue); t.Elem.Nullable {
			name = "(" + name + ")"
		}
		name += "[]"
	case schema.Map:
		name = "Record<string, " + typescriptType(*t.Elem, anyValue) + ">"
	case schema.Enum, schema.Object:
		name = t.Def.Name
	}
	if t.Nullable {
		return name + " | null"
	}
	return name
}
