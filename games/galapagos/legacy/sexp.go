package legacy

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/game"
)

const (
	// maxDepth is generous: the contest's library sends only flat lists.
	maxDepth = 16
	// maxItems is the length of the longest message that a bot has reason to send.
	maxItems = 4
)

// No error quotes the text, since it may be a login with a password in it.
var (
	errNotAList   = errors.New("the bot sent a message that does not begin with (")
	errOpenList   = errors.New("the bot sent a message that lacks its closing )")
	errOpenString = errors.New("the bot sent a message with a string that lacks its closing quote")
	errTrailing   = errors.New("the bot sent a message with text after its closing )")
	errTooDeep    = fmt.Errorf("%w: the bot sent a message with lists nested more than %d deep", game.ErrOverLimit, maxDepth)
)

// message is the top level of an s-expression. It points into the text that it was parsed from.
type message struct {
	// items holds the first atoms, without quotes but still escaped. A nested list is nil.
	items [maxItems][]byte
	// length counts all items.
	length int
}

// parse reads one list, without recursion or allocation. Bare and quoted atoms are alike.
func (m *message) parse(text []byte) error {
	*m = message{}
	at := skipSpace(text, 0)
	if at == len(text) || text[at] != '(' {
		return errNotAList
	}
	at++
	for depth := 1; depth > 0; {
		if at = skipSpace(text, at); at == len(text) {
			return errOpenList
		}
		start := at
		at++
		switch text[start] {
		case '(':
			m.add(depth, nil)
			if depth++; depth > maxDepth {
				return errTooDeep
			}
		case ')':
			depth--
		case '"':
			for ; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
			if at >= len(text) {
				return errOpenString
			}
			m.add(depth, text[start+1:at])
			at++
		default:
			for at < len(text) && !endsAtom[text[at]] {
				at++
			}
			m.add(depth, text[start:at])
		}
	}
	if skipSpace(text, at) != len(text) {
		return errTrailing
	}
	return nil
}

var (
	isSpace  = [256]bool{' ': true, '\t': true, '\n': true, '\r': true}
	endsAtom = [256]bool{' ': true, '\t': true, '\n': true, '\r': true, '(': true, ')': true, '"': true}
)

func skipSpace(text []byte, at int) int {
	for at < len(text) && isSpace[text[at]] {
		at++
	}
	return at
}

func (m *message) add(depth int, item []byte) {
	if depth > 1 {
		return
	}
	if m.length < maxItems {
		m.items[m.length] = item
	}
	m.length++
}

func (m *message) is(name string) bool { return string(m.items[0]) == name }

func (m *message) integer(i int) (n int, ok bool) {
	n, size := leadingInteger(m.items[i])
	return n, size > 0 && size == len(m.items[i])
}

// leadingInteger reads a number no longer than a C int, and returns its size in bytes, or 0.
func leadingInteger(text []byte) (n, size int) {
	const maxLength = len("-2147483648")
	sign := 1
	if len(text) > 1 && text[0] == '-' && text[1]-'0' <= 9 {
		sign, size = -1, 1
	}
	for ; size < min(len(text), maxLength) && text[size]-'0' <= 9; size++ {
		n = n*10 + int(text[size]-'0')
	}
	return sign * n, size
}

// text returns up to limit bytes of item i, as valid Unicode.
func (m *message) text(i, limit int) string {
	raw := m.items[i]
	var out strings.Builder
	out.Grow(min(len(raw), limit))
	for at := 0; at < len(raw) && out.Len() < limit; at++ {
		if raw[at] == '\\' && at+1 < len(raw) && (raw[at+1] == '\\' || raw[at+1] == '"') {
			at++
		}
		out.WriteByte(raw[at])
	}
	return strings.ToValidUTF8(out.String(), "\uFFFD")
}

// appendString adds a space and a quoted string. It drops NUL, which would end the bot's copy.
func appendString(out []byte, s string) []byte {
	out = append(out, ` "`...)
	for i := range len(s) {
		switch b := s[i]; b {
		case 0:
		case '"', '\\':
			out = append(out, '\\', b)
		default:
			out = append(out, b)
		}
	}
	return append(out, '"')
}

// appendInts adds numbers, each after a space.
func appendInts(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		switch {
		case uint(n) < 10:
			out = append(out, ' ', byte('0'+n))
		case uint(n) < 100:
			out = append(out, ' ', byte('0'+n/10), byte('0'+n%10))
		default:
			out = strconv.AppendInt(append(out, ' '), int64(n), 10)
		}
	}
	return out
}

// appendRow adds a space and a list of numbers.
func appendRow(out []byte, numbers ...int) []byte {
	start := len(out) + 1
	out = appendInts(append(out, ' '), numbers...)
	out[start] = '('
	return append(out, ')')
}

// appendList adds a list of a name and numbers.
func appendList(out []byte, name string, numbers ...int) []byte {
	return append(appendInts(openList(out, name), numbers...), ')')
}

func openList(out []byte, name string) []byte {
	return append(append(append(out, `("`...), name...), '"')
}
