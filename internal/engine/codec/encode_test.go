package codec

import (
	"bytes"
	"encoding/json"
	"math"
	"net/netip"
	"reflect"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// standard is the plain way: encoding/json, on a copy without private fields, and rounded afterwards.
func standard(v any, s style) (string, error) {
	if s.public {
		v = WithoutPrivate(v)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return "", err
	}
	return string(s.appendJSON(nil, bytes.TrimSuffix(out.Bytes(), []byte("\n")))), nil
}

func checkEveryStyle(t interface{ Fatalf(string, ...any) }, v any) {
	for s, fast := range map[style]func([]byte, any) ([]byte, error){
		{}: Append, {public: true}: AppendPublic, {public: true, rounded: true}: AppendBrief,
	} {
		want, wantErr := standard(v, s)
		got, err := fast([]byte(":"), v)
		if string(got) != ":"+want || (err == nil) != (wantErr == nil) {
			t.Fatalf("%T in style %+v:\ngot  %s, %v\nwant :%s, %v", v, s, got, err, want, wantErr)
		}
	}
}

type tenths []int8

func (list tenths) MarshalJSON() ([]byte, error) { return list.AppendJSON(nil), nil }

func (list tenths) AppendJSON(dst []byte) []byte {
	return strconv.AppendFloat(dst, float64(len(list))/7, 'f', -1, 64)
}

type byPointer struct{ N int }

func (*byPointer) MarshalJSON() ([]byte, error) { return []byte(`[ "by pointer" ]`), nil }

type (
	label  string
	letter int
)

func (l letter) MarshalText() ([]byte, error) { return []byte{'a' + byte(l&15)}, nil }

var leafTypes = []any{
	false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0, 0.0, 0, "",
	label(""), letter(0), tenths{}, byPointer{}, json.RawMessage{}, move{},
}

func drawType(t *rapid.T, depth int) reflect.Type {
	kind := 0
	if depth > 0 {
		kind = rapid.IntRange(0, 9).Draw(t, "kind")
	}
	switch kind {
	case 0, 1, 2:
		return reflect.TypeOf(rapid.SampledFrom(leafTypes).Draw(t, "leaf"))
	case 3:
		return reflect.PointerTo(drawType(t, depth-1))
	case 4:
		return reflect.SliceOf(drawType(t, depth-1))
	case 5:
		return reflect.ArrayOf(rapid.IntRange(0, 2).Draw(t, "length"), drawType(t, depth-1))
	case 6:
		return rapid.SampledFrom([]reflect.Type{reflect.TypeFor[any](), reflect.TypeFor[map[string]move]()}).Draw(t, "open")
	}
	var fields []reflect.StructField
	for i := range rapid.IntRange(0, 5).Draw(t, "fields") {
		name := rapid.SampledFrom([]string{"", "k", "aKeyThatIsLongerThanAnyBlock"}).Draw(t, "name")
		if name != "" {
			name += strconv.Itoa(i)
		}
		tag := `json:"` + name + rapid.SampledFrom([]string{"", "", ",omitempty", ",omitzero"}).Draw(t, "option") + `"` +
			rapid.SampledFrom([]string{"", "", ` bout:"private"`}).Draw(t, "privacy")
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(i), Type: drawType(t, depth-1), Tag: reflect.StructTag(tag)})
	}
	return reflect.StructOf(fields)
}

var anyFloat = rapid.OneOf(rapid.Float64(), rapid.Float64Range(-600, 600), rapid.SampledFrom([]float64{
	0, math.Copysign(0, -1), 1, 0.0005, -0.0004, 999.9995, 1e-6, 9.9e-7, -1.2345678901234567e-6, 1e21, 9.9e20, math.NaN(), math.Inf(1),
}))

func fill(t *rapid.T, v reflect.Value) {
	if rapid.IntRange(0, 5).Draw(t, "zero") == 5 {
		return
	}
	switch {
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte(rapid.SampledFrom([]string{"null", `{ "a b" : [1.23456] }`, `"<"`, "{"}).Draw(t, "raw")))
	case v.CanInt():
		v.SetInt(rapid.OneOf(rapid.Int64(), rapid.Int64Range(-2, 1002)).Draw(t, "int"))
	case v.CanUint():
		v.SetUint(rapid.Uint64().Draw(t, "uint"))
	case v.CanFloat():
		v.SetFloat(anyFloat.Draw(t, "float"))
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(rapid.OneOf(rapid.String(), rapid.StringMatching(`[ -\x7f]{0,9}`), rapid.Just("1.23456\xff\b\u2028")).Draw(t, "text"))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem())
	case reflect.Map:
		v.Set(reflect.ValueOf(map[string]move{"b": {1, "why"}, "a": {}}))
	case reflect.Interface:
		inner := reflect.New(drawType(t, 1))
		fill(t, inner.Elem())
		v.Set(inner)
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(t, field)
		}
	case reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[json.RawMessage]() {
			return
		}
		if n := rapid.IntRange(0, 3).Draw(t, "items"); v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			fill(t, v.Index(i))
		}
	}
}

func TestPlansGiveTheBytesOfEncodingJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			v := reflect.New(drawType(t, 3))
			fill(t, v.Elem())
			checkEveryStyle(t, v.Interface())
		}
	})
}

func TestRememberedFloatsKeepTheirOwnText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// More numbers than slots, so that each is forgotten and found again.
		numbers := rapid.SliceOfN(anyFloat.Filter(func(x float64) bool { return x-x == 0 }), 40, 40).Draw(t, "numbers")
		for i := range 2 * len(floatTexts{}) {
			numbers = append(numbers, numbers[i]*0.37)
		}
		checkEveryStyle(t, append(numbers, numbers...))
	})
}

// These are the types that reflection cannot make up.
func TestPlansFollowTheRarerRules(t *testing.T) {
	type inner struct {
		A      int
		B      string `json:"b" bout:"private"`
		hidden int
	}
	type Exported struct{ C int }
	type chain struct {
		Next *chain
		Note string `bout:"private"`
	}
	in := inner{1, "secret", 2}
	loop := new(any)
	*loop = loop
	for _, v := range []any{
		nil, (*int)(nil), in, []any{in, 1.23456}, loop, &chain{&chain{nil, "b"}, "a"}, json.Number("1.23456"), netip.IPv6Loopback(), []byte("abc"),
		&struct {
			First int
			inner
			Last int `json:"-"`
			Dash int `json:"-,"` //nolint:staticcheck // This is how encoding/json names a key "-".
		}{First: 7, inner: in},
		&struct {
			inner
			A bool
		}{inner: in},
		&struct{ *Exported }{&Exported{3}},
		&struct{ *Exported }{},
		&struct {
			Exported `json:"named"`
		}{},
		&struct {
			N int       `json:"n,string"`
			T time.Time `json:"t,omitzero"`
		}{N: 5},
		&struct {
			T time.Time `json:"t,omitzero"`
			L *tenths
			E error
		}{T: time.Time{}.In(time.FixedZone("", 0))},
		&struct {
			N int `json:"a b"`
		}{},
	} {
		checkEveryStyle(t, v)
	}
}

// encoding/json would pass over the pointer's method here, since it cannot take the address.
func TestAValueReadsTheSameAloneAndWithinAMessage(t *testing.T) {
	position := struct{ Own byPointer }{}
	alone, aloneErr := Append(nil, position)
	within, withinErr := Append(nil, &struct{ State any }{position})
	if want := `{"Own":["by pointer"]}`; string(alone) != want || string(within) != `{"State":`+want+`}` || aloneErr != nil || withinErr != nil {
		t.Errorf("got %s, %v and %s, %v", alone, aloneErr, within, withinErr)
	}
}

func TestEncodingAllocatesNothing(t *testing.T) {
	v := &struct {
		plan
		Numbers []float64
		Own     tenths
		Any     any
	}{plan{Moves: []move{{1, "a"}, {2000, "b"}}, Memory: []byte("null")}, []float64{1.5, 0.123456}, tenths{1}, &move{}}
	// The race detector empties pools at random, so this holds on to one encoder.
	e, line := encoders.Get().(*encoder), []byte(nil)
	for _, s := range []style{{}, {public: true, rounded: true}} {
		if n := testing.AllocsPerRun(100, func() { line = e.dynamic(line[:0], v, s) }); n != 0 || !json.Valid(line) {
			t.Errorf("style %+v: %v allocations for %s", s, n, line)
		}
	}
}
