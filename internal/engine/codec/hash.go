package codec

import (
	"math"
	"math/bits"
	"reflect"
	"sync"
	"unsafe"
)

// Mix folds one number into a hash.
func Mix(hash, n uint64) uint64 {
	return bits.RotateLeft64((hash^n)*0x9e3779b97f4a7c15, 29) + 1
}

// MixString folds text into a hash.
func MixString(hash uint64, text string) uint64 {
	var word uint64
	for i := range len(text) {
		if word = word<<8 | uint64(text[i]); i%8 == 7 {
			hash, word = Mix(hash, word), 0
		}
	}
	return Mix(hash, word<<8^uint64(len(text)))
}

// Hasher folds a value, private fields aside, into a hash that is the same on every machine. It
// tells values apart far more cheaply than encoding them would, but is no defence against forgery.
type Hasher[T any] func(hash uint64, v *T) uint64

// NewHasher returns the hasher for a type. It reads fields by their offsets, because it is given every
// action of every match, and reflection would cost a fifth of a match between house bots.
func NewHasher[T any]() Hasher[T] {
	parts := appendParts(nil, reflect.TypeFor[T](), 0)
	return func(hash uint64, v *T) uint64 { return hashParts(hash, parts, unsafe.Pointer(v)) }
}

// part is a field of a value whose structs have been flattened.
type part struct {
	t      reflect.Type
	kind   reflect.Kind
	offset uintptr
	// item and itemSize are of what a pointer, slice or array holds. item waits, since a type may hold itself.
	item     func() []part
	itemSize uintptr
}

func appendParts(parts []part, t reflect.Type, offset uintptr) []part {
	p := part{t: t, kind: t.Kind(), offset: offset}
	switch p.kind {
	case reflect.Struct:
		shape := ShapeOf(t)
		if len(shape.Fields) == 0 && (shape.readsJSON || shape.readsText) {
			break // Only its encoding shows what it holds.
		}
		for _, f := range shape.Fields {
			at, outer := offset, t
			for _, i := range f.Index {
				at, outer = at+outer.Field(i).Offset, outer.Field(i).Type
			}
			if !f.Private {
				parts = appendParts(parts, f.Type, at)
			}
		}
		return parts
	case reflect.Pointer, reflect.Slice, reflect.Array:
		p.item, p.itemSize = sync.OnceValue(func() []part { return appendParts(nil, t.Elem(), 0) }), t.Elem().Size()
	}
	return append(parts, p)
}

func hashParts(hash uint64, parts []part, value unsafe.Pointer) uint64 {
	for i := range parts {
		p := &parts[i]
		switch at := unsafe.Add(value, p.offset); p.kind {
		case reflect.Bool, reflect.Int8, reflect.Uint8:
			hash = Mix(hash, uint64(*(*uint8)(at)))
		case reflect.Int16, reflect.Uint16:
			hash = Mix(hash, uint64(*(*uint16)(at)))
		case reflect.Int32, reflect.Uint32:
			hash = Mix(hash, uint64(*(*uint32)(at)))
		case reflect.Int64, reflect.Uint64:
			hash = Mix(hash, *(*uint64)(at))
		case reflect.Int, reflect.Uint:
			hash = Mix(hash, uint64(*(*int)(at)))
		case reflect.Float32:
			hash = mixFloat(hash, float64(*(*float32)(at)))
		case reflect.Float64:
			hash = mixFloat(hash, *(*float64)(at))
		case reflect.String:
			hash = MixString(hash, *(*string)(at))
		case reflect.Pointer:
			if item := *(*unsafe.Pointer)(at); item != nil {
				hash = p.hashItems(hash, item, 1)
			} else {
				hash = Mix(hash, 0)
			}
		case reflect.Slice:
			if first, n := sliceAt(at); n > 0 {
				hash = p.hashItems(hash, first, n)
			} else {
				hash = Mix(hash, 0)
			}
		case reflect.Array:
			hash = p.hashItems(hash, at, p.t.Len())
		default:
			data, _ := AppendPublic(nil, reflect.NewAt(p.t, at).Interface())
			hash = MixString(hash, string(data))
		}
	}
	return hash
}

func (p *part) hashItems(hash uint64, first unsafe.Pointer, n int) uint64 {
	hash = Mix(hash, uint64(n))
	item := p.item()
	for i := range uintptr(n) {
		hash = hashParts(hash, item, unsafe.Add(first, i*p.itemSize))
	}
	return hash
}

// mixFloat adds 0 to make -0 into 0, as leaving it out of the JSON does.
func mixFloat(hash uint64, x float64) uint64 { return Mix(hash, math.Float64bits(x+0)) }
