package codec

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"sync"

	json "github.com/go-json-experiment/json/v1"
)

// WithoutPrivate returns v with every private field zeroed, however deep it lies. v is not changed:
// the parts of it that can hold such a field are copied.
func WithoutPrivate(v any) any {
	if v == nil || !HasPrivate(reflect.TypeOf(v)) {
		return v
	}
	return new(redactor).redacted(reflect.ValueOf(v), scope{}).Interface()
}

// DropUntypedPrivate zeroes those private fields of *pointer that lie within an interface. Once such
// a value is JSON its type is lost, so they could not be removed later.
func DropUntypedPrivate(pointer any) {
	new(redactor).redact(reflect.ValueOf(pointer).Elem(), scope{keepPrivate: true})
}

// scope is what the values around a value imply for it.
type scope struct {
	// marshaled is true within a type that writes its own JSON, and so may write any of its fields.
	marshaled bool
	// keepPrivate leaves private fields alone until an interface is entered.
	keepPrivate bool
}

// redactor makes one copy without private fields.
type redactor struct {
	// copies has each pointer, map and slice that was met, so that a cycle ends.
	copies map[reference]reflect.Value
}

type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
	scope   scope
}

func (r *redactor) redacted(v reflect.Value, in scope) reflect.Value {
	if !privacyOf(v.Type(), in.marshaled).reachable {
		return v
	}
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	r.redact(out, in)
	return out
}

// redact zeroes the private fields under v, which is a shallow copy: what v points to is still shared.
func (r *redactor) redact(v reflect.Value, in scope) {
	p := privacyOf(v.Type(), in.marshaled)
	if !p.reachable {
		return
	}
	in.marshaled = p.marshaled
	switch v.Kind() {
	case reflect.Struct:
		for _, i := range p.private {
			if field := settable(v.Field(i)); in.keepPrivate {
				r.redact(field, in)
			} else {
				field.SetZero()
			}
		}
		for _, i := range p.nested {
			r.redact(settable(v.Field(i)), in)
		}
	case reflect.Array:
		r.redactItems(v, in)
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(r.redacted(v.Elem(), scope{marshaled: in.marshaled}))
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if !v.IsNil() {
			v.Set(r.copyTarget(v, in))
		}
	}
}

func (r *redactor) redactItems(list reflect.Value, in scope) {
	for i := range list.Len() {
		r.redact(list.Index(i), in)
	}
}

// copyTarget returns a pointer, slice or map like v, which refers to a redacted copy.
func (r *redactor) copyTarget(v reflect.Value, in scope) reflect.Value {
	ref := reference{typ: v.Type(), address: v.Pointer(), scope: in}
	if v.Kind() == reflect.Slice {
		ref.length = v.Len()
	}
	if out, ok := r.copies[ref]; ok {
		return out
	}
	if r.copies == nil {
		r.copies = map[reference]reflect.Value{}
	}
	var out reflect.Value
	switch v.Kind() {
	case reflect.Pointer:
		out = reflect.New(v.Type().Elem())
		r.copies[ref] = out
		out.Elem().Set(v.Elem())
		r.redact(out.Elem(), in)
	case reflect.Slice:
		out = reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		r.copies[ref] = out
		reflect.Copy(out, v)
		r.redactItems(out, in)
	default:
		out = reflect.MakeMapWithSize(v.Type(), v.Len())
		r.copies[ref] = out
		for entries := v.MapRange(); entries.Next(); {
			out.SetMapIndex(r.redacted(entries.Key(), in), r.redacted(entries.Value(), in))
		}
	}
	return out
}

// settable lets an unexported field of the redactor's own copy be set, which reflect otherwise refuses.
func settable(field reflect.Value) reflect.Value {
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// privacy says where a type can hold private fields.
type privacy struct {
	// reachable is false if it holds none, whatever its value.
	reachable bool
	// marshaled is as in scope, for the values within the type.
	marshaled bool
	// private indexes a struct's private fields, and nested those that can hold others.
	private, nested []int
}

// privacies maps a reflect.Type to its *privacy, outside and inside a type that writes its own JSON.
var privacies, marshaledPrivacies sync.Map

// HasPrivate reports whether a value of type t can hold a private field. Any interface can.
func HasPrivate(t reflect.Type) bool { return privacyOf(t, false).reachable }

func privacyOf(t reflect.Type, marshaled bool) *privacy {
	cache := &privacies
	if marshaled {
		cache = &marshaledPrivacies
	}
	if cached, ok := cache.Load(t); ok {
		return cached.(*privacy)
	}
	p := &privacy{reachable: typeSet{}.reachesPrivate(t, marshaled), marshaled: marshaled || writesItself(t)}
	for _, f := range writtenFields(t, p.marshaled) {
		if isPrivate(f) {
			p.private = append(p.private, f.Index[0])
		} else if (typeSet{}).reachesPrivate(f.Type, p.marshaled) {
			p.nested = append(p.nested, f.Index[0])
		}
	}
	cache.Store(t, p)
	return p
}

// typeSet holds the types that a search has visited, and whether it did so within a marshaler.
type typeSet map[reflect.Type]bool

func (seen typeSet) reachesPrivate(t reflect.Type, marshaled bool) bool {
	marshaled = marshaled || writesItself(t)
	if wasMarshaled, visited := seen[t]; visited && (wasMarshaled || !marshaled) {
		return false
	}
	seen[t] = marshaled
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Map:
		return seen.reachesPrivate(t.Key(), marshaled) || seen.reachesPrivate(t.Elem(), marshaled)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return seen.reachesPrivate(t.Elem(), marshaled)
	}
	return slices.ContainsFunc(writtenFields(t, marshaled), func(f reflect.StructField) bool {
		return isPrivate(f) || seen.reachesPrivate(f.Type, marshaled)
	})
}

// writtenFields lists the fields of a struct that can end up in its JSON.
func writtenFields(t reflect.Type, marshaled bool) (fields []reflect.StructField) {
	if t.Kind() != reflect.Struct {
		return nil
	}
	for f := range t.Fields() {
		if marshaled || f.Tag.Get("json") != "-" && (f.IsExported() || f.Anonymous) {
			fields = append(fields, f)
		}
	}
	return fields
}

func isPrivate(f reflect.StructField) bool {
	return slices.Contains(strings.Split(f.Tag.Get("bout"), ","), "private")
}

func writesItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[json.Marshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}
