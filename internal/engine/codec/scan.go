package codec

import (
	"github.com/go-json-experiment/json/jsontext"
)

// Members calls each with every key of a JSON object and its value, null ones included. The key is
// valid during the call, and the value is a part of data.
func Members(data []byte, each func(key, value []byte)) error {
	d := newDecoder(data, Options{})
	defer d.release()
	err := d.open('{', "an object")
	for err == nil && d.tokens.PeekKind() != '}' {
		var raw jsontext.Value
		if raw, err = d.tokens.ReadValue(); err != nil {
			break
		}
		key := d.unquote(raw)
		if raw, err = d.tokens.ReadValue(); err == nil {
			end := int(d.tokens.InputOffset())
			each(key, data[end-len(raw):end])
		}
	}
	if err == nil {
		_, err = d.tokens.ReadToken()
	}
	if err != nil {
		return syntaxError(err, len(data))
	}
	return nil
}

// Items calls each with every item of a JSON list, as a part of data, until it returns false.
func Items(data []byte, each func(item []byte) bool) error {
	d := newDecoder(data, Options{})
	defer d.release()
	if err := d.open('[', "a list"); err != nil {
		return syntaxError(err, len(data))
	}
	for d.tokens.PeekKind() != ']' {
		raw, err := d.tokens.ReadValue()
		if err != nil {
			return syntaxError(err, len(data))
		}
		if end := int(d.tokens.InputOffset()); !each(data[end-len(raw) : end]) {
			break
		}
	}
	return nil
}
