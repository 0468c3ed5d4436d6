package starters

import (
	"fmt"
	"strings"

	"github.com/bout-arena/bout/internal/engine/schema"
)

// cppReserved also has the macros that are usually defined, and the members that we add.
var cppReserved = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
	char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype
	default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable
	namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires
	return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef
	typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
	assert errno i386 linux stderr stdin stdout unix std
	eachField Unset`)

const cppHead = `#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Any JSON value, as text. toJson and fromJson in protocol.hpp convert it.
struct Json {
    std::string text{};
};`

func cppTypes(s *source, m *schema.Model) {
	s.linef("// %s\n%s", s.about, cppHead)
	s.linef("\nnamespace bout {\ninline constexpr char gameName[] = %s;\n}", quote(s.game))
	for _, def := range m.Defs {
		if def.Choices != nil {
			cppEnum(s, def)
		} else {
			cppStruct(s, def)
		}
	}
	for _, a := range aliases(m) {
		s.linef("\nusing %s = %s;", a.name, cppType(a.target))
	}
}

func cppEnum(s *source, def *schema.Def) {
	members := append([]string{unset}, enumMembers(def, cppReserved)...)
	s.linef("\nenum class %s { %s };\n", def.Name, strings.Join(members, ", "))
	s.linef("inline const auto& choices(%s) {", def.Name)
	s.linef("    static constexpr std::array<std::string_view, %d> names{%s};", len(def.Choices), quoteAll(def.Choices, ", "))
	s.linef("    return names;\n}")
}

func cppStruct(s *source, def *schema.Def) {
	names := newScope(cppReserved)
	var visits []string
	s.linef("\nstruct %s {", def.Name)
	for _, f := range def.Fields {
		name := names.claim(memberName(f.Key))
		s.docf("    /// %s", f.Doc)
		s.linef("    %s %s{};", cppType(heldType(f)), name)
		visits = append(visits, fmt.Sprintf("visit(%s, self.%s, %t)", quote(f.Key), name, omitsZero(f)))
	}
	if len(visits) == 0 {
		s.linef("    template <class Self, class Visit> static bool eachField(Self&, Visit&) { return false; }\n};")
		return
	}
	s.linef("\n    template <class Self, class Visit> static bool eachField(Self& self, Visit& visit) {")
	s.linef("        return %s;\n    }\n};", strings.Join(visits, " ||\n               "))
}

func cppType(t schema.Type) string {
	var name string
	switch {
	case t.Kind == schema.Any, t.Recursive: // A struct cannot hold itself.
		return "Json"
	case t.Kind == schema.Map:
		return "std::map<std::string, " + cppType(*t.Elem) + ">"
	case t.Kind == schema.List && !t.Fixed:
		return "std::vector<" + cppType(*t.Elem) + ">"
	case t.Kind == schema.List:
		name = fmt.Sprintf("std::array<%s, %d>", cppType(*t.Elem), int(t.Len.Max))
	case t.Kind == schema.Bool:
		name = "bool"
	case t.Kind == schema.Int:
		name = [...]string{"int", "std::int64_t", "std::uint64_t"}[widthOf(t)]
	case t.Kind == schema.Float:
		name = "double"
	case t.Kind == schema.String:
		name = "std::string"
	default:
		name = t.Def.Name
	}
	if t.Nullable {
		return "std::optional<" + name + ">"
	}
	return name
}
