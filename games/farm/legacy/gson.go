package legacy

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// text builds JSON as the original's Gson wrote it. Each method adds a literal, then a value.
type text []byte

func (t *text) raw(literal string) { *t = append(*t, literal...) }

func (t *text) int(literal string, n int) {
	*t = strconv.AppendInt(append(*t, literal...), int64(n), 10)
}

func (t *text) bool(literal string, b bool) { *t = strconv.AppendBool(append(*t, literal...), b) }

// name adds a string that needs no escapes.
func (t *text) name(literal, name string) {
	*t = append(append(append(append(*t, literal...), '"'), name...), '"')
}

// double adds a number as Java prints it: 300.0, 2.5, 1.0E7, 5.0E-4.
func (t *text) double(literal string, x float64) {
	format := byte('f')
	if size := math.Abs(x); size >= 1e7 || 0 < size && size < 1e-3 {
		format = 'e'
	}
	var scratch [32]byte
	digits, exponent, scientific := bytes.Cut(strconv.AppendFloat(scratch[:0], x, format, -1, 64), []byte("e"))
	*t = append(append(*t, literal...), digits...)
	if bytes.IndexByte(digits, '.') < 0 {
		t.raw(".0")
	}
	if scientific {
		power, _ := strconv.Atoi(string(exponent))
		t.int("E", power)
	}
}

// string adds any text, with the escapes that Gson uses to be safe in HTML.
func (t *text) string(literal, s string) {
	t.raw(literal)
	t.raw(`"`)
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			*t = append(*t, '\\', byte(r))
		case r >= '\b' && r <= '\r' && r != '\v':
			*t = append(*t, '\\', "btn fr"[r-'\b'])
		case r < ' ' || r == '<' || r == '>' || r == '&' || r == '=' || r == '\'' || r == '\u2028' || r == '\u2029':
			*t = fmt.Appendf(*t, `\u%04x`, r)
		default:
			t.raw(string(r))
		}
	}
	t.raw(`"`)
}

func (t *text) strings(literal string, list []string) {
	t.raw(literal)
	t.raw("[")
	for i, s := range list {
		t.string(comma(i), s)
	}
	t.raw("]")
}

// comma is what goes before item i of a list.
func comma(i int) string {
	if i == 0 {
		return ""
	}
	return ","
}
