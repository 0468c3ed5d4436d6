package codec

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"
	"unsafe"
)

// scalarWriter returns nil for a kind that is left to the library.
func scalarWriter(kind reflect.Kind, s style) writer {
	switch kind {
	case reflect.Bool:
		return writeBool
	case reflect.Int:
		return writeInteger[int]
	case reflect.Int8:
		return writeInteger[int8]
	case reflect.Int16:
		return writeInteger[int16]
	case reflect.Int32:
		return writeInteger[int32]
	case reflect.Int64:
		return writeInteger[int64]
	case reflect.Uint8:
		return writeInteger[uint8]
	case reflect.Uint16:
		return writeInteger[uint16]
	case reflect.Uint32:
		return writeInteger[uint32]
	case reflect.String:
		return writeString
	case reflect.Float64:
		if s.rounded {
			return writeRoundedFloat
		}
		return writeFloat
	}
	return nil
}

func writeBool(_ *encoder, dst []byte, at unsafe.Pointer) []byte {
	if *(*bool)(at) {
		return append(dst, "true"...)
	}
	return append(dst, "false"...)
}

func writeInteger[T int | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32](_ *encoder, dst []byte, at unsafe.Pointer) []byte {
	n := int64(*(*T)(at))
	if uint64(n) < uint64(len(smallInts)) {
		return appendSmall(dst, uint(n))
	}
	return strconv.AppendInt(dst, n, 10)
}

// smallInts holds each number's digits in its low bytes, and their count in the highest.
var smallInts = func() (table [1000]uint32) {
	for n := range table {
		var text [4]byte
		text[3] = byte(len(strconv.AppendInt(text[:0], int64(n), 10)))
		table[n] = binary.LittleEndian.Uint32(text[:])
	}
	return table
}()

func appendSmall(dst []byte, n uint) []byte {
	text := smallInts[n]
	return binary.LittleEndian.AppendUint32(dst, text)[:len(dst)+int(text>>24)]
}

func writeString(e *encoder, dst []byte, at unsafe.Pointer) []byte {
	text := *(*string)(at)
	for i := range len(text) {
		if c := text[i]; c < ' ' || c >= utf8.RuneSelf || c == '"' || c == '\\' {
			return e.plain(dst, (*string)(at), style{})
		}
	}
	return append(append(append(dst, '"'), text...), '"')
}

// shortText is a few bytes in a block of fixed size, which is copied without a call.
type shortText struct {
	block  [32]byte
	length uint8
}

func (t *shortText) set(text []byte) (fits bool) {
	t.length = uint8(copy(t.block[:], text))
	return len(text) <= len(t.block)
}

func (t *shortText) appendTo(dst []byte) []byte {
	n := len(dst)
	if cap(dst)-n < len(t.block) {
		dst = slices.Grow(dst, len(t.block))
	}
	*(*[32]byte)(dst[n : n+32]) = t.block
	return dst[:n+int(t.length)]
}

// floatTexts remembers the text of recent numbers. Finding a float's shortest digits takes ten times
// as long as copying them, and most numbers of a position are written again: for the other seat,
// for the replay, and at the next step.
type floatTexts [1 << floatSlotBits]floatText

const floatSlotBits = 10

type floatText struct {
	bits uint64
	// Each is empty until it is needed.
	exact, rounded shortText
}

// float returns the entry for x, with its exact text. It has none if JSON has no such number.
func (e *encoder) float(x float64) *floatText {
	bits := math.Float64bits(x)
	f := &e.floats[bits*0x9e3779b97f4a7c15>>(64-floatSlotBits)]
	if f.bits == bits && f.exact.length > 0 {
		return f
	}
	f.bits, f.rounded.length = bits, 0
	if size := math.Abs(x); x == 0 || 1e-6 <= size && size < 1e21 {
		f.exact.length = uint8(len(strconv.AppendFloat(f.exact.block[:0], x, 'f', -1, 64)))
	} else {
		f.exact.set(e.plain(f.exact.block[:0], x, style{}))
	}
	return f
}

func writeFloat(e *encoder, dst []byte, at unsafe.Pointer) []byte {
	return e.float(*(*float64)(at)).exact.appendTo(dst)
}

func writeRoundedFloat(e *encoder, dst []byte, at unsafe.Pointer) []byte {
	f := e.float(*(*float64)(at))
	if f.rounded.length == 0 {
		f.rounded.set(appendRounded(f.rounded.block[:0], f.exact.block[:f.exact.length]))
	}
	return f.rounded.appendTo(dst)
}
