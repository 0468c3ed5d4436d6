package param

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"sync"

	"github.com/bout-arena/bout/internal/engine/codec"
)

const example = "{ value = 110, min = 56, max = 200 }"

// A name has no dot, so that NAME.KEY can be split although a bot's name may have some.
var validName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`) })

// UnmarshalJSON reads the table. A number that is written with a point or an exponent makes its parameter a Float.
func (specs *Specs) UnmarshalJSON(data []byte) error {
	var table map[string]json.RawMessage
	if data[0] != '{' {
		return errors.New("write [params] on a line, and under it lines such as breed = " + example)
	}
	if err := codec.Decode(data, &table, codec.Options{}); err != nil {
		return err
	}
	if len(table) > maxParams {
		return fmt.Errorf("a bot has at most %d parameters, not %d", maxParams, len(table))
	}
	*specs = nil
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if len(name) > maxText || !validName().MatchString(name) {
			return fmt.Errorf("%.*q cannot be a parameter's name, which starts with a letter and has up to %d letters, digits, _ and -", maxText, name, maxText)
		}
		s, err := decodeSpec(name, table[name])
		if err != nil {
			return err
		}
		*specs = append(*specs, s)
	}
	return nil
}

type declaration struct {
	Value   *scalar  `json:"value"`
	Min     *scalar  `json:"min"`
	Max     *scalar  `json:"max"`
	Choices []scalar `json:"choices"`
}

// scalar is a value, and the kind that its spelling implies.
type scalar struct {
	value any
	kind  Kind
}

func (s *scalar) UnmarshalJSON(data []byte) error {
	if err := codec.Decode(data, &s.value, codec.Options{}); err != nil {
		return err
	}
	switch value := s.value.(type) {
	case bool:
		s.kind = Boolean
	case string:
		if s.kind = Text; len(value) > maxText {
			return &codec.Error{Problem: fmt.Sprintf("has more than %d bytes", maxText)}
		}
	case float64:
		if s.kind = Integer; bytes.ContainsAny(data, ".eE") {
			s.kind = Float
		} else if math.Abs(value) > maxInteger {
			return &codec.Error{Problem: fmt.Sprintf("is past %d, the largest whole number that every language reads exactly", int64(maxInteger))}
		}
	default:
		return &codec.Error{Problem: "must be a number, true, false or a string; a parameter to tune is written " + example}
	}
	return nil
}

func decodeSpec(name string, data []byte) (Spec, error) {
	var d declaration
	var into any = &d
	bare := data[0] != '{'
	if bare {
		d.Value = new(scalar)
		into = d.Value
	}
	if err := codec.Decode(data, into, codec.Options{Root: name, Closed: true}); err != nil {
		return Spec{}, err
	}
	s, problem := d.spec()
	if problem != "" {
		return s, &codec.Error{Path: name, Problem: problem}
	}
	s.Name, s.Tunable = name, s.Tunable && !bare
	return s, nil
}

// spec returns what is declared, or a problem worded to follow the parameter's name.
func (d *declaration) spec() (s Spec, problem string) {
	if d.Value == nil {
		return s, "has no value; write it as in " + example
	}
	s = Spec{Kind: d.Value.kind, Value: d.Value.value, Tunable: d.Value.kind == Boolean}
	ranged := d.Min != nil || d.Max != nil
	switch {
	case d.Choices != nil && ranged:
		return s, "has both choices and a range; keep one of them"
	case d.Choices != nil:
		problem = s.setChoices(d.Choices)
	case ranged:
		problem = s.setRange(d.Min, d.Max)
	case s.Kind == Integer:
		s.Min, s.Max = -maxInteger, maxInteger
	case s.Kind == Float:
		s.Min, s.Max = -math.MaxFloat64, math.MaxFloat64
	}
	if problem != "" {
		return s, problem
	}
	return s, s.problem(s.Value)
}

func (s *Spec) setChoices(choices []scalar) (problem string) {
	if len(choices) == 0 || len(choices) > maxChoices {
		return fmt.Sprintf("must have 1 to %d choices, not %d", maxChoices, len(choices))
	}
	for _, choice := range choices {
		if slices.Contains(s.Choices, choice.value) {
			return "has the choice " + quote(choice.value) + " twice"
		}
		s.Choices = append(s.Choices, choice.value)
	}
	s.Kind, s.Tunable = Choice, len(choices) > 1
	return ""
}

func (s *Spec) setRange(low, high *scalar) (problem string) {
	if low == nil || high == nil {
		return "needs both a min and a max, or neither"
	}
	kinds := []Kind{s.Kind, low.kind, high.kind}
	switch {
	case slices.Contains(kinds, Text):
		return `has a range, so its value, min and max must be numbers, without quotes; for strings, write choices = ["a", "b"]`
	case slices.Contains(kinds, Boolean):
		return "is true or false, and takes no min or max"
	case slices.Contains(kinds, Float):
		s.Kind = Float
	}
	s.Min, s.Max = low.value.(float64), high.value.(float64)
	switch {
	case s.Min > s.Max:
		return fmt.Sprintf("has a min of %s, which is above its max of %s", Format(s.Min), Format(s.Max))
	case math.IsInf(s.Max-s.Min, 0):
		return "has a range that is too wide to search"
	}
	s.Tunable = s.Min < s.Max
	return ""
}
