package gametest

import (
	"bytes"
	"fmt"
	"reflect"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match/conformance"
)

// CheckPosition implements conformance.Values.
func (*subject) CheckPosition(position any) error { return checkOutput("position", position) }

// CheckView implements conformance.Values.
func (g *subject) CheckView(view any) error {
	if err := checkOutput("view", view); err != nil {
		return err
	}
	if err := codec.Decode(conformance.Encode(view), reflect.New(g.viewType).Interface(), codec.Options{}); err != nil {
		return fmt.Errorf("a Go bot could not read its view: %w", err)
	}
	return nil
}

// checkOutput checks a position or a view on its way to JSON.
func checkOutput(name string, v any) error {
	if path := findNullList(reflect.ValueOf(v)); path != nil {
		return fmt.Errorf("%s%s is null, which would break a bot's loop; make it an empty list", name, *path)
	}
	var plain bytes.Buffer
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return fmt.Errorf("the %s does not encode: %w", name, err)
	}
	if err := conformance.Equal(bytes.TrimSpace(plain.Bytes()), conformance.Encode(v)); err != nil {
		return fmt.Errorf("the platform's encoder and encoding/json disagree on the %s: %w", name, err)
	}
	return nil
}

// findNullList returns the path to the first list under v that would encode as null, or nil.
func findNullList(v reflect.Value) *string {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return findNullList(v.Elem())
		}
	case reflect.Slice, reflect.Array:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return nil
		}
		if v.Kind() == reflect.Slice && v.IsNil() {
			return new("")
		}
		for i := range v.Len() {
			if path := findNullList(v.Index(i)); path != nil {
				return new(fmt.Sprintf("[%d]%s", i, *path))
			}
		}
	case reflect.Map:
		for key, entry := range v.Seq2() {
			if path := findNullList(entry); path != nil {
				return new(fmt.Sprintf(".%v%s", key, *path))
			}
		}
	case reflect.Struct:
		for _, f := range codec.ShapeOf(v.Type()).Fields {
			field := v.FieldByIndex(f.Index)
			if (f.Optional || f.Nullable) && field.IsZero() {
				continue
			}
			if path := findNullList(field); path != nil {
				return new("." + f.Name + *path)
			}
		}
	}
	return nil
}
