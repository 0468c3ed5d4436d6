package codec

import (
	"encoding/json"
	"errors"
	"math"
	"net/netip"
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
		if got := appendRounded(nil, []byte(input)); string(got) != want {
			t.Errorf("%s: got %s, want %s", input, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-1e6, 1e6).Draw(t, "x")
		text := appendRounded(nil, strconv.AppendFloat(nil, x, 'f', -1, 64))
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
	if MixValue(0, &p) != MixValue(0, public) {
		t.Error("private fields changed the hash")
	}
}

func TestHashTellsValuesApart(t *testing.T) {
	type value struct {
		A, B []int8
		P    *bool
		Text string
	}
	rapid.Check(t, func(t *rapid.T) {
		small := rapid.SliceOfN(rapid.Int8Range(-1, 1), 0, 2)
		draw := func() value {
			return value{small.Draw(t, "a"), small.Draw(t, "b"), rapid.Ptr(rapid.Bool(), true).Draw(t, "p"), rapid.StringMatching(`[ab\x00]{0,10}`).Draw(t, "text")}
		}
		a, b := draw(), draw()
		if equal := MixValue(0, &a) == MixValue(0, &b); equal != reflect.DeepEqual(a, b) {
			t.Fatalf("hashes of %v and %v: equal is %v", a, b, equal)
		}
	})
}

func TestHashSeesEveryKindOfField(t *testing.T) {
	type value struct {
		Flag bool
		base
		Short   int16
		Middle  uint32
		Long    int64
		Word    uint
		Single  float32
		Double  float64
		Grid    [2][2]uint8
		Path    []point
		Next    *value
		Named   map[string]move
		Address netip.Addr
	}
	seen := map[uint64]string{}
	for _, text := range []string{
		`{}`, `{"Flag":true}`, `{"level":1}`, `{"Short":256}`, `{"Middle":16777216}`, `{"Long":4294967296}`, `{"Word":1}`,
		`{"Single":1}`, `{"Double":1}`, `{"Grid":[[0,0],[0,1]]}`, `{"Path":[{"x":0},{"x":0}]}`, `{"Path":[{"x":0},{"x":0,"y":1}]}`,
		`{"Next":{}}`, `{"Next":{"Next":{}}}`, `{"Named":{"a":{"to":1}}}`, `{"Named":{"a":{"to":2}}}`, `{"Address":"::1"}`,
	} {
		var v, again value
		if err := errors.Join(Decode([]byte(text), &v, Options{Closed: true}), Decode([]byte(text), &again, Options{})); err != nil {
			t.Fatal(err)
		}
		sum := MixValue(0, &v)
		if other, known := seen[sum]; known || sum != MixValue(0, &again) {
			t.Errorf("%s has two hashes, or that of %s", text, other)
		}
		seen[sum] = text
	}
	if MixValue(0, &value{Double: math.Copysign(0, -1), Path: []point{}}) != MixValue(0, &value{}) {
		t.Error("-0 or an empty list changed the hash")
	}
}

func TestTheWholeRangeOfUint64(t *testing.T) {
	for text, want := range map[string]uint64{"9223372036854775808": 1 << 63, "18446744073709551615": math.MaxUint64} {
		var got uint64
		if err := Decode([]byte(text), &got, Options{}); err != nil || got != want {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
		if Decode([]byte(text), new(int64), Options{}) == nil || Decode([]byte(text), new(uint32), Options{}) == nil {
			t.Errorf("%s fitted a smaller type", text)
		}
	}
	for _, text := range []string{"18446744073709551616", "-1", "-9223372036854775809", "1e19"} {
		if Decode([]byte(text), new(uint64), Options{}) == nil {
			t.Errorf("%s was taken", text)
		}
	}
}

func TestHashesAreThoseOfTheFirstRelease(t *testing.T) {
	type value struct {
		Flag    bool
		Small   int8
		Middle  int32
		Number  int
		Single  float32
		Pair    [2]uint16
		Moves   []move
		None    []int
		Next    *move
		Named   map[string]move
		Any     any
		Address netip.Addr
	}
	v := value{true, -3, -70000, -5, 0.1, [2]uint16{1, 65535}, []move{{1, "a"}, {2, ""}}, nil, &move{To: 9}, map[string]move{"a": {4, "b"}}, "text", netip.IPv6Loopback()}
	if got := MixValue(7, &v); got != 0x9af3baafe2b96ff7 {
		t.Errorf("got %#x", got)
	}
}
