package codec

import (
	"bytes"
	"reflect"
	"sync"

	gojson "github.com/goccy/go-json"
)

// Append adds the JSON of v to dst, on one line with no newline. The bytes are those that
// encoding/json gives for a pointer to v, without its HTML escapes.
func Append(dst []byte, v any) ([]byte, error) { return encode(dst, v, appendExact) }

// AppendPublic is Append with the private fields zeroed.
func AppendPublic(dst []byte, v any) ([]byte, error) { return Append(dst, WithoutPrivate(v)) }

// AppendBrief is AppendPublic with numbers rounded to three decimals.
func AppendBrief(dst []byte, v any) ([]byte, error) {
	return encode(dst, WithoutPrivate(v), appendRounded)
}

func appendExact(dst, src []byte) []byte { return append(dst, src...) }

// encoder is the memory that encoding reuses.
type encoder struct {
	json   *gojson.Encoder
	output bytes.Buffer
}

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.json = gojson.NewEncoder(&e.output)
	e.json.SetEscapeHTML(false)
	return e
}}

func encode(dst []byte, v any, add func(dst, src []byte) []byte) ([]byte, error) {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	e.output.Reset()
	if err := e.json.Encode(Addressable(v)); err != nil {
		return dst, err
	}
	return add(dst, bytes.TrimSuffix(e.output.Bytes(), []byte("\n"))), nil
}

// Addressable returns v as a pointer, so that MarshalJSON methods with pointer receivers are called.
// Use it on a value that goes into a field of type any, which is then written as it would be alone.
func Addressable(v any) any {
	value := reflect.ValueOf(v)
	if v == nil || value.Kind() == reflect.Pointer {
		return v
	}
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer.Interface()
}
