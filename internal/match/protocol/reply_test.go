package protocol

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestReadAction(t *testing.T) {
	const view = `{"type":"step","step":5,"view":{"phase":"action","state":{"step":5,"action":1}}}`
	for _, tc := range []struct {
		line string
		kind Kind
		// want is the action of an answer, or part of the problem.
		want, log string
	}{
		{`{"step":5,"action":{"a":"}\"{"}}`, Answer, `{"a":"}\"{"}`, ""},
		{` {"action": null, "step": 5.0, "x": 1} ` + "\r", Answer, `null`, ""},
		{"\ufeff" + `{"step":5,"action":1}`, Answer, `1`, ""},
		{`say "{[ {"step":5,"action":["\\"]}`, Answer, `["\\"]`, `say "{[ `},
		{view + `{"step":5,"action":2}`, Answer, `2`, view},
		{"{\"step\":5,\"action\":\"\xff\"}", Answer, "\"\xff\"", ""},
		{`{"step":5,"action":` + nested(63) + `}`, Answer, nested(63), ""},
		{`{"step":4,"action":1}`, Stale, "", ""},
		{`{"step":4,"action":NaN}`, Stale, "", "whole"},
		{`{"action":1}`, Invalid, `no "step"`, ""},
		{`{"step":null,"action":1}`, Invalid, `no "step"`, ""},
		{`{"step":6,"action":1}`, Invalid, `"step":6, but this is step 5`, ""},
		{`{"step":"5","action":1}`, Invalid, `"step":"5", but`, ""},
		{`{"step": 5, "action": {"x": NaN}}`, Invalid, "holds NaN", "whole"},
		{`{"step": 5, "action": {"x": -Infinity}}`, Invalid, "holds Infinity", "whole"},
		{`{"step":5,"action":{"x":1,}}`, Invalid, "not valid JSON", "whole"},
		{`{"step":5,"action":{"x":1}`, Invalid, "braces do not match", "whole"},
		{`{"step":5,"action":null} ok`, Invalid, "does not end with", "whole"},
		{`{"step":5,"action":` + nested(64) + `}`, Invalid, "more than 64 levels", "whole"},
		{`{"step":5,"action":` + nested(200_000) + `}`, Invalid, "more than 64 levels", "whole"},
		{view, LogLine, "", "whole"},
		{"got " + view, LogLine, "", "whole"},
		{view[:50] + "...", LogLine, "", "whole"},
		{`{'step': 5, 'action': None}`, LogLine, "", "whole"},
		{`{"step":5}`, LogLine, "", "whole"},
		{`{"ready":true}`, LogLine, "", "whole"},
		{``, LogLine, "", "whole"},
	} {
		got := ReadAction([]byte(tc.line), 5)
		if tc.log == "whole" {
			tc.log = tc.line
		}
		if got.Kind != tc.kind || string(got.Log) != tc.log ||
			tc.kind == Answer && string(got.Action) != tc.want || tc.kind == Invalid && !strings.Contains(got.Problem, tc.want) {
			t.Errorf("%.80q: got kind %d, action %.80q, problem %q, log %.80q", tc.line, got.Kind, got.Action, got.Problem, got.Log)
		}
	}
}

func TestReadReady(t *testing.T) {
	for line, want := range map[string][2]bool{
		`{"ready":true}`: {true, false}, `loading…{"reusable": true, "ready": true}`: {true, true},
		`{"ready":false}`: {}, `{"ready":True}`: {}, `{"x":{"ready":true}}`: {}, `ready`: {},
	} {
		if got := ReadReady([]byte(line)); [2]bool{got.Kind == Answer, got.Reusable} != want {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestNoTextBeforeAReplyHidesIt(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune(`{}[]"\ :,aé`)))
	rapid.Check(t, func(t *rapid.T) {
		action, _ := json.Marshal(rapid.MapOf(text, rapid.SliceOf(text)).Draw(t, "action"))
		line := text.Draw(t, "before") + `{"step":0,"draw":[1],"action":` + string(action) + "}"
		if got := ReadAction([]byte(line), 0); got.Kind != Answer || !bytes.Equal(got.Action, action) || string(got.Draw) != "[1]" {
			t.Fatalf("%s: got %+v", line, got)
		}
	})
}

func FuzzReadAction(f *testing.F) {
	f.Add([]byte(`x{"step":1,"action":{"a":["\\\""]},"draw":[]}`))
	f.Add([]byte(`{"step":1,"action":NaN}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		ReadReady(line)
		got := ReadAction(line, 1)
		if !bytes.Contains(line, got.Log) || (got.Kind == Invalid) != (got.Problem != "") ||
			got.Kind == Answer && (!json.Valid(got.Action) || got.Draw != nil && !json.Valid(got.Draw)) {
			t.Fatalf("%q: got %+v", line, got)
		}
	})
}
