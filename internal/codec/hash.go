package codec

import (
	"math"
	"math/bits"
	"reflect"
	"sync"
)

// Hasher folds a value, private fields aside, into a hash that is the same on every machine. It
// tells values apart far more cheaply than encoding them would, but is no defence against forgery.
type Hasher func(hash uint64, v reflect.Value) uint64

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

// HasherOf returns the hasher for values of type t.
func HasherOf(t reflect.Type) Hasher {
	switch zero := reflect.Zero(t); {
	case zero.CanInt():
		return func(hash uint64, v reflect.Value) uint64 { return Mix(hash, uint64(v.Int())) }
	case zero.CanUint():
		return func(hash uint64, v reflect.Value) uint64 { return Mix(hash, v.Uint()) }
	case zero.CanFloat():
		// Adding 0 makes -0 into 0, as leaving it out of the JSON does.
		return func(hash uint64, v reflect.Value) uint64 { return Mix(hash, math.Float64bits(v.Float()+0)) }
	}
	switch t.Kind() {
	case reflect.Bool:
		return func(hash uint64, v reflect.Value) uint64 {
			if v.Bool() {
				return Mix(hash, 1)
			}
			return Mix(hash, 0)
		}
	case reflect.String:
		return func(hash uint64, v reflect.Value) uint64 { return MixString(hash, v.String()) }
	case reflect.Struct:
		return structHasher(t)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return holderHasher(t)
	}
	return func(hash uint64, v reflect.Value) uint64 {
		data, _ := Append(nil, WithoutPrivate(v.Interface()))
		return MixString(hash, string(data))
	}
}

func holderHasher(t reflect.Type) Hasher {
	// Made on first use, since a type may hold itself.
	held := sync.OnceValue(func() Hasher { return HasherOf(t.Elem()) })
	if t.Kind() == reflect.Pointer {
		return func(hash uint64, v reflect.Value) uint64 {
			if v.IsNil() {
				return hash + 1
			}
			return held()(Mix(hash, 1), v.Elem())
		}
	}
	return func(hash uint64, v reflect.Value) uint64 {
		n := v.Len()
		if hash = Mix(hash, uint64(n)); n > 0 {
			item := held()
			for i := range n {
				hash = item(hash, v.Index(i))
			}
		}
		return hash
	}
}

func structHasher(t reflect.Type) Hasher {
	type part struct {
		index []int
		hash  Hasher
	}
	var parts []part
	for _, f := range ShapeOf(t).Fields {
		if !f.Private {
			parts = append(parts, part{f.Index, HasherOf(f.Type)})
		}
	}
	return func(hash uint64, v reflect.Value) uint64 {
		for _, p := range parts {
			hash = p.hash(hash, v.FieldByIndex(p.index))
		}
		return hash
	}
}
