package codec

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/text/suggest"
)

// Options adjust Decode.
type Options struct {
	// Root starts the path in an error.
	Root string
	// Closed makes every struct refuse unknown keys.
	Closed bool
	// Strict refuses a key that is given twice, and a null in place of a value. It is for what people
	// write, in which either is a mistake that would otherwise pass unnoticed.
	Strict bool
}

// lenient are the tokenizer's options: bad Unicode is replaced, and the last of two equal keys counts.
var lenient = jsonv2.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

var uniqueKeys = jsonv2.JoinOptions(jsontext.AllowInvalidUTF8(true))

type decoder struct {
	tokens  jsontext.Decoder
	input   bytes.Buffer
	scratch []byte
	options Options
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func newDecoder(data []byte, options Options) *decoder {
	d := decoders.Get().(*decoder)
	d.input, d.options = *bytes.NewBuffer(data), options
	if options.Strict {
		d.tokens.Reset(&d.input, uniqueKeys)
	} else {
		d.tokens.Reset(&d.input, lenient)
	}
	return d
}

func (d *decoder) release() {
	d.input = bytes.Buffer{}
	d.tokens.Reset(&d.input, lenient)
	decoders.Put(d)
}

// untagged stands for the tags of a value that is not a struct's field.
var untagged = new(Field)

// Decode reads data into the value that into points to, as package wire describes. Its error is an
// *Error or a *SyntaxError.
func Decode(data []byte, into any, options Options) error {
	d := newDecoder(data, options)
	defer d.release()
	err := d.item(reflect.ValueOf(into).Elem(), untagged)
	if err == nil {
		end := int(d.tokens.InputOffset())
		if _, rest := d.tokens.ReadToken(); !errors.Is(rest, io.EOF) {
			err = &SyntaxError{Offset: end, Cause: "text follows the value"}
		}
	}
	if err != nil {
		return within(options.Root, syntaxError(err, len(data)))
	}
	return nil
}

// item reads a value that has no key to be absent with, so that null needs a meaning of its own.
func (d *decoder) item(v reflect.Value, tags *Field) error {
	shape := ShapeOf(v.Type())
	if d.tokens.PeekKind() == 'n' && !shape.readsJSON && !shape.readsText {
		switch {
		case isNilable(v):
			return d.tokens.SkipValue()
		case v.Kind() == reflect.Struct && !d.options.Strict:
			if err := d.tokens.SkipValue(); err != nil {
				return err
			}
			return missing(shape, nil)
		}
	}
	return d.value(v, tags)
}

func isNilable(v reflect.Value) bool {
	kind := v.Kind()
	return kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Map || kind == reflect.Slice
}

// member reads the value of an object's key. Only strict decoding gets here with a null, and takes it
// just where it says that v is as it is, so that what was encoded can be read again.
func (d *decoder) member(v reflect.Value, tags *Field) error {
	if !d.options.Strict || d.tokens.PeekKind() != 'n' {
		return d.value(v, tags)
	}
	if now, err := Append(nil, v.Addr().Interface()); err == nil && string(now) == "null" && !tags.Optional {
		return d.tokens.SkipValue()
	}
	return &Error{Problem: "cannot be null; give it a value, or leave it out to keep the one it has"}
}

func (d *decoder) value(v reflect.Value, tags *Field) error {
	shape := ShapeOf(v.Type())
	if shape.readsJSON {
		return d.custom(v)
	}
	if shape.readsText {
		return d.scalar(v, shape, tags)
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return d.value(v.Elem(), tags)
	case reflect.Struct:
		return d.object(v, shape)
	case reflect.Map:
		return d.entries(v, tags)
	case reflect.Slice, reflect.Array:
		return d.list(v, tags)
	case reflect.Interface:
		return d.custom(v)
	}
	return d.scalar(v, shape, tags)
}

// custom leaves a value to its own UnmarshalJSON, or an interface to the standard library.
func (d *decoder) custom(v reflect.Value) error {
	raw, err := d.tokens.ReadValue()
	if err != nil {
		return err
	}
	if reader, ok := v.Addr().Interface().(json.Unmarshaler); ok {
		err = reader.UnmarshalJSON(raw)
	} else {
		err = json.Unmarshal(raw, v.Addr().Interface())
	}
	return wrapInvalid(err)
}

// wrapInvalid turns a type's own error into an *Error, which can be given a path.
func wrapInvalid(err error) error {
	if _, hasPath := errors.AsType[*Error](err); err == nil || hasPath {
		return err
	}
	return &Error{Problem: "is not valid: " + err.Error()}
}

// open consumes the bracket that starts an object or a list.
func (d *decoder) open(bracket jsontext.Kind, want string) error {
	if d.tokens.PeekKind() == bracket {
		_, err := d.tokens.ReadToken()
		return err
	}
	raw, err := d.tokens.ReadValue()
	if err != nil {
		return err
	}
	return mismatch(want, raw)
}

// key returns an object's next key, valid until the next read. Unless decoding is strict, it skips
// those whose value is null. At the end of the object it consumes the bracket and returns false.
func (d *decoder) key() (key []byte, ok bool, err error) {
	for d.tokens.PeekKind() != '}' {
		raw, err := d.tokens.ReadValue()
		if err != nil {
			return nil, false, err
		}
		key = d.unquote(raw)
		if d.options.Strict || d.tokens.PeekKind() != 'n' {
			return key, true, nil
		}
		if err := d.tokens.SkipValue(); err != nil {
			return nil, false, err
		}
	}
	_, err = d.tokens.ReadToken()
	return nil, false, err
}

func (d *decoder) unquote(raw jsontext.Value) []byte {
	// The only error left is bad Unicode, which has then been replaced.
	d.scratch, _ = jsontext.AppendUnquote(d.scratch[:0], raw)
	return d.scratch
}

func (d *decoder) object(v reflect.Value, shape *Shape) error {
	if err := d.open('{', "an object"); err != nil {
		return err
	}
	given := make([]int, 0, 16)
	for {
		key, ok, err := d.key()
		if err != nil {
			return err
		}
		if !ok {
			return missing(shape, given)
		}
		i, known := shape.byName[string(key)]
		if !known {
			if d.options.Closed || shape.Closed {
				return UnknownKey(string(key), shape.Names())
			}
			if err := d.tokens.SkipValue(); err != nil {
				return err
			}
			continue
		}
		field := &shape.Fields[i]
		if err := d.member(v.FieldByIndex(field.Index), field); err != nil {
			return within(field.Name, err)
		}
		if field.Required && !slices.Contains(given, i) {
			given = append(given, i)
		}
	}
}

func missing(shape *Shape, given []int) error {
	for i := range shape.Fields {
		if shape.Fields[i].Required && !slices.Contains(given, i) {
			return &Error{Path: shape.Fields[i].Name, Problem: "is missing"}
		}
	}
	return nil
}

// UnknownKey is the error for a key that is none of names.
func UnknownKey(key string, names []string) error {
	problem := "is not a known key" + suggest.Hint(key, names)
	if key == "" {
		key = `""`
	}
	return &Error{Path: clip(key), Problem: problem, UnknownKey: true}
}

// entries merges an object into a map.
func (d *decoder) entries(v reflect.Value, tags *Field) error {
	if err := d.open('{', "an object"); err != nil {
		return err
	}
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for {
		name, ok, err := d.key()
		if err != nil || !ok {
			return err
		}
		path := clip(string(name))
		key, entry := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := setKey(key, name); err != nil {
			return within(path, err)
		}
		if old := v.MapIndex(key); old.IsValid() {
			entry.Set(old)
		}
		if err := d.member(entry, itemTags(tags)); err != nil {
			return within(path, err)
		}
		v.SetMapIndex(key, entry)
	}
}

// itemTags passes a range, but not a length, down to what a list or a map holds.
func itemTags(tags *Field) *Field {
	if tags.Len == nil {
		return tags
	}
	return &Field{Range: tags.Range}
}

func (d *decoder) list(v reflect.Value, tags *Field) error {
	if err := d.open('[', "a list"); err != nil {
		return err
	}
	length := tags.Len
	if v.Kind() == reflect.Array {
		length = &Bounds{float64(v.Len()), float64(v.Len())}
	} else {
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	}
	n, each := 0, itemTags(tags)
	for ; d.tokens.PeekKind() != ']'; n++ {
		if length != nil && float64(n) >= length.Max {
			if err := d.tokens.SkipValue(); err != nil {
				return err
			}
			continue
		}
		if v.Kind() == reflect.Slice {
			v.Grow(1)
			v.SetLen(n + 1)
		}
		if err := d.item(v.Index(n), each); err != nil {
			return within("["+strconv.Itoa(n)+"]", err)
		}
	}
	if !length.contains(float64(n)) {
		return wrongLength(length, n)
	}
	_, err := d.tokens.ReadToken()
	return err
}
