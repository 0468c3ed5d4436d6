package schema

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// Check refuses JSON that a typed bot could not read as this type, or that has a key which the type
// lacks. It is for views, which are passed on as they are. data must be valid. The error is a *codec.Error.
func (t *Type) Check(data []byte) error { return (&checker{data: data}).value(t) }

// checker reads every view of every step. Since they are known to be valid, it finds its way by their
// punctuation alone, at a fraction of a tokenizer's cost.
type checker struct {
	data []byte
	at   int
}

// next skips separators, and returns the byte that starts a value or ends a list or an object.
func (c *checker) next() byte {
	for {
		if b := c.data[c.at]; b > ' ' && b != ',' && b != ':' {
			return b
		}
		c.at++
	}
}

// token consumes a bracket, a string or a literal.
func (c *checker) token() []byte {
	first := c.next()
	start, end := c.at, c.at+1
	switch first {
	case '{', '[', '}', ']':
	case '"':
		for ; c.data[end] != '"'; end++ {
			if c.data[end] == '\\' {
				end++
			}
		}
		end++
	default:
		for end < len(c.data) && c.data[end] > ' ' && c.data[end] != ',' && c.data[end] != '}' && c.data[end] != ']' {
			end++
		}
	}
	c.at = end
	return c.data[start:end]
}

// more reports whether the open list or object goes on, and if not consumes its end.
func (c *checker) more() bool {
	if b := c.next(); b != ']' && b != '}' {
		return true
	}
	c.at++
	return false
}

func (c *checker) value(t *Type) error {
	raw := c.token()
	switch first := raw[0]; {
	case t.Kind == Any:
		for (first == '[' || first == '{') && c.more() {
			_ = c.value(t) // Anything fits.
		}
		return nil
	case first == 'n' && t.Nullable:
		return nil
	case t.Kind == List && first == '[':
		return c.list(t)
	case t.Kind == Map && first == '{':
		return c.entries(t)
	case t.Kind == Object && first == '{':
		return c.object(t.Def)
	case t.Kind == List:
		return codec.Mismatch("a list", raw)
	case t.Kind == Map, t.Kind == Object:
		return codec.Mismatch("an object", raw)
	case t.plainlyFits(raw):
		return nil
	}
	_, err := t.appendScalar(nil, raw)
	if err == nil && t.Kind == Int && bytes.ContainsAny(raw, ".eE") {
		// Not every language's reader takes 15.0 for an integer.
		return codec.Mismatch("a whole number with no point", raw)
	}
	return err
}

// plainlyFits is true of the usual scalars that fit, which it tells without allocating.
func (t *Type) plainlyFits(raw []byte) bool {
	switch t.Kind {
	case Bool:
		return raw[0] == 't' || raw[0] == 'f'
	case String:
		return raw[0] == '"' && t.Len == nil
	case Enum:
		return raw[0] == '"' && slices.Contains(t.Def.Choices, string(unquote(raw)))
	default:
	}
	// Numbers this short fit in 32 bits, and are finite.
	if t.Kind == Int && len(raw) > 9 || len(raw) > 300 {
		return false
	}
	for _, b := range raw {
		if (b < '0' || b > '9') && b != '-' && (b != '.' || t.Kind == Int) {
			return false
		}
	}
	if t.Range == nil {
		return true
	}
	x, _ := strconv.ParseFloat(string(raw), 64)
	return t.Range.Min <= x && x <= t.Range.Max
}

func unquote(raw []byte) []byte {
	if !slices.Contains(raw, '\\') {
		return raw[1 : len(raw)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, raw) // The only error left is bad Unicode, which has then been replaced.
	return text
}

func (c *checker) list(t *Type) error {
	n := 0
	for ; c.more(); n++ {
		if err := c.value(t.Elem); err != nil {
			return codec.Within(indexStep(n), err)
		}
	}
	return codec.CheckLength(t.Len, n)
}

func (c *checker) entries(t *Type) error {
	for c.more() {
		key := string(unquote(c.token()))
		if err := t.checkKey(key); err != nil {
			return err
		}
		if err := c.value(t.Elem); err != nil {
			return codec.Within(key, err)
		}
	}
	return nil
}

func (c *checker) object(def *Def) error {
	seen := append(make([]bool, 0, 32), make([]bool, len(def.Fields))...)
	for i := -1; c.more(); {
		key := unquote(c.token())
		if i = def.index(key, i+1); i < 0 {
			return codec.UnknownKey(string(key), def.keys())
		}
		seen[i] = true
		if err := c.value(&def.Fields[i].Type); err != nil {
			return codec.Within(def.Fields[i].Key, err)
		}
	}
	for i := range def.Fields {
		if f := &def.Fields[i]; !seen[i] && !f.Omitted {
			return &codec.Error{Path: f.Key, Problem: "is missing"}
		}
	}
	return nil
}
