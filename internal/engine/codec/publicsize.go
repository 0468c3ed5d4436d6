package codec

import "reflect"

// PublicSize returns the size of valid JSON, less the values that type t calls private.
func PublicSize(data []byte, t reflect.Type) int {
	if len(data) == 0 || !HasPrivate(t) {
		return len(data)
	}
	d := newDecoder(data, Options{})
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
