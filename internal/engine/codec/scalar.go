package codec

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

func (d *decoder) scalar(v reflect.Value, shape *Shape, tags *Field) error {
	raw, err := d.tokens.ReadValue()
	if err != nil {
		return err
	}
	switch {
	case shape.readsText || v.Kind() == reflect.String:
		if raw.Kind() != '"' {
			return mismatch("a string", raw)
		}
		return setText(v, shape, d.unquote(raw), tags)
	case v.Kind() == reflect.Bool:
		if raw.Kind() != 't' && raw.Kind() != 'f' {
			return mismatch("true or false", raw)
		}
		v.SetBool(raw.Kind() == 't')
		return nil
	case v.CanFloat():
		return setFloat(v, raw, tags.Range)
	case v.CanInt() || v.CanUint():
		return setInteger(v, raw, tags.Range)
	}
	panic(fmt.Sprintf("%s has no JSON form", v.Type()))
}

// setKey reads a map's key, which JSON always writes as a string.
func setKey(key reflect.Value, text []byte) error {
	shape := ShapeOf(key.Type())
	if shape.readsText || key.Kind() == reflect.String {
		return setText(key, shape, text, untagged)
	}
	if !key.CanInt() && !key.CanUint() {
		return &Error{Problem: fmt.Sprintf("cannot be read, since a %s cannot be a key in JSON", key.Type())}
	}
	if number := jsontext.Value(text); !number.IsValid() || setInteger(key, number, nil) != nil {
		return &Error{Problem: fmt.Sprintf("is not a valid key: it must be a whole number that fits in the type %s", key.Kind())}
	}
	return nil
}

func setText(v reflect.Value, shape *Shape, text []byte, tags *Field) error {
	if shape.readsText {
		return wrapInvalid(v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(text))
	}
	for _, choice := range shape.Choices {
		if choice == string(text) {
			v.SetString(choice)
			return nil
		}
	}
	if err := checkText(string(text), shape, tags); err != nil {
		return err
	}
	v.SetString(string(text))
	return nil
}

func setFloat(v reflect.Value, raw jsontext.Value, bounds *Bounds) error {
	if raw.Kind() != '0' {
		return mismatch("a number", raw)
	}
	x, err := strconv.ParseFloat(string(raw), v.Type().Bits())
	if !bounds.contains(x) {
		return mismatch(bounds.String(), raw)
	}
	if err != nil {
		return mismatch("a finite number", raw)
	}
	v.SetFloat(x)
	return nil
}

// exactIntegers is the size up to which a float64 holds every integer.
const exactIntegers = 1 << 53

func setInteger(v reflect.Value, raw jsontext.Value, bounds *Bounds) error {
	if raw.Kind() != '0' {
		return mismatch("a whole number", raw)
	}
	n, err := strconv.ParseInt(string(raw), 10, 64)
	x, fits := float64(n), err == nil
	if !fits {
		// The infinity that stands for an overflow is judged below, like any other large number.
		x, _ = strconv.ParseFloat(string(raw), 64)
		if x != math.Trunc(x) {
			return mismatch("a whole number", raw)
		}
		if fits = math.Abs(x) <= exactIntegers; fits {
			n = int64(x)
		}
	}
	switch {
	case !bounds.contains(x):
		return mismatch(bounds.String(), raw)
	case v.CanInt() && fits && !v.OverflowInt(n):
		v.SetInt(n)
	case v.CanUint() && n < 0:
		return mismatch("0 or more", raw)
	case v.CanUint() && fits && !v.OverflowUint(uint64(n)):
		v.SetUint(uint64(n))
	default:
		large, err := strconv.ParseUint(string(raw), 10, 64)
		if err != nil || !v.CanUint() || v.OverflowUint(large) {
			return mismatch(fmt.Sprintf("a whole number that fits in %d bits", v.Type().Bits()), raw)
		}
		v.SetUint(large)
	}
	return nil
}
