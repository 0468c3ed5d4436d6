package codec

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// envelope writes a value that encoding/json could not see.
type envelope struct{ content any }

func (e envelope) MarshalJSON() ([]byte, error) { return json.Marshal(e.content) }

// signed writes fields that are unexported or left out by their tags.
type signed struct {
	to      int
	pin     string `bout:"private"`
	Skipped string `json:"-" bout:"private"`
}

func (s *signed) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"to": s.to, "notes": s.pin + s.Skipped})
}

type spoken move

func (s spoken) MarshalText() ([]byte, error) { return fmt.Append(nil, s.To, s.Reason), nil }

// family has a cycle, which its marshaler follows for one step.
type family struct {
	child *child
	note  string `bout:"private"`
}

type child struct{ parent *family }

func (f *family) MarshalJSON() ([]byte, error) { return json.Marshal("7" + f.child.parent.note) }

func TestNoPrivateFieldIsWrittenWhereverItLies(t *testing.T) {
	type event struct {
		Data any `json:"data"`
	}
	type embedded struct{ *move }
	secret := move{To: 7, Reason: "secret"}
	var boxed any = secret
	parent := &family{note: "secret"}
	parent.child = &child{parent}
	for name, data := range map[string]any{
		"a struct":                     secret,
		"a pointer":                    &secret,
		"a pointer to an interface":    &boxed,
		"a slice":                      []any{1, secret},
		"an array":                     [2]any{nil, &secret},
		"a map":                        map[string]any{"a": map[int]any{1: []move{secret}}},
		"a map's key":                  map[spoken]int{spoken(secret): 1},
		"an embedded pointer":          embedded{&secret},
		"an interface with methods":    []json.Marshaler{envelope{secret}},
		"a marshaler's hidden value":   envelope{[]any{&secret}},
		"a marshaler's own fields":     &signed{7, "secret", "secret"},
		"a text marshaler":             spoken(secret),
		"a marshaler that has a cycle": parent,
		"a marshaler within another":   envelope{envelope{&signed{to: 7, pin: "secret"}}},
	} {
		events := []event{{Data: data}}
		for _, public := range []func([]byte, any) ([]byte, error){AppendPublic, AppendBrief} {
			if got, err := public(nil, &events); err != nil || strings.Contains(string(got), "secret") || !strings.Contains(string(got), "7") {
				t.Errorf("%s: got %s, %v; want the public part alone", name, got, err)
			}
		}
		if got, err := Append(nil, &events); err != nil || !strings.Contains(string(got), "secret") {
			t.Errorf("%s: the original became %s, %v", name, got, err)
		}
	}
}

func TestDropUntypedPrivateKeepsWhatCanBeRemovedLater(t *testing.T) {
	action := struct {
		Typed   []move
		Untyped any
	}{[]move{{1, "kept"}}, &move{2, "dropped"}}
	shared := action.Untyped.(*move)
	DropUntypedPrivate(&action)
	const want = `{"Typed":[{"to":1,"reason":"kept"}],"Untyped":{"to":2}}`
	if got, err := Append(nil, &action); string(got) != want || shared.Reason != "dropped" {
		t.Errorf("got %s, %v, and the bot's own value is %+v; want %s", got, err, shared, want)
	}
}
