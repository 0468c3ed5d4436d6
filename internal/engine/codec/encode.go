package codec

import (
	"reflect"
	"sync"

	gojson "github.com/goccy/go-json"
)

// Append adds the JSON of v to dst, on one line with no newline. The bytes are those that
// encoding/json gives for a pointer to v, without its HTML escapes. A field or an item of type any is
// written as v is, so that a position reads the same alone and within a message. Either costs an
// allocation unless it is a pointer.
//
// An omitempty json.RawMessage with the tag codec:"verbatim" is trusted to be JSON on one line.
func Append(dst []byte, v any) ([]byte, error) { return encode(dst, v, style{}) }

// AppendPublic is Append with the private fields zeroed.
func AppendPublic(dst []byte, v any) ([]byte, error) { return encode(dst, v, style{public: true}) }

// AppendBrief is AppendPublic with numbers rounded to three decimals.
func AppendBrief(dst []byte, v any) ([]byte, error) {
	return encode(dst, v, style{public: true, rounded: true})
}

// style is a way to write values.
type style struct{ public, rounded bool }

// encoder is the memory that encoding reuses.
type encoder struct {
	// err is the first failure. What is written after it is thrown away.
	err error
	// depth counts the interfaces that the value in hand lies within.
	depth   int
	floats  floatTexts
	library *gojson.Encoder
	// output is what the library has written.
	output []byte
}

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.library = gojson.NewEncoder(e)
	e.library.SetEscapeHTML(false)
	return e
}}

// Write takes the library's output.
func (e *encoder) Write(p []byte) (int, error) {
	e.output = append(e.output, p...)
	return len(p), nil
}

func encode(dst []byte, v any, s style) ([]byte, error) {
	e := encoders.Get().(*encoder)
	e.err, e.depth = nil, 0
	out := e.dynamic(dst, v, s)
	err := e.err
	encoders.Put(e)
	if err != nil {
		return dst, err
	}
	return out, nil
}

// deepest is where the library takes over, since it can tell a cycle.
const deepest = 32

// dynamic writes a value by the plan for its type.
func (e *encoder) dynamic(dst []byte, v any, s style) []byte {
	value := reflect.ValueOf(v)
	switch isPointer := value.Kind() == reflect.Pointer; {
	case v == nil, isPointer && value.IsNil():
		return append(dst, "null"...)
	case e.depth >= deepest:
		return e.plain(dst, v, s)
	case !isPointer:
		target := reflect.New(value.Type())
		target.Elem().Set(value)
		value = target
	}
	e.depth++
	dst = writerOf(value.Type().Elem(), s)(e, dst, value.UnsafePointer())
	e.depth--
	return dst
}

// plain leaves a value to the library. It defines the bytes that every plan must give.
func (e *encoder) plain(dst []byte, v any, s style) []byte {
	if s.public {
		v = WithoutPrivate(v)
	}
	e.output = e.output[:0]
	if err := e.library.Encode(v); err != nil {
		if e.err == nil {
			e.err = err
		}
		return dst
	}
	return s.appendJSON(dst, e.output[:len(e.output)-len("\n")])
}

// appendJSON adds what is JSON already.
func (s style) appendJSON(dst, text []byte) []byte {
	if s.rounded {
		return appendRounded(dst, text)
	}
	return append(dst, text...)
}
