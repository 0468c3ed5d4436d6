package schema

import (
	"bytes"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// Check refuses valid JSON that a typed bot could not read as this type, or that has a key which the
// type lacks. It is for views, which are passed on as they are. Its error is a *codec.Error.
func (t *Type) Check(data []byte) error {
	c := checkers.Get().(*checker)
	defer checkers.Put(c)
	c.input = *bytes.NewBuffer(data)
	c.tokens.Reset(&c.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return c.value(t)
}

// checker makes one pass, and mostly allocates nothing, since it reads every view of every step.
type checker struct {
	tokens  jsontext.Decoder
	input   bytes.Buffer
	scratch []byte
	// seen is a stack, with a mark for each field of each object that is open.
	seen []bool
}

var checkers = sync.Pool{New: func() any { return new(checker) }}

func (c *checker) value(t *Type) error {
	next := c.tokens.PeekKind()
	switch {
	case t.Kind == Any, next == 'n' && t.Nullable:
		return c.tokens.SkipValue()
	case t.Kind == List && next == '[':
		return c.list(t)
	case t.Kind == Map && next == '{':
		return c.entries(t)
	case t.Kind == Object && next == '{':
		return c.object(t.Def)
	}
	raw, err := c.tokens.ReadValue()
	switch {
	case err != nil:
		return err
	case t.Kind == List:
		return codec.Mismatch("a list", raw)
	case t.Kind == Map, t.Kind == Object:
		return codec.Mismatch("an object", raw)
	case t.Kind == Int && next == '0' && bytes.ContainsAny(raw, ".eE"):
		// Not every language's reader takes 15.0 for an integer.
		return codec.Mismatch("a whole number with no point", raw)
	case t.Kind == String && next == '"' && t.Len == nil:
		return nil
	case t.Kind == Enum && next == '"' && slices.Contains(t.Def.Choices, string(c.unquote(raw))):
		return nil
	}
	c.scratch, err = t.appendScalar(c.scratch[:0], raw)
	return err
}

func (c *checker) unquote(raw []byte) []byte {
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	c.scratch, _ = jsontext.AppendUnquote(c.scratch[:0], raw)
	return c.scratch
}

// each enters a list or an object, calls item until it has ended, and counts the calls.
func (c *checker) each(end jsontext.Kind, item func(n int) error) (n int, err error) {
	_, err = c.tokens.ReadToken()
	for ; err == nil && c.tokens.PeekKind() != end; n++ {
		err = item(n)
	}
	if err == nil {
		_, err = c.tokens.ReadToken()
	}
	return n, err
}

func (c *checker) list(t *Type) error {
	n, err := c.each(']', func(n int) error {
		if err := c.value(t.Elem); err != nil {
			return codec.Within(indexStep(n), err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return codec.CheckLength(t.Len, n)
}

func (c *checker) entries(t *Type) error {
	_, err := c.each('}', func(int) error {
		raw, err := c.tokens.ReadValue()
		if err != nil {
			return err
		}
		key := string(c.unquote(raw))
		if err := t.checkKey(key); err != nil {
			return err
		}
		return codec.Within(key, c.value(t.Elem))
	})
	return err
}

func (c *checker) object(def *Def) error {
	marks := len(c.seen)
	c.seen = append(c.seen, make([]bool, len(def.Fields))...)
	defer func() { c.seen = c.seen[:marks] }()
	_, err := c.each('}', func(n int) error {
		raw, err := c.tokens.ReadValue()
		if err != nil {
			return err
		}
		key := c.unquote(raw)
		i := def.index(key, n)
		if i < 0 {
			return codec.UnknownKey(string(key), def.keys())
		}
		c.seen[marks+i] = true
		if err := c.value(&def.Fields[i].Type); err != nil {
			return codec.Within(def.Fields[i].Key, err)
		}
		return nil
	})
	for i := 0; err == nil && i < len(def.Fields); i++ {
		if f := &def.Fields[i]; !c.seen[marks+i] && !f.Omitted {
			err = &codec.Error{Path: f.Key, Problem: "is missing"}
		}
	}
	return err
}
