package starters

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bout-arena/bout/internal/engine/schema"
)

// reservedTypes are taken by a protocol file or by some language's own library. They are avoided in
// every language. Do not add to them: that renames types which games' own starter bots already use.
// Add to the reservedTypes of the one language instead.
var reservedTypes = strings.Fields(`
	Bot Clock Game Json Player Protocol Reader Result Run Setup Turn Writable Writer
	Any Literal NotRequired TypedDict None True False Array Partial
	ArrayList BigInteger LinkedHashMap List Map Queue Random Set Collection Comparator Optional
	Boolean Byte Character Class Double Enum Error Exception Float Integer Long Math Module Number Object Override
	Package Process Record Runtime Short String System Thread Void`)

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

func snakeCase(name string) string { return strings.Join(words(name), "_") }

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

// unset is the zero member of an enum in C++, Rust and C#. It stands for a missing key or an unknown string.
const unset = "Unset"

// enumMembers names an enum's choices in those languages.
func enumMembers(def *schema.Def, reserved []string) []string {
	names := append(newScope(reserved), unset)
	members := make([]string, len(def.Choices))
	for i, choice := range def.Choices {
		members[i] = names.claim(pascalCase(choice))
	}
	return members
}
