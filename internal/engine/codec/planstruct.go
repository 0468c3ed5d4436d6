package codec

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// member is the plan for one key of a struct.
type member struct {
	// key is a comma, the quoted name and a colon.
	key    shortText
	offset uintptr
	// isInt spares the commonest kind of field a call.
	isInt bool
	// omit is nil if the key is always written.
	omit  func(at unsafe.Pointer) bool
	value writer
}

// members is the plan for a struct, with its embedded structs flattened.
type members []member

func (plan members) write(e *encoder, dst []byte, at unsafe.Pointer) []byte {
	start := len(dst)
	for i := range plan {
		m := &plan[i]
		field := unsafe.Add(at, m.offset)
		if m.omit != nil && m.omit(field) {
			continue
		}
		dst = m.key.appendTo(dst)
		if m.isInt && *(*uint)(field) < uint(len(smallInts)) {
			dst = appendSmall(dst, *(*uint)(field))
		} else {
			dst = m.value(e, dst, field)
		}
	}
	if len(dst) == start {
		return append(dst, "{}"...)
	}
	dst[start] = '{' // Over the first key's comma.
	return append(dst, '}')
}

// fields plans a struct, unless it needs one of encoding/json's rarer rules.
func (p planner) fields(t reflect.Type, s style) (plan members, ok bool) {
	for sf := range t.Fields() {
		tag := sf.Tag.Get("json")
		name, options, _ := strings.Cut(tag, ",")
		var added members
		switch {
		case tag == "-", !sf.Anonymous && !sf.IsExported():
			continue
		case sf.Anonymous && tag == "" && sf.Type.Kind() == reflect.Struct:
			added, ok = p.fields(sf.Type, s)
		case sf.Anonymous:
			ok = false
		case name == "":
			added, ok = p.field(sf, sf.Name, options, s)
		default:
			added, ok = p.field(sf, name, options, s)
		}
		if !ok {
			return nil, false
		}
		for _, m := range added {
			if slices.ContainsFunc(plan, func(other member) bool { return other.key == m.key }) {
				return nil, false
			}
			m.offset += sf.Offset
			plan = append(plan, m)
		}
	}
	return plan, true
}

type zeroer interface{ IsZero() bool }

func (p planner) field(sf reflect.StructField, name, options string, s style) (_ members, ok bool) {
	var m member
	switch options {
	case "":
	case "omitempty":
		m.omit = emptyTest(sf.Type)
	case "omitzero":
		if implements[zeroer](sf.Type) || implements[zeroer](reflect.PointerTo(sf.Type)) || s.public && HasPrivate(sf.Type) {
			return nil, false
		}
		m.omit = zeroTest(sf.Type)
	default:
		return nil, false
	}
	if strings.ContainsFunc(name, isUnusualInName) || !m.key.set([]byte(`,"`+name+`":`)) {
		return nil, false
	}
	m.value = p.plan(sf.Type, s)
	if sf.Tag.Get("codec") == "verbatim" && sf.Type == reflect.TypeFor[json.RawMessage]() && options == "omitempty" {
		m.value = func(_ *encoder, dst []byte, at unsafe.Pointer) []byte { return s.appendJSON(dst, *(*[]byte)(at)) }
	}
	m.isInt = sf.Type == reflect.TypeFor[int]()
	var tags Field
	if tags.readTag(sf.Tag.Get("bout")) == nil && tags.Private && s.public {
		m.hide(reflect.New(sf.Type).UnsafePointer())
	}
	return members{m}, true
}

func isUnusualInName(r rune) bool {
	return r != '_' && r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
}

// hide makes the member read a zero value in place of its field.
func (m *member) hide(zero unsafe.Pointer) {
	write, omitted := m.value, m.omit != nil && m.omit(zero)
	m.isInt = false
	m.omit = func(unsafe.Pointer) bool { return omitted }
	m.value = func(e *encoder, dst []byte, _ unsafe.Pointer) []byte { return write(e, dst, zero) }
}

func emptyTest(t reflect.Type) func(unsafe.Pointer) bool {
	switch t.Kind() {
	case reflect.Struct:
		return nil
	case reflect.Slice:
		return func(at unsafe.Pointer) bool {
			_, n := sliceAt(at)
			return n == 0
		}
	case reflect.Array, reflect.Map:
		return func(at unsafe.Pointer) bool { return reflect.NewAt(t, at).Elem().Len() == 0 }
	}
	return zeroTest(t)
}

func zeroTest(t reflect.Type) func(unsafe.Pointer) bool {
	switch t.Kind() {
	case reflect.Bool:
		return isZero[bool]
	case reflect.Int:
		return isZero[int]
	case reflect.Float64:
		return isZero[float64]
	case reflect.String:
		return isZero[string]
	case reflect.Pointer:
		return isZero[unsafe.Pointer]
	}
	return func(at unsafe.Pointer) bool { return reflect.NewAt(t, at).Elem().IsZero() }
}

func isZero[T comparable](at unsafe.Pointer) bool {
	var zero T
	return *(*T)(at) == zero
}
