package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/text/suggest"
)

// Check returns an *Error for the first value under v that breaks its range, len or Choices. Decode
// checks only what it reads, and so not the zero that an absent key leaves.
func Check(v any) error { return check(reflect.ValueOf(v), untagged) }

func check(v reflect.Value, tags *Field) error {
	if !v.IsValid() {
		return nil
	}
	shape := ShapeOf(v.Type())
	switch kind := v.Kind(); {
	case kind == reflect.Pointer, kind == reflect.Interface:
		return check(v.Elem(), tags)
	case shape.writesItself:
		return nil
	case kind == reflect.Struct:
		return checkFields(v, shape)
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		return checkItems(v, tags)
	case kind == reflect.String:
		return checkText(v.String(), shape, tags)
	case v.CanInt(), v.CanUint(), v.CanFloat():
		if tags.Range != nil && !tags.Range.contains(v.Convert(reflect.TypeFor[float64]()).Float()) {
			return &Error{Problem: fmt.Sprintf("must be %v, not %v", tags.Range, v)}
		}
	}
	return nil
}

func checkFields(v reflect.Value, shape *Shape) error {
	for i := range shape.Fields {
		f := &shape.Fields[i]
		field := v.FieldByIndex(f.Index)
		if (f.Optional || f.Nullable || f.Private) && field.IsZero() {
			continue
		}
		if err := check(field, f); err != nil {
			return within(f.Name, err)
		}
	}
	return nil
}

func checkItems(v reflect.Value, tags *Field) error {
	if !tags.Len.contains(float64(v.Len())) {
		return wrongLength(tags.Len, v.Len())
	}
	each := itemTags(tags)
	if v.Kind() == reflect.Map {
		// In order, so that the same fault is named on every run.
		keys := slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			if err := check(v.MapIndex(key), each); err != nil {
				return within(clip(fmt.Sprint(key)), err)
			}
		}
		return nil
	}
	for i := range v.Len() {
		if err := check(v.Index(i), each); err != nil {
			return within("["+strconv.Itoa(i)+"]", err)
		}
	}
	return nil
}

func checkText(text string, shape *Shape, tags *Field) error {
	if shape.Choices != nil && !slices.Contains(shape.Choices, text) {
		return &Error{Problem: fmt.Sprintf("cannot be %q%s", clip(text), suggest.Hint(text, shape.Choices))}
	}
	if n := utf8.RuneCountInString(text); !tags.Len.contains(float64(n)) {
		return &Error{Problem: fmt.Sprintf("must have %v characters, not %d", tags.Len, n)}
	}
	return nil
}

func wrongLength(length *Bounds, n int) error {
	if length.Min == length.Max {
		return &Error{Problem: fmt.Sprintf("must have %v items, not %d", length.Min, n)}
	}
	return &Error{Problem: fmt.Sprintf("must have %v items, not %d", length, n)}
}
