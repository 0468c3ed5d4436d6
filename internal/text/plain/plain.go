// Package plain keeps text from bots and users harmless on a terminal.
package plain

import (
	"strconv"
	"strings"
	"unicode"
)

// Text spells out the control characters in s, but for tabs and line ends.
func Text(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t") }

// Line spells out every control character in s.
func Line(s string) string { return escape(s, "") }

// IsControl reports whether r acts on a terminal, or reorders the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escape(s, allowed string) string {
	var out strings.Builder
	for _, r := range s {
		if IsControl(r) && !strings.ContainsRune(allowed, r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Shorten cuts s to n characters, marking the cut.
func Shorten(s string, n int) string {
	count := 0
	for i := range s {
		if count++; count > n {
			return s[:i] + "…"
		}
	}
	return s
}
