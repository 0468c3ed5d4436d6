package codec

import (
	"reflect"
	"sync"
)

// WithoutPrivate returns v with its private fields zeroed. It copies what it changes, and returns v
// itself if its type has no such field.
func WithoutPrivate(v any) any {
	if v == nil || !HasPrivate(reflect.TypeOf(v)) {
		return v
	}
	out := reflect.New(reflect.TypeOf(v)).Elem()
	out.Set(reflect.ValueOf(v))
	scrub(out)
	return out.Interface()
}

// scrub zeroes the private fields under v, which is a copy that still shares what it points to.
func scrub(v reflect.Value) {
	if !HasPrivate(v.Type()) || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		target := reflect.New(v.Type().Elem())
		target.Elem().Set(v.Elem())
		scrub(target.Elem())
		v.Set(target)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			scrub(v.Index(i))
		}
	case reflect.Map:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, entry := range v.Seq2() {
			entries.SetMapIndex(key, reflect.ValueOf(WithoutPrivate(entry.Interface())))
		}
		v.Set(entries)
	case reflect.Struct:
		for _, f := range ShapeOf(v.Type()).Fields {
			if field := v.FieldByIndex(f.Index); f.Private {
				field.SetZero()
			} else {
				scrub(field)
			}
		}
	}
}

var privacy sync.Map // reflect.Type to bool

// HasPrivate reports whether a value of type t can hold a private field.
func HasPrivate(t reflect.Type) bool {
	if cached, ok := privacy.Load(t); ok {
		return cached.(bool)
	}
	found := findPrivate(t, map[reflect.Type]bool{})
	privacy.Store(t, found)
	return found
}

func findPrivate(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return findPrivate(t.Elem(), seen)
	case reflect.Struct:
		for _, f := range ShapeOf(t).Fields {
			if f.Private || findPrivate(f.Type, seen) {
				return true
			}
		}
	}
	return false
}

// PublicSize returns the size of valid JSON, less the values that type t calls private.
func PublicSize(data []byte, t reflect.Type) int {
	if len(data) == 0 || !HasPrivate(t) {
		return len(data)
	}
	d := newDecoder(data)
	defer d.release()
	return len(data) - d.privateSize(t)
}

// privateSize consumes a value. Its input is valid, so the tokenizer cannot fail.
func (d *decoder) privateSize(t reflect.Type) (size int) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch next := d.tokens.PeekKind(); {
	case !HasPrivate(t):
		_ = d.tokens.SkipValue()
	case next == '[' && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array):
		_, _ = d.tokens.ReadToken()
		for kind := d.tokens.PeekKind(); kind != ']' && kind != 0; kind = d.tokens.PeekKind() {
			size += d.privateSize(t.Elem())
		}
		_, _ = d.tokens.ReadToken()
	case next == '{' && t.Kind() == reflect.Struct:
		_, _ = d.tokens.ReadToken()
		shape := ShapeOf(t)
		for key, ok, _ := d.key(); ok; key, ok, _ = d.key() {
			if i, known := shape.byName[string(key)]; !known {
				_ = d.tokens.SkipValue()
			} else if f := &shape.Fields[i]; f.Private {
				value, _ := d.tokens.ReadValue()
				size += len(value)
			} else {
				size += d.privateSize(f.Type)
			}
		}
	default:
		_ = d.tokens.SkipValue()
	}
	return size
}
