package schema

import (
	"cmp"
	"encoding/json"
	"reflect"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// Importer makes a Model from a game's three JSON Schemas.
type Importer struct {
	model Model
	names names
	// wanted has the name that each complete Def asked for.
	wanted map[*Def]string
}

// NewImporter starts the model of a game.
func NewImporter(game string) *Importer {
	return &Importer{model: Model{Game: game}, names: newNames(game), wanted: map[*Def]string{}}
}

// Model returns the model, once all three schemas have been read.
func (im *Importer) Model() *Model {
	m := &im.model
	m.markUses()
	return m
}

// Read takes the schema of RulesName, ViewName or ActionName. Its error is one of codec's, with the
// path of the keyword at fault.
func (im *Importer) Read(root string, data []byte) error {
	var whole json.RawMessage
	if err := codec.Decode(data, &whole, codec.Options{Strict: true}); err != nil {
		return err
	}
	f := &schemaFile{Importer: im, root: root, whole: whole, top: "#", types: map[string]*Type{}, open: map[*Def]bool{}}
	if n, err := parseNode(whole); err == nil {
		f.top = cmp.Or(n.Ref, f.top)
	}
	t, err := f.reference("#")
	if err != nil {
		return err
	}
	if t.Kind != Object && (t.Kind != Map || root == RulesName) {
		return problem("type", `must be "object", with the keys under "properties"`)
	}
	t.Nullable, t.Recursive = false, false
	switch root {
	case RulesName:
		im.model.Rules = t
		completeRules(t.Def)
	case ViewName:
		im.model.View = t
	default:
		im.model.Action = t
	}
	return nil
}

// completeRules makes every rule present. One that has no default is left for a preset to give.
func completeRules(rules *Def) {
	for i := range rules.Fields {
		f := &rules.Fields[i]
		f.Required, f.Omitted = false, f.Hidden
		if f.Default == nil && f.Type.Kind == Object {
			if filled, err := f.Type.MergeRules(nil, []byte("{}")); err == nil {
				f.Default = filled
			}
		}
	}
}

// schemaFile is one file that is being read.
type schemaFile struct {
	*Importer
	root  string
	whole []byte
	// top is the reference to the file's own type, which some generators put among the definitions.
	top string
	// types has what each reference leads to. It is nil while that is being read, unless it is an object.
	types map[string]*Type
	// open holds the objects that are being read.
	open map[*Def]bool
}

// complete names a definition, or returns an equal one that has the same name in another file.
func (f *schemaFile) complete(def *Def, at place) *Def {
	wanted := cmp.Or(exported(at.name), "Value")
	if at.ref == f.top {
		def.Name = f.root
	} else {
		for _, other := range f.model.Defs {
			if def.Name = other.Name; f.wanted[other] == wanted && reflect.DeepEqual(def, other) {
				return other
			}
		}
		def.Name, f.wanted[def] = f.names.claim(wanted), wanted
	}
	f.model.Defs = append(f.model.Defs, def)
	return def
}

func (m *Model) markUses() {
	for _, d := range uses(&m.View, uses(&m.Rules, nil)) {
		d.Shown = true
	}
	for _, d := range uses(&m.Action, nil) {
		d.Sent = true
	}
}
