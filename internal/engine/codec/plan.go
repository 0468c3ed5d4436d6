package codec

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"
	"unsafe"
)

// writer adds the JSON of the value at an address, whose type it was planned for. Plans read memory
// directly because a view has up to thousands of fields, and reflection costs more than writing one.
type writer func(e *encoder, dst []byte, at unsafe.Pointer) []byte

// plans has a map from reflect.Type to writer for each style, since a type alone is the quickest key.
var plans [4]sync.Map

func writerOf(t reflect.Type, s style) writer {
	cache := &plans[bit(s.public)|bit(s.rounded)<<1]
	if cached, ok := cache.Load(t); ok {
		return cached.(writer)
	}
	write := planner{}.plan(t, s)
	cache.Store(t, write)
	return write
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// planner holds the types that are being planned, so that one that holds itself is noticed.
type planner map[reflect.Type]bool

// jsonAppender is a json.Marshaler that can do without allocating, as package wire describes.
type jsonAppender interface {
	json.Marshaler
	AppendJSON(dst []byte) []byte
}

func implements[I any](t reflect.Type) bool { return t.Implements(reflect.TypeFor[I]()) }

// plan covers the types that views and actions are usually made of, and leaves the rest to the library.
func (p planner) plan(t reflect.Type, s style) writer {
	if p[t] {
		return byLibrary(t, s)
	}
	p[t] = true
	defer delete(p, t)
	switch pointer := reflect.PointerTo(t); {
	case t == reflect.TypeFor[json.RawMessage]():
		return rawWriter(s)
	case implements[jsonAppender](pointer) && (!s.public || !HasPrivate(t)):
		return appenderWriter(t, s)
	case implements[json.Marshaler](pointer), implements[encoding.TextMarshaler](pointer), t == reflect.TypeFor[json.Number]():
		return byLibrary(t, s)
	}
	switch t.Kind() {
	case reflect.Struct:
		if fields, ok := p.fields(t, s); ok {
			return fields.write
		}
	case reflect.Pointer:
		return p.pointer(t, s)
	case reflect.Array:
		return p.array(t, s)
	case reflect.Slice:
		if t.Elem().Kind() != reflect.Uint8 {
			return p.slice(t, s)
		}
	case reflect.Interface:
		if t.NumMethod() == 0 {
			s.public = false // WithoutPrivate goes by types, and so does not look inside.
			return func(e *encoder, dst []byte, at unsafe.Pointer) []byte { return e.dynamic(dst, *(*any)(at), s) }
		}
	default:
		if write := scalarWriter(t.Kind(), s); write != nil {
			return write
		}
	}
	return byLibrary(t, s)
}

func byLibrary(t reflect.Type, s style) writer {
	if t.Kind() == reflect.Interface {
		s.public = false
	}
	return func(e *encoder, dst []byte, at unsafe.Pointer) []byte {
		return e.plain(dst, reflect.NewAt(t, at).Interface(), s)
	}
}

func rawWriter(s style) writer {
	return func(e *encoder, dst []byte, at unsafe.Pointer) []byte {
		raw := (*json.RawMessage)(at)
		if *raw == nil || string(*raw) == "null" {
			return append(dst, "null"...)
		}
		return e.plain(dst, raw, s)
	}
}

func appenderWriter(t reflect.Type, s style) writer {
	return func(e *encoder, dst []byte, at unsafe.Pointer) []byte {
		v := reflect.NewAt(t, at).Interface().(jsonAppender)
		if !s.rounded {
			return v.AppendJSON(dst)
		}
		e.output = v.AppendJSON(e.output[:0])
		return s.appendJSON(dst, e.output)
	}
}

func (p planner) pointer(t reflect.Type, s style) writer {
	write := p.plan(t.Elem(), s)
	return func(e *encoder, dst []byte, at unsafe.Pointer) []byte {
		if target := *(*unsafe.Pointer)(at); target != nil {
			return write(e, dst, target)
		}
		return append(dst, "null"...)
	}
}

func (p planner) array(t reflect.Type, s style) writer {
	items, n := list{p.plan(t.Elem(), s), t.Elem().Size()}, t.Len()
	return func(e *encoder, dst []byte, at unsafe.Pointer) []byte { return items.write(e, dst, at, n) }
}

func (p planner) slice(t reflect.Type, s style) writer {
	items := list{p.plan(t.Elem(), s), t.Elem().Size()}
	return func(e *encoder, dst []byte, at unsafe.Pointer) []byte {
		first, n := sliceAt(at)
		if first == nil {
			return append(dst, "null"...)
		}
		return items.write(e, dst, first, n)
	}
}

// sliceAt reads a slice of any type, since all have the same header. Only a nil one has no first item.
func sliceAt(at unsafe.Pointer) (first unsafe.Pointer, n int) {
	header := *(*[]struct{})(at)
	return unsafe.Pointer(unsafe.SliceData(header)), len(header)
}

// list is the plan for the items of a slice or an array.
type list struct {
	item writer
	size uintptr
}

func (l list) write(e *encoder, dst []byte, first unsafe.Pointer, n int) []byte {
	dst = append(dst, '[')
	for i := range uintptr(n) {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = l.item(e, dst, unsafe.Add(first, i*l.size))
	}
	return append(dst, ']')
}
