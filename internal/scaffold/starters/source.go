package starters

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// source is a file being generated.
type source struct {
	bytes.Buffer
	// about is the sentence at the top.
	about string
	// game is the name that the protocol file checks each match against.
	game string
	err  error
}

func (s *source) linef(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// docf writes a field's description, if it has one, with a format that makes it a comment.
func (s *source) docf(format, doc string) {
	if doc != "" {
		s.linef(format, commentSafe(doc))
	}
}

// Java reads \u even in a comment, and in C++ a final backslash would swallow the next line.
var commentBreakers = strings.NewReplacer(`\`, "/", `*\`, "* /", `\*`, "/ *", "*/", "* /", "/*", "/ *", `"`, "'", "@", "(at)")

func commentSafe(doc string) string {
	return commentBreakers.Replace(strings.Join(strings.Fields(doc), " "))
}

// quote gives a string literal that Python, JavaScript, Java, C++ and C# all read alike.
func quote(text string) string { return quoteWith(text, `\u%04x`) }

// quoteWith gives a string literal, with a format for the escape of a control character.
func quoteWith(text, escape string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r < ' ':
			fmt.Fprintf(&out, escape, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// asciiQuote is quote for Java, whose compiler may read a file in the platform's own encoding, and for
// C#, where some characters beyond ASCII end a line.
func asciiQuote(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(quote(text))) {
		if unit > unicode.MaxASCII {
			fmt.Fprintf(&out, `\u%04x`, unit)
		} else {
			out.WriteByte(byte(unit))
		}
	}
	return out.String()
}

func quoteAll(texts []string, separator string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return strings.Join(quoted, separator)
}
