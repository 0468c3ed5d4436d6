// Package codec is the JSON at the platform's edge: an encoder, and a decoder that is lenient
// about form, strict about the struct tags that package wire documents, and plain in its errors.
package codec

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	json "github.com/go-json-experiment/json/v1"
)

// Field is one JSON key of a struct, with what its tags say.
type Field struct {
	Name string
	Doc  string
	Type reflect.Type
	// Index leads to the field through embedded structs.
	Index []int
	// Optional means that output may leave the key out.
	Optional bool

	Required, Nullable, Private bool
	Range, Len                  *Bounds
}

// Bounds are inclusive. One of them may be infinite.
type Bounds struct{ Min, Max float64 }

func (b *Bounds) contains(x float64) bool { return b == nil || b.Min <= x && x <= b.Max }

func (b *Bounds) String() string {
	low, high := strconv.FormatFloat(b.Min, 'f', -1, 64), strconv.FormatFloat(b.Max, 'f', -1, 64)
	switch {
	case math.IsInf(b.Max, 1):
		return "at least " + low
	case math.IsInf(b.Min, -1):
		return "at most " + high
	}
	return "from " + low + " to " + high
}

// Shape is what the tags and methods of a type say about its JSON.
type Shape struct {
	// Fields are a struct's keys, in the order of output.
	Fields []Field
	// Closed means that a struct refuses other keys.
	Closed bool
	// Choices are the strings that the type can be, if it says so.
	Choices []string

	byName               map[string]int
	readsJSON, readsText bool
	// writesItself is true if the JSON need not look like the value.
	writesItself bool
}

var shapes sync.Map // reflect.Type to *Shape

// ShapeOf describes t. It panics on a malformed tag, which is a bug in the game.
func ShapeOf(t reflect.Type) *Shape {
	if cached, ok := shapes.Load(t); ok {
		return cached.(*Shape)
	}
	s := &Shape{byName: map[string]int{}}
	pointer := reflect.New(t).Interface()
	_, s.readsJSON = pointer.(json.Unmarshaler)
	_, s.readsText = pointer.(encoding.TextUnmarshaler)
	switch pointer.(type) {
	case json.Marshaler, encoding.TextMarshaler:
		s.writesItself = true
	}
	if enum, ok := pointer.(interface{ Choices() []string }); ok {
		s.Choices = enum.Choices()
	}
	if t.Kind() == reflect.Struct {
		s.addFields(t, nil)
	}
	for i, f := range s.Fields {
		s.byName[f.Name] = i
	}
	shapes.Store(t, s)
	return s
}

// Names lists a struct's keys.
func (s *Shape) Names() []string {
	names := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		names[i] = f.Name
	}
	return names
}

func (s *Shape) addFields(t reflect.Type, prefix []int) {
	for sf := range t.Fields() {
		name, options, _ := strings.Cut(sf.Tag.Get("json"), ",")
		index := slices.Concat(prefix, sf.Index)
		switch {
		case sf.Name == "_":
			s.Closed = s.Closed || sf.Tag.Get("bout") == "closed"
		case name == "-":
		case sf.Anonymous && name == "" && sf.Type.Kind() == reflect.Struct:
			s.addFields(sf.Type, index)
		case sf.IsExported():
			if name == "" {
				name = sf.Name
			}
			f := Field{Name: name, Doc: sf.Tag.Get("doc"), Type: sf.Type, Index: index, Optional: strings.Contains(options, "omit")}
			if err := f.readTag(sf.Tag.Get("bout")); err != nil {
				panic(fmt.Sprintf("the bout tag of %s.%s: %v", t, sf.Name, err))
			}
			s.add(f)
		}
	}
}

// add keeps the shallower of two fields with one name, as Go's own promotion does.
func (s *Shape) add(f Field) {
	if i := slices.IndexFunc(s.Fields, func(g Field) bool { return g.Name == f.Name }); i >= 0 {
		if len(s.Fields[i].Index) <= len(f.Index) {
			return
		}
		s.Fields = slices.Delete(s.Fields, i, i+1)
	}
	s.Fields = append(s.Fields, f)
}

func (f *Field) readTag(tag string) (err error) {
	for option := range strings.SplitSeq(tag, ",") {
		switch key, value, _ := strings.Cut(option, "="); key {
		case "":
		case "required":
			f.Required = true
		case "nullable":
			f.Nullable = true
		case "private":
			f.Private = true
		case "range":
			f.Range, err = parseBounds(value)
		case "len":
			f.Len, err = parseBounds(value)
		default:
			err = fmt.Errorf("unknown option %q", option)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func parseBounds(text string) (*Bounds, error) {
	low, high, _ := strings.Cut(text, "..")
	lowest, lowErr := strconv.ParseFloat(low, 64)
	highest, highErr := strconv.ParseFloat(high, 64)
	if lowErr != nil || highErr != nil || lowest > highest {
		return nil, fmt.Errorf("%q is not MIN..MAX", text)
	}
	return &Bounds{lowest, highest}, nil
}
