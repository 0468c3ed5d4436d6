package starters

import (
	"reflect"

	"github.com/bout-arena/bout/internal/engine/schema"
)

func javascriptTypes(s *source, m *schema.Model) {
	s.linef("// %s\n\nexport const gameName = %s;", s.about, quote(s.game))
	for _, def := range m.Defs {
		if def.Choices != nil {
			s.linef("\n/** @typedef {%s} %s */", quoteAll(def.Choices, " | "), def.Name)
			continue
		}
		javascriptObject(s, def)
	}
	for _, a := range aliases(m) {
		s.linef("\n/** @typedef {%s} %s */", typescriptType(a.target, "any"), a.name)
	}
	s.linef("\n/**\n * %s\n * @type {string[]}\n */", wideKeysDoc)
	s.linef("export const wideKeys = [%s];", quoteAll(wideKeys(m), ", "))
}

const wideKeysDoc = "The keys whose integers come as BigInts if a number cannot hold them."

func wideKeys(m *schema.Model) (keys []string) {
	for _, def := range m.Defs {
		for _, f := range def.Fields {
			if outgrowsDouble(f.Type) {
				keys = append(keys, f.Key)
			}
		}
	}
	return keys
}

// outgrowsDouble reports whether t is, or holds, integers that may be too large for JavaScript's numbers.
func outgrowsDouble(t schema.Type) bool {
	if t.Elem != nil {
		return outgrowsDouble(*t.Elem)
	}
	const exact = 1 << 53
	if t.Range != nil {
		return t.Kind == schema.Int && max(t.Range.Max, -t.Range.Min) > exact
	}
	return t.Number == reflect.Int64 || t.Number == reflect.Uint64
}

func javascriptObject(s *source, def *schema.Def) {
	// @property carries a description to the editor, but takes only keys that are identifiers.
	plain := len(def.Fields) > 0
	for _, f := range def.Fields {
		plain = plain && isIdentifier(f.Key)
	}
	if !plain {
		s.linef("\n/**\n * @typedef {{")
		for _, f := range def.Fields {
			optional := ""
			if mayLack(def, f) {
				optional = "?"
			}
			s.linef(" *   %s%s: %s,", quote(f.Key), optional, typescriptType(f.Type, "any"))
		}
		s.linef(" * }} %s\n */", def.Name)
		return
	}
	s.linef("\n/**\n * @typedef {object} %s", def.Name)
	for _, f := range def.Fields {
		key := f.Key
		if mayLack(def, f) {
			key = "[" + key + "]"
		}
		if f.Doc != "" {
			key += " " + commentSafe(f.Doc)
		}
		s.linef(" * @property {%s} %s", typescriptType(f.Type, "any"), key)
	}
	s.linef(" */")
}
