package newgame_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// duel writes a game with testdata/duel in place of the template's rules.
func (k kit) duel(t *testing.T) string {
	dir := k.write(t)
	for _, file := range []string{"game.py", "game.ts"} {
		check(t, os.WriteFile(filepath.Join(dir, file), []byte(readFile(t, "testdata/duel/"+file)), 0o644))
	}
	k.writeSchemas(t, dir)
	return dir
}

func TestSchemasFollowTheDeclarations(t *testing.T) {
	t.Parallel()
	want := map[string]string{
		"rules": `{"type":"object","properties":{
			"lives":{"type":"integer","minimum":0,"maximum":9,"default":2,"description":"at the start"},
			"luck":{"type":"number","minimum":0,"maximum":1,"default":0.5,"x-secret":true}}}`,
		"view": `{"type":"object","required":["turn","fighters","hits","wind"],"properties":{
			"turn":{"type":"integer"},
			"fighters":{"type":"array","items":{"$ref":"#/$defs/Fighter"}},
			"hits":{"type":"object","additionalProperties":{"type":"integer"}},
			"wind":{"type":"array","items":{"type":"number"},"minItems":2,"maxItems":2}},
			"$defs":{"Fighter":{"type":"object","required":["lives","out"],"properties":{
				"lives":{"type":"integer"},"out":{"anyOf":[{"type":"integer"},{"type":"null"}]}}}}}`,
		"action": `{"type":"object","properties":{
			"shots":{"type":"array","items":{"$ref":"#/$defs/Shot"},"minItems":0,"maxItems":2,"default":[]},
			"stance":{"$ref":"#/$defs/ActionStance"},
			"guard":{"anyOf":[{"type":"integer"},{"type":"null"}]},
			"note":{"type":"string","minLength":0,"maxLength":20,"default":"","x-private":true}},
			"$defs":{"ActionStance":{"type":"string","enum":["low","high"]},"Shot":{"type":"object","required":["target"],"properties":{
				"target":{"type":"integer","minimum":0,"maximum":7},"power":{"type":"integer","minimum":0,"maximum":3,"default":1}}}}}`,
	}
	for _, k := range []kit{pythonKit, nodeKit} {
		t.Run(k.name, func(t *testing.T) {
			dir := k.duel(t)
			for name, schema := range want {
				got := reencode[message](t, json.RawMessage(readFile(t, filepath.Join(dir, name+".schema.json"))))
				delete(got, "$schema")
				delete(got, "$comment")
				wantSame(t, name, got, json.RawMessage(schema))
			}
		})
	}
}

func TestAGameWithEliminations(t *testing.T) {
	t.Parallel()
	const fighters = `[{"lives":1,"out":null},{"lives":1,"out":null},{"lives":1,"out":null},{"lives":1,"out":null}]`
	script := []struct{ about, kind, request, want string }{
		{"rules can be refused", "new", `{"rules":{"lives":0},"seats":4,"seed":1}`, `{"refused":"nobody can play with no lives"}`},
		{"all start level", "new", `{"rules":{"lives":1},"seats":4,"seed":1}`, `{"toAct":[0,1,2,3],"ranks":[1,1,1,1]}`},
		{"only declared fields are shown", "view", `{"seat":0}`, `{"view":{"turn":0,"fighters":` + fighters + `,"hits":{},"wind":[0.5,1]}}`},
		{
			"a default is filled in, and those who go out together tie", "step",
			`{"actions":[{"shots":[{"target":2},{"target":3}]},{"shots":[{"target":0,"power":0},{"target":7}]},null,{}]}`,
			`{"toAct":[0,1],"scores":[2,1,0,0],"ranks":[1,2,3,3],"achievements":[["sniper"],[],[],[]],
				"rejections":[{"seat":1,"field":"shots","index":1,"reason":"nobody is there"}]}`,
		},
		{"a bad position is named", "load", `{"position":{"fighters":[{"lives":"1"}]}}`, `{"refused":"fighters[0].lives must be a whole number, not \"1\""}`},
		{"so is a missing part", "load", `{"position":{}}`, `{"refused":"fighters is missing"}`},
		{"and a misspelt key", "load", `{"position":{"fighters":[{"lives":1,"otu":2}]}}`, `{"refused":"fighters[0].otu is not a known key; choose from lives, out, plan"}`},
		{"the last one standing wins", "step", `{"actions":[null,{"shots":[{"target":0}]},null,null]}`, `{"toAct":[],"scores":[2,2,0,0],"ranks":[2,1,3,3]}`},
		{"a view gives a position", "fromView", `{"seed":1,"view":{"turn":4,"fighters":` + fighters + `,"hits":{"3":1},"wind":[0,0]}}`, `{"ranks":[2,2,2,1]}`},
		{"no default is shared between matches", "new", `{"rules":{},"seats":2,"seed":1}`, `{"scores":[0,0]}`},
	}
	for _, k := range []kit{pythonKit, nodeKit} {
		t.Run(k.name, func(t *testing.T) {
			r := k.start(t, k.duel(t))
			r.ask("hello", message{})
			for _, line := range script {
				request := reencode[message](t, json.RawMessage(line.request))
				request["id"] = 1
				reply := r.try(line.kind, request)
				for key, want := range reencode[message](t, json.RawMessage(line.want)) {
					wantSame(t, line.about+": "+key, reply[key], want)
				}
			}
		})
	}
}
