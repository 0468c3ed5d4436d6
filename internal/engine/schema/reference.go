package schema

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// place is where a schema stands.
type place struct {
	// name is for the type, if it needs one. A title replaces it unless ref is set.
	name string
	// ref is the reference that leads straight here, if one does.
	ref string
}

// placedError has its whole path, which that of a reference to it must not lengthen.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

func within(step string, err error) error {
	if _, placed := errors.AsType[placedError](err); placed {
		return err
	}
	return codec.Within(step, err)
}

func (f *schemaFile) reference(ref string) (Type, error) {
	if t, met := f.types[ref]; met {
		if t == nil {
			return Type{}, problem("$ref", "leads back to itself; only an object with properties can hold itself")
		}
		again := *t
		again.Recursive = f.open[t.Def]
		return again, nil
	}
	data, path := lookUp(f.whole, ref)
	if data == nil {
		return Type{}, problem("$ref", `cannot be %.60q; define the type under "$defs" in this file, and write "#/$defs/NAME"`, ref)
	}
	f.types[ref] = nil
	t, err := f.part(data, place{f.nameAt(path), ref})
	if err != nil {
		for _, step := range slices.Backward(path) {
			err = within(step, err)
		}
		err = placedError{err}
	}
	f.types[ref] = &t
	return t, err
}

// nameAt names the type at a path as reading down to it does, so that a reference gives the same type.
func (f *schemaFile) nameAt(path []string) string {
	_, top := lookUp(f.whole, f.top)
	name := f.root
	for i := 1; i < len(path); i++ {
		switch path[i-1] {
		case "$defs", "definitions":
			if name = path[i]; slices.Equal(path[:i+1], top) {
				name = f.root
			}
			i++
		case "properties":
			name += goName(path[i])
			i++
		}
	}
	return name
}

// lookUp returns the value that a reference within a file leads to, or nil, and the path there.
func lookUp(data []byte, ref string) (_ []byte, path []string) {
	pointer, local := strings.CutPrefix(ref, "#")
	// Some generators escape a name such as Box<int>, and some do not.
	if plain, err := url.PathUnescape(pointer); err == nil {
		pointer = plain
	}
	if !local || !jsontext.Pointer(pointer).IsValid() {
		return nil, nil
	}
	for step := range jsontext.Pointer(pointer).Tokens() {
		parts := membersOf(data)
		_ = codec.Items(data, func(item []byte) bool {
			parts[strconv.Itoa(len(parts))] = item
			return true
		})
		data, path = parts[step], append(path, step)
	}
	return data, path
}
