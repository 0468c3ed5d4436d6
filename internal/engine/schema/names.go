package schema

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Avoiding returns a copy of the model in which no Def has a reserved name. One that had gets the
// game's name before it.
func (m *Model) Avoiding(reserved ...string) *Model {
	taken := newNames(m.Game, reserved...)
	copies := map[*Def]*Def{}
	for _, def := range m.Defs {
		taken.used[def.Name] = true
		copies[def] = new(*def)
	}
	var relink func(t Type) Type
	relink = func(t Type) Type {
		if t.Elem != nil {
			t.Elem = new(relink(*t.Elem))
		}
		t.Def = copies[t.Def]
		return t
	}
	out := &Model{Game: m.Game, Rules: relink(m.Rules), View: relink(m.View), Action: relink(m.Action), Events: m.Events}
	for _, original := range m.Defs {
		def := copies[original]
		if slices.Contains(reserved, def.Name) && !slices.Contains(rootNames, def.Name) {
			def.Name = taken.claim(def.Name)
		}
		def.Fields = slices.Clone(def.Fields)
		for i := range def.Fields {
			def.Fields[i].Type = relink(def.Fields[i].Type)
		}
		out.Defs = append(out.Defs, def)
	}
	return out
}

var rootNames = []string{RulesName, ViewName, ActionName}

// names hands out a different name to each Def.
type names struct {
	prefix string
	used   map[string]bool
}

func newNames(game string, reserved ...string) names {
	n := names{prefix: exported(game), used: map[string]bool{}}
	for _, name := range slices.Concat(rootNames, reserved) {
		n.used[name] = true
	}
	return n
}

// claim returns base if it is free, and otherwise base with the prefix or with a number.
func (n names) claim(base string) string {
	name := base
	if n.used[name] {
		name = n.prefix + base
	}
	for i := 2; n.used[name]; i++ {
		name = base + strconv.Itoa(i)
	}
	n.used[name] = true
	return name
}

var notInIdentifier = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9]`)

// exported makes an identifier that starts with a capital, or "" if name has no letter.
func exported(name string) string {
	name = notInIdentifier.ReplaceAllString(name, "")
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
