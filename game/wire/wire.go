// Package wire reads and writes JSON as the platform does, for a game's Load, Decode and legacy
// adapter.
//
// Keys are named by json tags, as for encoding/json, and match case-sensitively. In reading, a key
// whose value is null is absent, an absent key leaves its field as it was, and 15.0 is an integer.
// Structs, maps and arrays are filled in place, so they can hold defaults; slices are replaced, and
// an array needs exactly its length. A list's null item stands for an empty object.
//
// A doc tag describes a field to bot authors. A bout tag holds any of these, with commas between:
//
//	required     the key must be given
//	range=1..64  bounds on a number, or on each number in a list
//	len=0..100   bounds on the number of a list's items or a string's characters
//	nullable     a list or a non-pointer value that may be null in output
//	private      only the seat that sent it may read it; it affects neither play nor checksum
//	closed       on a field named _: the struct refuses keys that it does not have
//
// Rules are always read as if closed, and a user may not give one twice or as null. Every number in
// them needs a range.
//
// A private field is zeroed wherever it lies: also within a value of type any, and before a
// MarshalJSON method is called. JSON that is already encoded, as in a json.RawMessage, has no tags.
//
// A map's keys are strings, integers, or of a type with MarshalText and UnmarshalText methods.
//
// A type with the method Choices() []string is one of those strings in JSON. If it has no
// UnmarshalText method, any other string is refused.
//
// Schemas and starter bots are generated from these tags, so a type with its own MarshalJSON still
// has to have tagged fields that describe its output.
package wire

import "github.com/bout-arena/bout/internal/engine/codec"

// Unmarshal reads data into the value that into points to. An error names the field, in words for a
// bot's author: `plant[0].x must be a whole number, not "3"`.
func Unmarshal(data []byte, into any) error { return codec.Decode(data, into, codec.Options{}) }

// Append adds the JSON of v to dst, on one line with no newline.
func Append(dst []byte, v any) ([]byte, error) { return codec.Append(dst, v) }
