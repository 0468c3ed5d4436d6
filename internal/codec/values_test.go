package codec

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestAppendRounded(t *testing.T) {
	for input, want := range map[string]string{
		`[1,2.5,0.1234,0.1235,-7.0004]`:          `[1,2.5,0.123,0.124,-7]`,
		`[9.9995,-99.99999,0.9996,100.00001]`:    `[10,-100,1,100]`,
		`9.99999`:                                `10`,
		`{"a.12345":"1.23456\"1.23456","b":1.5}`: `{"a.12345":"1.23456\"1.23456","b":1.5}`,
		`[1.23456e-7,1.23456E+21]`:               `[1.23456e-7,1.23456E+21]`,
	} {
		if got := AppendRounded(nil, []byte(input), 3); string(got) != want {
			t.Errorf("%s: got %s, want %s", input, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-1e6, 1e6).Draw(t, "x")
		text := AppendRounded(nil, strconv.AppendFloat(nil, x, 'f', -1, 64), 3)
		var got float64
		if err := json.Unmarshal(text, &got); err != nil || math.Abs(got-x) > 0.00050001 {
			t.Fatalf("%v became %s", x, text)
		}
	})
}

type move struct {
	To     int    `json:"to"`
	Reason string `json:"reason,omitempty" bout:"private"`
}

type plan struct {
	Moves  []move          `json:"moves"`
	Next   *move           `json:"next"`
	Memory json.RawMessage `json:"memory,omitempty" bout:"private"`
}

func TestPrivateFields(t *testing.T) {
	const full = `{"moves":[{"to":1,"reason":"abc"},{"to":2}],"next":{"to":3,"reason":"d"},"memory":{"to":[1,2]}}`
	var p plan
	if err := Decode([]byte(full), &p, Options{}); err != nil {
		t.Fatal(err)
	}
	public := WithoutPrivate(&p)
	if got, _ := Append(nil, public); string(got) != `{"moves":[{"to":1},{"to":2}],"next":{"to":3}}` {
		t.Errorf("without private fields: %s", got)
	}
	if got, _ := Append(nil, &p); string(got) != full {
		t.Errorf("the original changed: %s", got)
	}
	kind := reflect.TypeFor[plan]()
	if got, want := PublicSize([]byte(full), kind), len(full)-len(`"abc""d"{"to":[1,2]}`); got != want {
		t.Errorf("public size %d, want %d", got, want)
	}
	if odd := `{"moves":{"reason":"abc"},"next":[7]}`; PublicSize([]byte(odd), kind) != len(odd) {
		t.Error("a value of the wrong shape counted as private")
	}
	if hash := HasherOf(kind); hash(0, reflect.ValueOf(p)) != hash(0, reflect.ValueOf(public).Elem()) {
		t.Error("private fields changed the hash")
	}
}

func TestHashTellsValuesApart(t *testing.T) {
	type value struct {
		A, B []int8
		P    *bool
		Text string
	}
	hash := HasherOf(reflect.TypeFor[value]())
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.SliceOfN(rapid.Int8Range(-1, 1), 0, 2)
		draw := func() value {
			return value{small.Draw(t, "a"), small.Draw(t, "b"), rapid.Ptr(rapid.Bool(), true).Draw(t, "p"), rapid.StringMatching(`[ab\x00]{0,10}`).Draw(t, "text")}
		}
		a, b := draw(), draw()
		if equal := hash(0, reflect.ValueOf(a)) == hash(0, reflect.ValueOf(b)); equal != reflect.DeepEqual(a, b) {
			t.Fatalf("hashes of %v and %v: equal is %v", a, b, equal)
		}
	})
}
