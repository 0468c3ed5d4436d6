package codec

import (
	"math"
	"math/bits"
	"reflect"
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

// MixValue folds what a pointer points to, private fields aside, into a hash that is the same on
// every machine. It is no defence against forgery. The result must never change: a resumed run or
// contest finds repeated matches by comparing new fingerprints with stored ones.
func MixValue(hash uint64, pointer any) uint64 {
	return mixValue(hash, reflect.ValueOf(pointer).Elem())
}

func mixValue(hash uint64, v reflect.Value) uint64 {
	switch v.Kind() {
	case reflect.Bool:
		if v.Bool() {
			return Mix(hash, 1)
		}
		return Mix(hash, 0)
	case reflect.Int, reflect.Int64:
		return Mix(hash, uint64(v.Int()))
	case reflect.Int8, reflect.Int16, reflect.Int32:
		return Mix(hash, uint64(v.Int())&(1<<v.Type().Bits()-1))
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return Mix(hash, v.Uint())
	case reflect.Float32, reflect.Float64:
		// Adding 0 turns -0 into 0, as leaving it out of the JSON does.
		return Mix(hash, math.Float64bits(v.Float()+0))
	case reflect.String:
		return MixString(hash, v.String())
	case reflect.Pointer:
		if v.IsNil() {
			return Mix(hash, 0)
		}
		return mixValue(Mix(hash, 1), v.Elem())
	case reflect.Slice, reflect.Array:
		hash = Mix(hash, uint64(v.Len()))
		for i := range v.Len() {
			hash = mixValue(hash, v.Index(i))
		}
		return hash
	case reflect.Struct:
		if shape := ShapeOf(v.Type()); len(shape.Fields) > 0 || !shape.readsJSON && !shape.readsText {
			for i := range shape.Fields {
				if f := &shape.Fields[i]; !f.Private {
					hash = mixValue(hash, v.FieldByIndex(f.Index))
				}
			}
			return hash
		}
	}
	// Maps, interfaces and opaque structs are hashed by their JSON. One that has none hashes as empty.
	data, _ := AppendPublic(nil, v.Addr().Interface())
	return MixString(hash, string(data))
}
