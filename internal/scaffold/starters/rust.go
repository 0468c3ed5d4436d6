package starters

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/engine/schema"
)

var rustKeywords = strings.Fields(`abstract as async await become box break const continue crate do dyn else enum extern
	false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super
	trait true try type typeof unsafe unsized use virtual where while yield`)

// rustReservedTypes are the names in the prelude and the kit that a game's types would hide.
var rustReservedTypes = strings.Fields(`Self BTreeMap Box Clone Copy Default Drop From Into Iterator Option Send Sync Vec
	Rng Standings`)

// rustMaxArray is the length of the longest array that implements Default. Longer ones are Vecs.
const rustMaxArray = 32

func rustTypes(s *source, m *schema.Model) {
	s.linef("//! %s\n", s.about)
	s.linef("#![allow(dead_code, unused_imports, clippy::enum_variant_names)]")
	s.linef("#![allow(clippy::type_complexity, clippy::upper_case_acronyms)]\n")
	s.linef("use std::collections::BTreeMap;\n\nuse crate::json::{json_enum, json_struct, Json};\n")
	s.linef("pub const GAME_NAME: &str = %s;", rustQuote(s.game))
	for _, def := range m.Defs {
		if def.Choices != nil {
			rustEnum(s, def)
		} else {
			rustStruct(s, def)
		}
	}
	for _, a := range aliases(m) {
		s.linef("\npub type %s = %s;", a.name, rustType(a.target))
	}
}

func rustEnum(s *source, def *schema.Def) {
	variants := enumMembers(def, []string{"Self"})
	s.linef("\n#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]")
	s.linef("pub enum %s {\n    #[default]\n    %s,", def.Name, unset)
	for _, variant := range variants {
		s.linef("    %s,", variant)
	}
	s.linef("}\n\njson_enum! { %s {", def.Name)
	for i, choice := range def.Choices {
		s.linef("    %s => %s,", rustQuote(choice), variants[i])
	}
	s.linef("} }")
}

func rustStruct(s *source, def *schema.Def) {
	names := newScope(rustKeywords)
	var fields, keys source
	for _, f := range def.Fields {
		name, option := names.claim(snakeCase(f.Key)), ""
		if omitsZero(f) {
			option = " (omit_empty)"
		}
		fields.docf("    /// %s", f.Doc)
		fields.linef("    pub %s: %s,", name, rustType(heldType(f)))
		keys.linef("    %s => %s%s,", rustQuote(f.Key), name, option)
	}
	s.linef("\n#[derive(%s)]", rustDerives(def))
	if len(def.Fields) == 0 {
		s.linef("pub struct %[1]s {}\n\njson_struct! { %[1]s {} }", def.Name)
		return
	}
	s.linef("pub struct %[1]s {\n%[2]s}\n\njson_struct! { %[1]s {\n%[3]s} }", def.Name, fields.String(), keys.String())
}

// rustDerives lets a struct of plain values, such as a tile, be copied, and be a key unless it has a float.
func rustDerives(def *schema.Def) string {
	t := schema.Type{Kind: schema.Object, Def: def}
	switch {
	case holdsOnly(t, schema.Bool, schema.Int, schema.Enum):
		return "Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash"
	case holdsOnly(t, schema.Bool, schema.Int, schema.Enum, schema.Float):
		return "Clone, Copy, Debug, Default, PartialEq"
	}
	return "Clone, Debug, Default, PartialEq"
}

// holdsOnly reports whether t is one of the kinds, or is made of them by structs and arrays alone.
func holdsOnly(t schema.Type, kinds ...schema.Kind) bool {
	switch {
	case t.Recursive:
		return false
	case t.Kind == schema.Object:
		return !slices.ContainsFunc(t.Def.Fields, func(f schema.Field) bool { return !holdsOnly(f.Type, kinds...) })
	case isRustArray(t):
		return holdsOnly(*t.Elem, kinds...)
	}
	return slices.Contains(kinds, t.Kind)
}

func isRustArray(t schema.Type) bool { return t.Fixed && t.Len.Max <= rustMaxArray }

func rustType(t schema.Type) string {
	var name string
	switch t.Kind {
	case schema.Any:
		return "Json"
	case schema.Bool:
		name = "bool"
	case schema.Int:
		name = [...]string{"i32", "i64", "u64"}[widthOf(t)]
	case schema.Float:
		name = "f64"
	case schema.String:
		name = "String"
	case schema.List, schema.Map:
		name = rustContainer(t)
	case schema.Enum, schema.Object:
		if name = t.Def.Name; t.Recursive {
			name = "Box<" + name + ">"
		}
	}
	if t.Nullable {
		return "Option<" + name + ">"
	}
	return name
}

func rustContainer(t schema.Type) string {
	item := *t.Elem
	if isRustArray(t) {
		return fmt.Sprintf("[%s; %d]", rustType(item), int(t.Len.Max))
	}
	item.Recursive = false // Items on the heap need no Box.
	if t.Kind == schema.Map {
		return "BTreeMap<String, " + rustType(item) + ">"
	}
	return "Vec<" + rustType(item) + ">"
}

func rustQuote(text string) string { return quoteWith(text, `\u{%x}`) }
