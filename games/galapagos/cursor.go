package galapagos

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/game/wire"
)

// cursor splits JSON into its values. The platform has validated the text, and a tokenizer that did so
// again would take most of the time in a turn of hundreds of orders. On other text it still ends.
type cursor struct {
	data []byte
	at   int
}

// peek skips space, commas and colons, and returns the next byte, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.at < len(c.data); c.at++ {
		if b := c.data[c.at]; b > ' ' && b != ',' && b != ':' {
			return b
		}
	}
	return 0
}

// enter steps into the next value, if it begins with this bracket.
func (c *cursor) enter(bracket byte) bool {
	if c.peek() != bracket {
		return false
	}
	c.at++
	return true
}

// more reports whether the object or list has another item, and otherwise steps out of it.
func (c *cursor) more() bool {
	b := c.peek()
	if b == '}' || b == ']' {
		c.at++
		return false
	}
	return b != 0
}

func (c *cursor) key() []byte {
	key, _ := unquote(c.value())
	return key
}

// value consumes the next value and returns its text.
func (c *cursor) value() []byte {
	b := c.peek()
	start := c.at
	for depth := 0; b != 0; b = c.peek() {
		data, i := c.data, c.at+1
		switch b {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			for ; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			i = min(i+1, len(data))
		default:
			for i < len(data) && data[i] > ' ' && data[i] != ',' && data[i] != '}' && data[i] != ']' {
				i++
			}
		}
		if c.at = i; depth <= 0 {
			break
		}
	}
	return c.data[start:c.at]
}

// unquote returns the text of a value that is a string.
func unquote(value []byte) (text []byte, ok bool) {
	if len(value) < 2 || value[0] != '"' {
		return nil, false
	}
	text = value[1 : len(value)-1]
	for _, b := range text {
		if b == '\\' || b > '~' {
			// The only error left is bad Unicode, which has then been replaced.
			text, _ = jsontext.AppendUnquote(nil, value)
			break
		}
	}
	return text, true
}

// wholeNumber returns the number in a value that is an integer, however it is spelt.
func wholeNumber(value []byte) (n int, ok bool) {
	digits, negative := bytes.CutPrefix(value, []byte("-"))
	n, size := leadingDigits(digits)
	switch rest := digits[size:]; {
	case size == 0:
		return 0, false
	case len(rest) > 0 && string(rest) != ".0":
		var unusual int
		err := wire.Unmarshal(value, &unusual)
		return unusual, err == nil
	case negative:
		return -n, true
	}
	return n, true
}

// leadingDigits reads up to nine digits, and returns their value and how many there were.
func leadingDigits(text []byte) (n, size int) {
	for ; size < min(len(text), 9) && text[size]-'0' <= 9; size++ {
		n = n*10 + int(text[size]-'0')
	}
	return n, size
}
