package protocol

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func checkUsual(t interface{ Fatalf(string, ...any) }, line []byte, step int) (usual bool) {
	action, usual := ReadUsual(line, step)
	if want := readAnyAction(line, step); usual && !reflect.DeepEqual(want, Reply{Kind: Answer, Action: action}) {
		t.Fatalf("%q was read as %q, but is %+v", line, action, want)
	}
	return usual
}

func TestTheStartersRepliesAreUsual(t *testing.T) {
	for _, line := range []string{
		`{"step":12,"action":null}`, `{"step": 12, "action": {"a": [1, "}"]}}`,
		`{"step":12,"action":{"a":[` + strings.Repeat("{},", 100) + `{}]}}`, `{"step":12,"action":{"a":` + nested(62) + `}}`,
	} {
		if !checkUsual(t, []byte(line), 12) {
			t.Errorf("%s is not usual", line)
		}
	}
}

func TestAUsualReplyIsReadAsAnyOtherIs(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"", "", " ", "\r", "1", "0", ".0", "{", "}", "[", "]", ",", `"`, `\`, "null", "NaN", "\xff", `"a":1`, `,"draw":[1]`, `,"step":0`, `,"action":{}`, `"a":` + nested(63),
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			parts := []string{`{"step":`, "1", ",", `"action":`, "{", "}", "}", ""}
			for range rapid.IntRange(0, 3).Draw(t, "changes") {
				i := rapid.IntRange(0, len(parts)-1).Draw(t, "at")
				if rapid.IntRange(0, 3).Draw(t, "replace") == 0 {
					parts[i] = ""
				}
				parts[i] += pieces.Draw(t, "piece")
			}
			checkUsual(t, []byte(strings.Join(parts, "")), 1)
		}
	})
	for _, line := range []string{`{"step":1,"action":{"a":` + nested(63) + `}}`, `{"step":1,"action":{},"action":{}}`, `{"step":10,"action":null}`} {
		checkUsual(t, []byte(line), 1)
	}
}

func FuzzReadUsual(f *testing.F) {
	f.Add([]byte(`{"step": 1, "action": {"a":["\\\""]}}`))
	f.Fuzz(func(t *testing.T, line []byte) { checkUsual(t, line, 1) })
}
