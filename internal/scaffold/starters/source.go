package starters

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/bout-arena/bout/internal/engine/schema"
)

// reservedTypes are taken by a protocol file or by some language's own library. One list serves all,
// so that a type has the same name in every language.
var reservedTypes = strings.Fields(`
	Bot Clock Game Json Player Protocol Reader Result Run Setup Turn Writable Writer
	Any Literal NotRequired TypedDict None True False Array Partial
	ArrayList BigInteger LinkedHashMap List Map Queue Random Set Collection Comparator Optional
	Boolean Byte Character Class Double Enum Error Exception Float Integer Long Math Module Number Object Override
	Package Process Record Runtime Short String System Thread Void`)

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

// quote gives a string literal that Python, JavaScript, Java and C++ all read alike.
func quote(text string) string {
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
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// asciiQuote is quote for Java, whose compiler may read a file in the platform's own encoding.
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

func isIdentifier(key string) bool {
	for i, r := range key {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && (i == 0 || r != '_' && !unicode.IsDigit(r)) {
			return false
		}
	}
	return key != ""
}

// words splits "seedAPult", "SEED_A_PULT" and "seed-a-pult" alike. The first starts with a letter.
func words(name string) []string {
	spaced := regexp.MustCompile(`([A-Z])([A-Z][a-z])`).ReplaceAllString(name, "$1 $2")
	spaced = regexp.MustCompile(`([a-z0-9])([A-Z])`).ReplaceAllString(spaced, "$1 $2")
	found := regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(spaced), -1)
	if len(found) == 0 || unicode.IsDigit(rune(found[0][0])) {
		return append([]string{"value"}, found...)
	}
	return found
}

func pascalCase(name string) string {
	var out strings.Builder
	for _, word := range words(name) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}

// memberName keeps a key that can be a field's name as it is.
func memberName(key string) string {
	if !isIdentifier(key) {
		key = pascalCase(key)
	}
	return strings.ToLower(key[:1]) + key[1:]
}

// scope hands out identifiers that differ from each other and from the reserved words.
type scope []string

func newScope(reserved []string) scope { return slices.Clone(reserved) }

func (s *scope) claim(wanted string) string {
	name := wanted
	if slices.Contains(*s, name) {
		name += "_"
	}
	for n := 2; slices.Contains(*s, name); n++ {
		name = wanted + strconv.Itoa(n)
	}
	*s = append(*s, name)
	return name
}

// mayLack reports whether an object may lack a key, for the languages that hold objects as they come.
// A type that is only sent needs just the required keys.
func mayLack(def *schema.Def, f schema.Field) bool {
	return f.Omitted && !f.Required || !def.Shown && !f.Required
}

// heldType is a field's type in the languages that have structs. There a zero number or an empty
// list stands for an omitted key, but an omitted object has to be null.
func heldType(f schema.Field) schema.Type {
	f.Type.Nullable = f.Type.Nullable || f.Omitted && f.Type.Kind == schema.Object
	return f.Type
}

type alias struct {
	name   string
	target schema.Type
}

// aliases names those of a game's three types that have no definition under their own name, as when
// one Go type is both the rules and the view.
func aliases(m *schema.Model) []alias {
	all := []alias{{schema.RulesName, m.Rules}, {schema.ViewName, m.View}, {schema.ActionName, m.Action}}
	return slices.DeleteFunc(all, func(a alias) bool { return a.target.Def != nil && a.target.Def.Name == a.name })
}
