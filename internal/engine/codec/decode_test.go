package codec

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type colour string

func (colour) Choices() []string { return []string{"red", "green"} }

type point struct {
	X int32 `json:"x" bout:"required"`
	Y int32 `json:"y"`
}

type base struct {
	Level int `json:"level" bout:"range=1..9"`
}

type sample struct {
	base
	On      bool            `json:"on"`
	Name    string          `json:"name" bout:"len=0..4"`
	Rate    float64         `json:"rate"`
	Count   uint8           `json:"count"`
	Colour  colour          `json:"colour,omitempty"`
	At      *point          `json:"at"`
	Path    []point         `json:"path"`
	Pair    [2]int          `json:"pair"`
	Weights []float64       `json:"weights" bout:"range=0..1,len=0..3"`
	Named   map[string]base `json:"named"`
	Raw     json.RawMessage `json:"raw,omitempty"`
	Strict  *struct {
		_    struct{} `bout:"closed"`
		Only int      `json:"only"`
	} `json:"strict"`
}

func TestDecodeAccepts(t *testing.T) {
	defaults := func() sample { return sample{base: base{3}, On: true, Named: map[string]base{"a": {1}}} }
	for input, change := range map[string]func(*sample){
		`{}`: func(*sample) {},
		`{"level":null,"on":null,"named":null,"raw":null}`: func(*sample) {},
		`{"Level":5,"unknown":[{"a":1}]}`:                  func(*sample) {},
		`{"level":5.0}`:                                    func(s *sample) { s.Level = 5 },
		`{"count":2e2}`:                                    func(s *sample) { s.Count = 200 },
		`{"level":2,"level":4}`:                            func(s *sample) { s.Level = 4 },
		`{"\u006cevel":4}`:                                 func(s *sample) { s.Level = 4 },
		"{\"name\":\"é\xffé\"}":                            func(s *sample) { s.Name = "é\uFFFDé" },
		`{"colour":"green"}`:                               func(s *sample) { s.Colour = "green" },
		`{"at":{"x":-2147483648}}`:                         func(s *sample) { s.At = &point{X: math.MinInt32} },
		`{"path":[]}`:                                      func(s *sample) { s.Path = []point{} },
		`{"named":{"a":{},"b":{"level":2}}}`:               func(s *sample) { s.Named["b"] = base{2} },
		`{"raw": [1, null] }`:                              func(s *sample) { s.Raw = json.RawMessage(`[1, null]`) },
	} {
		got, want := defaults(), defaults()
		change(&want)
		if err := Decode([]byte(input), &got, Options{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", input, got, err, want)
		}
	}
}

func TestDecodeNamesWhatIsWrong(t *testing.T) {
	for input, want := range map[string]string{
		`[1]`:                          `the value must be an object, not a list`,
		`{"level":0}`:                  `level must be from 1 to 9, not 0`,
		`{"level":1e999}`:              `level must be from 1 to 9, not 1e999`,
		`{"level":1.5}`:                `level must be a whole number, not 1.5`,
		`{"on":1}`:                     `on must be true or false, not 1`,
		`{"name":"fives"}`:             `name must have from 0 to 4 characters, not 5`,
		`{"rate":"1"}`:                 `rate must be a number, not "1"`,
		`{"rate":-1e999}`:              `rate must be a finite number, not -1e999`,
		`{"count":-1}`:                 `count must be 0 or more, not -1`,
		`{"colour":"gren"}`:            `colour cannot be "gren"; did you mean "green"? (choose from red, green)`,
		`{"at":{"x":2147483648}}`:      `at.x must be a whole number that fits in 32 bits, not 2147483648`,
		`{"at":{"x":null,"y":1}}`:      `at.x is missing`,
		`{"path":[{"x":1},{"x":"3"}]}`: `path[1].x must be a whole number, not "3"`,
		`{"path":[null]}`:              `path[0].x is missing`,
		`{"pair":[1,2,3]}`:             `pair must have 2 items, not 3`,
		`{"pair":[1,null]}`:            `pair[1] must be a whole number, not null`,
		`{"weights":[0,2]}`:            `weights[1] must be from 0 to 1, not 2`,
		`{"weights":[0,0,0,0]}`:        `weights must have from 0 to 3 items, not 4`,
		`{"named":{"k":{"level":10}}}`: `named.k.level must be from 1 to 9, not 10`,
		`{"strict":{"onyl":1}}`:        `strict.onyl is not a known key; did you mean "only"? (choose from only)`,
		`{"level":1`:                   `not valid JSON after 10 bytes: it ends too soon`,
		``:                             `not valid JSON after 0 bytes: it ends too soon`,
		`{} {}`:                        `not valid JSON after 2 bytes: text follows the value`,
		`{"on":"` + strings.Repeat("a", 99) + `"}`: `on must be true or false, not "` + strings.Repeat("a", 39) + "…",
	} {
		if err := Decode([]byte(input), new(sample), Options{}); fmt.Sprint(err) != want {
			t.Errorf("%s:\n got %v\nwant %s", input, err, want)
		}
	}
}

func TestDecodeOptions(t *testing.T) {
	err := Decode([]byte(`{"at":{"x":1,"z":2}}`), new(sample), Options{Root: "rules", Closed: true})
	if bad, ok := errors.AsType[*Error](err); !ok || bad.Path != "rules.at.z" || !bad.UnknownKey {
		t.Errorf("got %#v", err)
	}
}

func TestWhatIsEncodedDecodes(t *testing.T) {
	type record struct {
		Numbers []float64        `json:"numbers"`
		Wide    int64            `json:"wide"`
		Text    string           `json:"text"`
		Points  map[string]point `json:"points"`
	}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[record]().Draw(t, "record")
		data, err := Append([]byte("kept"), &want)
		var got record
		if err == nil {
			err = Decode(data[len("kept"):], &got, Options{Closed: true})
		}
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) || strings.Contains(string(data), "\n") {
			t.Fatalf("%s gave %v, %v", data, got, err)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"level":2,"at":{"x":1},"path":[{"x":1.0}],"pair":[1,2],"named":{"a":{}},"raw":[null],"colour":"red","strict":{}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := sample{base: base{1}}
		err := Decode(data, &s, Options{})
		if _, syntax := errors.AsType[*SyntaxError](err); (err == nil || syntax) && syntax == json.Valid(data) {
			t.Fatalf("%q gave %v, but encoding/json disagrees", data, err)
		}
		if err == nil && (s.Level < 1 || s.Level > 9 || len(s.Weights) > 3) {
			t.Fatalf("%q broke a tag: %+v", data, s)
		}
	})
}

func TestMapsWithIntegerKeys(t *testing.T) {
	type maps struct {
		Units  map[int8]point  `json:"units"`
		Counts map[uint]int    `json:"counts"`
		Odd    map[float64]int `json:"-"`
	}
	const text = `{"units":{"-3":{"x":1,"y":0},"12":{"x":2,"y":0}},"counts":{"7":1}}`
	var got maps
	if err := Decode([]byte(text), &got, Options{}); err != nil || got.Units[-3].X != 1 || got.Counts[7] != 1 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if again, err := Append(nil, &got); string(again) != text {
		t.Errorf("written again: %s, %v", again, err)
	}
	for input, path := range map[string]string{
		`{"units":{"a":{}}}`: "units.a", `{"units":{"128":{}}}`: "units.128", `{"units":{"1.5":{}}}`: "units.1.5",
		`{"units":{"":{}}}`: "units", `{"units":{"1x":{}}}`: "units.1x", `{"counts":{"-1":1}}`: "counts.-1",
	} {
		if err := Decode([]byte(input), new(maps), Options{}); !strings.HasPrefix(fmt.Sprint(err), path+" is not a valid key") {
			t.Errorf("%s: got %v, want an error about %s", input, err, path)
		}
	}
	if err := Decode([]byte(`{"1":1}`), &got.Odd, Options{}); err == nil {
		t.Error("a float was taken as a key")
	}
}

func TestStrictDecodingReadsTheNullsThatWereWritten(t *testing.T) {
	rules := sample{base: base{1}}
	data, err := Append(nil, &rules)
	if err == nil {
		err = Decode(data, &rules, Options{Strict: true})
	}
	if err != nil || !strings.Contains(string(data), `"at":null`) {
		t.Errorf("%s: %v", data, err)
	}
	rules.At = &point{X: 1}
	if err := Decode(data, &rules, Options{Strict: true}); !strings.HasPrefix(fmt.Sprint(err), "at cannot be null") {
		t.Errorf("a null that would not take effect: got %v", err)
	}
}
