// Package plain keeps text from bots and users harmless on a terminal.
package plain

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// MaxMarks is the most combining marks that are shown on one letter. Tibetan and pointed Hebrew need three.
const MaxMarks = 3

// Text is Line, but keeps tabs and line ends.
func Text(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t") }

// Line keeps s within its place on one line. It spells out control characters and signs that are far
// wider than their cells, and cuts a stack of combining marks short.
func Line(s string) string { return escape(s, "") }

// IsControl reports whether r acts on a terminal, or reorders the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func escape(s, allowed string) string {
	var out strings.Builder
	marks := 0
	for _, r := range s {
		isMark := unicode.In(r, unicode.Mn, unicode.Me)
		if isMark {
			marks++
		} else if !unicode.In(r, unicode.Mc, unicode.Cf) { // Those do not start a new letter.
			marks = 0
		}
		switch {
		case isMark && marks == MaxMarks+1:
			out.WriteRune('…')
		case isMark && marks > MaxMarks:
		case IsControl(r) && !strings.ContainsRune(allowed, r) || isOutsize(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isOutsize reports whether fonts draw r several times as wide as the cell that a terminal gives it.
func isOutsize(r rune) bool {
	// Two long dashes, two Javanese ornaments, and three Arabic phrases.
	const signs = "\u2e3a\u2e3b\ua9c4\ua9c5\ufdfa\ufdfb\ufdfd"
	return r > unicode.MaxLatin1 &&
		(strings.ContainsRune(signs, r) || unicode.In(r, unicode.Cuneiform, unicode.Egyptian_Hieroglyphs, unicode.Anatolian_Hieroglyphs))
}

// Isolate keeps right-to-left text in s from reordering the numbers and names beside it. It adds
// left-to-right marks, which unlike Unicode's isolates take no cell in any table of widths.
func Isolate(s string) string {
	if strings.ContainsFunc(s, isRightToLeft) {
		return "\u200e" + s + "\u200e"
	}
	return s
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	class := properties.Class()
	return class == bidi.R || class == bidi.AL || class == bidi.AN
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

// Cell keeps a spreadsheet from taking a cell of a CSV file for a formula.
func Cell(s string) string {
	if strings.IndexAny(s, "=+-@\t\r\n＝＋－＠") == 0 {
		return "'" + s
	}
	return s
}
