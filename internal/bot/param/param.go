// Package param is the [params] table of a bout.toml: what it declares, which values those allow, and how
// to write new ones back.
package param

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// Kind is the type of a parameter.
type Kind string

// The kinds. A value is a float64 for the first two, and any of float64, bool and string for a Choice.
const (
	Integer Kind = "integer"
	Float   Kind = "float"
	Boolean Kind = "boolean"
	Choice  Kind = "choice"
	// Text is a string without choices.
	Text Kind = "text"
)

// Limits on a bot's parameters.
const (
	maxParams  = 256
	maxChoices = 256
	// maxText bounds a name or a string, in bytes.
	maxText = 64
	// maxInteger is the size up to which a number in JSON is exact in every language.
	maxInteger = 1<<53 - 1
)

// Spec declares one parameter.
type Spec struct {
	Name  string `json:"name"`
	Kind  Kind   `json:"kind"`
	Value any    `json:"value"`
	// Min and Max bound a number. If it was given no range, they are the largest of its kind.
	Min     float64 `json:"min,omitempty"`
	Max     float64 `json:"max,omitempty"`
	Choices []any   `json:"choices,omitempty"`
	// Tunable means that it was declared with more than one value to choose from.
	Tunable bool `json:"tunable"`
	// Set means that Value is from [Specs.With], and not from the file.
	Set bool `json:"-"`
}

// Specs are a bot's parameters, sorted by name. Copies of a bot share them, so they are never changed.
type Specs []Spec

// Names lists the parameters.
func (specs Specs) Names() (names []string) {
	for _, s := range specs {
		names = append(names, s.Name)
	}
	return names
}

// Values returns each parameter's value, or nil if there is no parameter.
func (specs Specs) Values() game.Params {
	if len(specs) == 0 {
		return nil
	}
	values := make(game.Params, len(specs))
	for _, s := range specs {
		values[s.Name] = s.Value
	}
	return values
}

func (specs Specs) find(name string) (int, error) {
	i := slices.Index(specs.Names(), name)
	if i < 0 {
		return i, suggest.Unknown("parameter", name, specs.Names())
	}
	return i, nil
}

// With returns the parameters with one's value changed to what a user has typed.
func (specs Specs) With(name, text string) (Specs, error) {
	i, err := specs.find(name)
	if err != nil {
		return nil, err
	}
	changed := slices.Clone(specs)
	s := &changed[i]
	s.Value, s.Set = s.parse(strings.TrimSpace(text)), true
	if problem := s.problem(s.Value); problem != "" {
		return nil, fmt.Errorf("%s %s", name, problem)
	}
	return changed, nil
}

// parse reads text as a value of the parameter's kind, or else returns it as it is.
func (s *Spec) parse(text string) any {
	if len(text) >= 2 && strings.ContainsRune(`"'`, rune(text[0])) && text[len(text)-1] == text[0] {
		text = text[1 : len(text)-1]
	}
	if s.Kind == Text || slices.Contains(s.Choices, any(text)) {
		return text
	}
	if lower := strings.ToLower(text); lower == "true" || lower == "false" {
		return lower == "true"
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
		return number
	}
	return text
}

// problem says why a value is not allowed, worded to follow the parameter's name, or is "".
func (s *Spec) problem(value any) string {
	number, isNumber := value.(float64)
	text, isText := value.(string)
	_, isBool := value.(bool)
	var want string
	switch {
	case s.Kind == Choice && !slices.Contains(s.Choices, value):
		want = "one of " + formatList(s.Choices)
	case s.Kind == Boolean && !isBool:
		want = "true or false"
	case s.Kind == Text && (!isText || len(text) > maxText):
		want = fmt.Sprintf("a string of at most %d bytes", maxText)
	case s.Kind != Integer && s.Kind != Float:
		return ""
	case !isNumber:
		want = "a number"
	case s.Kind == Integer && number != math.Trunc(number):
		return fmt.Sprintf("must be a whole number, not %s; to allow fractions, write its value in bout.toml with a point, as in 1.0", Format(value))
	case !(number >= s.Min && number <= s.Max):
		return fmt.Sprintf("must be from %s to %s, not %s; to go beyond, change its min or max in bout.toml", Format(s.Min), Format(s.Max), Format(value))
	default:
		return ""
	}
	return fmt.Sprintf("must be %s, not %s", want, quote(value))
}

// Format spells a value as --param takes it.
func Format(value any) string {
	number, ok := value.(float64)
	switch {
	case !ok:
		return fmt.Sprint(value)
	case number == math.Trunc(number) && math.Abs(number) <= maxInteger:
		return strconv.FormatInt(int64(number), 10)
	}
	return strconv.FormatFloat(number, 'g', -1, 64)
}

func quote(value any) string {
	if text, ok := value.(string); ok {
		return fmt.Sprintf("%.*q", maxText, text)
	}
	return Format(value)
}

func formatList(values []any) string {
	var words []string
	for _, value := range values {
		words = append(words, quote(value))
	}
	return strings.Join(words, ", ")
}
