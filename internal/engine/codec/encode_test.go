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

type style struct{ public, rounded bool }

// standard encodes with encoding/json, which the stored checksums were defined by.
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
	text := bytes.TrimSuffix(out.Bytes(), []byte("\n"))
	if s.rounded {
		text = appendRounded(nil, text)
	}
	return string(text), nil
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

func (list tenths) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(len(list))/7, 'f', -1, 64), nil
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
		// goccy mishandles a pointer to a pointer to a marshaler, which gametest refuses in a game's types.
		target := drawType(t, depth-1)
		if target.Kind() == reflect.Pointer {
			return target
		}
		return reflect.PointerTo(target)
	case 4:
		return reflect.SliceOf(drawType(t, depth-1))
	case 5:
		return reflect.ArrayOf(rapid.IntRange(0, 2).Draw(t, "length"), drawType(t, depth-1))
	case 6:
		return rapid.SampledFrom([]reflect.Type{reflect.TypeFor[any](), reflect.TypeFor[map[string]move]()}).Draw(t, "open")
	}
	var fields []reflect.StructField
	for i := range rapid.IntRange(0, 5).Draw(t, "fields") {
		name := rapid.SampledFrom([]string{"", "k", "aLongerKey"}).Draw(t, "name")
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
	case v.Kind() == reflect.Float32:
		// Where two shortest texts are equally near a float32, the libraries may choose differently.
		v.SetFloat(float64(rapid.IntRange(-9999, 9999).Draw(t, "hundredths")) / 100)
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
		if inner.Elem().Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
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

func TestAppendGivesTheBytesOfEncodingJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			v := reflect.New(drawType(t, 3))
			fill(t, v.Elem())
			if v.Elem().Kind() == reflect.Pointer {
				v = v.Elem()
			}
			checkEveryStyle(t, v.Interface())
		}
	})
}

// These are the types that reflection cannot make up.
func TestAppendFollowsTheRarerRules(t *testing.T) {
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
	within, withinErr := Append(nil, &struct{ State any }{Addressable(position)})
	if want := `{"Own":["by pointer"]}`; string(alone) != want || string(within) != `{"State":`+want+`}` || aloneErr != nil || withinErr != nil {
		t.Errorf("got %s, %v and %s, %v", alone, aloneErr, within, withinErr)
	}
}
