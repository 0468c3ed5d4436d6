package schema_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine/schema"
)

func object(properties string, more ...string) string {
	return `{"type":"object","properties":{` + properties + `}` + strings.Join(append([]string{""}, more...), ",") + `}`
}

func imported(rules, view, action string) (*schema.Model, error) {
	im := schema.NewImporter("maze")
	for _, file := range [][2]string{{schema.RulesName, rules}, {schema.ViewName, view}, {schema.ActionName, action}} {
		if err := im.Read(file[0], []byte(file[1])); err != nil {
			return nil, err
		}
	}
	return im.Model(), nil
}

const point = `"Point":{"type":"object","properties":{"x":{"type":"integer"},"y":{"type":"integer"}},"required":["x","y"]}`

var (
	mazeRules = object(`"size":{"type":"integer","exclusiveMinimum":0,"default":9},
		"limit":{"type":["number","null"],"minimum":0,"default":2.5},
		"prices":{"type":"object","additionalProperties":{"type":"integer"},"default":{"key":3}},
		"fog":` + object(`"on":{"type":"boolean","default":true},"seed":{"type":"integer","default":7,"x-secret":true}`))
	mazeView = object(`"me":{"$ref":"#/$defs/Point"},"exit":{"anyOf":[{"$ref":"#/$defs/Point"},{"type":"null"}]},"tree":{"$ref":"#/$defs/Node"},
		"seen":{"type":"array","maxItems":2,"items":{"enum":["wall","floor"]}}`,
		`"required":["me","exit"]`, `"$defs":{`+point+`,"Node":`+object(`"children":{"type":"array","items":{"$ref":"#/$defs/Node"}}`)+`}`)
	mazeAction = object(`"walk_to":{"$ref":"#/$defs/Point"},"speed":{"type":"number","default":1},"any":{},
		"orders":{"type":"array","items":`+object(`"n":{"type":"integer","default":0},"why":{"type":"string","maxLength":5,"x-private":true}`, `"title":"Order","additionalProperties":false`)+`}`,
		`"$defs":{`+point+`}`)
)

func maze(t testing.TB) *schema.Model {
	m, err := imported(mazeRules, mazeView, mazeAction)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestSchemasBecomeNamedTypesInOrder(t *testing.T) {
	var got []string
	for _, def := range maze(t).Defs {
		words := []string{def.Name + map[[2]bool]string{{true, false}: " shown", {false, true}: " sent", {true, true}: " both"}[[2]bool{def.Shown, def.Sent}]}
		for _, f := range def.Fields {
			words = append(words, f.GoName+map[bool]string{true: "?"}[f.Omitted]+map[bool]string{true: "|null"}[f.Type.Nullable])
		}
		got = append(got, strings.Join(words, " "))
	}
	want := `RulesFog shown On Seed?
Rules shown Size Limit|null Prices Fog
Point both X Y
Node shown Children?
ViewSeen shown
View shown Me Exit|null Tree? Seen?
Order sent N? Why?
Action sent WalkTo? Speed?|null Any? Orders?`
	if got := strings.Join(got, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSchemasAsGeneratorsWriteThem(t *testing.T) {
	const integer, me = `{"type":"integer"}`, `{"$ref":"#/definitions/Seen/properties/me/anyOf/0"}`
	rules := `{"$ref":"#/definitions/Config","definitions":{"Config":` + object(`"turns":`+integer) + `}}`
	view := `{"$ref":"#/definitions/Seen","definitions":{"Box<int>":` + object(`"n":`+integer, `"additionalProperties":{ }`) + `,"Seen":` + object(
		`"me":{"anyOf":[`+object(`"x":`+integer)+`,{"type":"null"}]},"them":`+me+`,"box":{"$ref":"#/definitions/Box%3Cint%3E","deprecated":true},
		"at":{"type":"array","readOnly":true,"prefixItems":[`+integer+`,`+integer+`],"items":false},"wall":{"type":"array","items":[`+me+`,`+me+`]}`) + `}}`
	m, err := imported(rules, view, object(``))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, def := range m.Defs {
		names = append(names, def.Name)
	}
	if got := strings.Join(names, " "); got != "Rules ViewMe Boxint View Action" || m.Rules.Def.Fields[0].Type.Nullable {
		t.Errorf("got the types %s, and the rules %+v", got, m.Rules.Def)
	}
	for text, want := range map[string]string{
		`{"me":null,"them":{"x":1},"box":{"n":1},"at":[1,2],"wall":[{},{}]}`: `<nil>`,
		`{"them":null}`:            `them must be an object, not null`,
		`{"at":[1]}`:               `at must have 2 items, not 1`,
		`{"wall":[{},{"x":true}]}`: `wall[1].x must be a whole number, not true`,
	} {
		if got := fmt.Sprint(m.View.Check([]byte(text))); got != want {
			t.Errorf("%s gave %s, want %s", text, got, want)
		}
	}
}

func TestWhatCannotBeModelledIsPlacedWithARemedy(t *testing.T) {
	for property, want := range map[string]string{
		`{"type":"int"}`:                                                    `properties.a.type cannot be "int"; did you mean "integer"?`,
		`{"type":["string","integer"]}`:                                     `properties.a.type must name one type`,
		`{"oneOf":[{"type":"string"},{"type":"integer"}]}`:                  `properties.a.oneOf can only join one type with {"type":"null"}; list strings in one "enum"`,
		`{"enum":[1,2]}`:                                                    `properties.a.enum is not supported here; only strings`,
		`{"type":"integer","enum":[1,2]}`:                                   `properties.a.enum is not supported here; only strings`,
		`{"type":"array","prefixItems":[]}`:                                 `properties.a.prefixItems must give a fixed number of items one schema; write an object`,
		`{"type":"array","prefixItems":[{}],"items":{}}`:                    `properties.a.prefixItems must give a fixed number`,
		`{"type":"object","propertyNames":{"type":"string","maxLength":3}}`: `properties.a.propertyNames can only list the keys`,
		`{"$ref":"#","anyOf":[{}]}`:                                         `properties.a.anyOf cannot stand beside "$ref"`,
		`{"$ref":"#/$defs/Loop/nothing/0"}`:                                 `properties.a.$ref cannot be "#/$defs/Loop/nothing/0"`,
		`{"type":"array","items":[{},{"type":"integer"}]}`:                  `properties.a.items must give a fixed number of items one schema`,
		`{"type":"array","items":{"type":"string","pattern":"x"}}`:          `properties.a.items.pattern is not supported here`,
		`{"type":"array","maximum":3}`:                                      `properties.a.maximum does not apply to the type array`,
		`{"maximum":3}`:                                                     `properties.a.maximum needs a type beside it`,
		`{"type":"integer","minimun":3}`:                                    `properties.a.minimun is not a supported keyword; did you mean "minimum"?`,
		`{"type":"integer","minimum":3,"maximum":2}`:                        `properties.a.minimum is above its maximum`,
		`{"type":"integer","maximum":2,"default":3}`:                        `properties.a.default must be from -2147483648 to 2, not 3`,
		`{"type":"integer","required":true}`:                                `properties.a.required belongs on the object`,
		`{"type":"integer","type":"string"}`:                                `is given twice`,
		`{"x-privat":true}`:                                                 `properties.a.x-privat is not a known keyword; did you mean "x-private"?`,
		`{"private":true}`:                                                  `write "x-private"`,
		`{"x-secret":true}`:                                                 `properties.a.x-secret is only for the rules`,
		`{"type":"array","items":{"x-private":true}}`:                       `properties.a.items cannot be hidden alone`,
		`{"$ref":"#/$defs/Hidden"}`:                                         `$defs.Hidden cannot be hidden alone`,
		`{"anyOf":[{"x-private":true},{"type":"null"}]}`:                    `properties.a.anyOf cannot be hidden alone`,
		`{"$ref":"other.json"}`:                                             `properties.a.$ref cannot be "other.json"; define the type under "$defs"`,
		`{"$ref":"#/$defs/Loop"}`:                                           `$defs.Loop.items.$ref leads back to itself`,
		`{"$ref":"#","default":{}}`:                                         `properties.a.default can only be null or []`,
		`"integer"`:                                                         `properties.a must be an object, not "integer"`,
		object(`"b":{"x-private":true}`, `"required":["b"]`):                `properties.a.properties.b.x-private cannot be on a required key`,
		object(``, `"required":["b"]`):                                      `properties.a.required names "b"`,
		object(`"b":{}`, `"additionalProperties":{"type":"string"}`):        `properties.a.additionalProperties cannot make a map`,
		object(`"b,c":{}`):                                                  `cannot be a key in every language`,
	} {
		action := object(`"a":`+property, `"$defs":{"Loop":{"type":"array","items":{"$ref":"#/$defs/Loop"}},"Hidden":{"x-private":true}}`)
		if _, err := imported(mazeRules, mazeView, action); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", property, err, want)
		}
	}
}

func outcome(out []byte, err error) string {
	if err != nil {
		return err.Error()
	}
	return string(out)
}

func TestAnActionIsReadInCanonicalForm(t *testing.T) {
	action := &maze(t).Action
	for sent, want := range map[string]string{
		`{"speed": -0, "walk_to": {"y": 2.0, "z": 1, "x": 1}, "any": null}`: `{"walk_to":{"x":1,"y":2},"speed":0}`,
		`{"orders":[{"why":"\ud800"}],"any":{"b":1e999,"a":1}}`:             `{"speed":1,"any":{"a":1,"b":1.7976931348623157e+308},"orders":[{"n":0,"why":"` + "\uFFFD" + `"}]}`,
		`{"walk_to":{"x":1,"y":null}}`:                                      `action.walk_to.y is missing`,
		`{"orders":[{},{"m":1}]}`:                                           `action.orders[1].m is not a known key; choose from n, why`,
		`{"orders":[{"why":"because"}]}`:                                    `action.orders[0].why must have from 0 to 5 characters, not 7`,
		`{"orders":[null]}`:                                                 `action.orders[0] must be an object, not null`,
		`{"speed":"2"}`:                                                     `action.speed must be a number, not "2"`,
		`[]`:                                                                `action must be an object, not a list`,
	} {
		if got := outcome(action.ReadAction([]byte(sent), func(string) {})); got != want {
			t.Errorf("%s gave %s, want %s", sent, got, want)
		}
	}
	var cut string
	long, err := action.ReadAction([]byte(`{"orders":[`+strings.Repeat(`{"why":"x"},`, 10000)+`{"n":"unread"}]}`), func(key string) { cut = key })
	if public := action.WithoutHidden(long); err != nil || cut != "orders" || bytes.Count(public, []byte(`{"n":0}`)) != 10000 {
		t.Errorf("10,001 orders gave %v, with %q cut: %.100s", err, cut, public)
	}
}

func TestADefaultStandsOnlyForAKeyThatAnActionLeavesOut(t *testing.T) {
	m, err := imported(mazeRules, mazeView, object(`"at":{"type":["integer","null"]},"note":{"type":["string","null"],"default":null,"x-private":true},
		"to":{"$ref":"#/$defs/Point","default":{"x":0,"y":0}},"buy":{"type":"object","additionalProperties":{"type":"integer"},"default":{"tin":1,"tar":null}}`,
		`"required":["at"]`, `"$defs":{`+point+`}`))
	if err != nil {
		t.Fatal(err)
	}
	for sent, want := range map[string]string{
		`{"at":1}`:                     `{"at":1,"to":{"x":0,"y":0},"buy":{"tin":1}}`,
		`{"at":null,"buy":{"gold":2}}`: `{"at":null,"to":{"x":0,"y":0},"buy":{"gold":2}}`,
		`{"buy":{}}`:                   `{"at":null,"to":{"x":0,"y":0},"buy":{}}`,
		`{"to":{"x":3}}`:               `action.to.y is missing`,
	} {
		out, err := m.Action.ReadAction([]byte(sent), func(string) {})
		if got := outcome(out, err); got != want || err == nil && string(m.Action.WithoutHidden(out)) != want {
			t.Errorf("%s gave %s, and in public %s; want %s", sent, got, m.Action.WithoutHidden(out), want)
		}
	}
	if m.Action.Def.Fields[3].Omitted {
		t.Error("a typed bot cannot buy nothing")
	}
}

func TestAGoBotsNilIsEmptyWhereAListOrAMapIsNeeded(t *testing.T) {
	m, err := imported(mazeRules, mazeView, object(`"rows":{"type":"array","items":{"type":"array"}},"bag":{"type":"object"},"more":{"type":"array"}`, `"required":["rows","bag"]`))
	if err != nil {
		t.Fatal(err)
	}
	for sent, want := range map[string]string{
		`{"rows":null,"bag":null,"more":null}`: `{"rows":[],"bag":{}}`,
		`{"rows":[null],"bag":{}}`:             `{"rows":[[]],"bag":{}}`,
		`{"rows":[]}`:                          `action.bag is missing`,
	} {
		if got := outcome(m.Action.ReadAction([]byte(sent), func(string) {})); got != want {
			t.Errorf("%s gave %s, want %s", sent, got, want)
		}
	}
}

// A job and a replay hold all the rules, which are restored over their preset.
func TestARuleThatWasClearedStaysSo(t *testing.T) {
	m, err := imported(object(`"fog":`+object(`"radius":{"type":["integer","null"]},"depth":{"type":"integer"}`)), mazeView, mazeAction)
	if err != nil {
		t.Fatal(err)
	}
	preset := []byte(`{"fog":{"radius":3,"depth":1}}`)
	cleared, _ := m.Rules.MergeRules(preset, []byte(`{"fog":{"radius":null}}`))
	if got := outcome(m.Rules.MergeRules(preset, cleared)); got != `{"fog":{"radius":null,"depth":1}}` {
		t.Errorf("%s was restored as %s", cleared, got)
	}
	if got := outcome(m.Rules.MergeRules(preset, []byte(`{"fog":{"depth":null}}`))); got != "fog.depth must be a whole number, not null" {
		t.Errorf("a null that the schema does not allow gave %s", got)
	}
}

func TestRulesAreMergedOverTheirDefaults(t *testing.T) {
	rules := &maze(t).Rules
	base, _ := rules.MergeRules(nil, []byte(`{}`))
	for changes, want := range map[string]string{
		`{}`: `{"size":9,"limit":2.5,"prices":{"key":3},"fog":{"on":true,"seed":7}}`,
		`{"fog":{"on":false},"prices":{"axe":1},"limit":null}`: `{"size":9,"limit":null,"prices":{"axe":1,"key":3},"fog":{"on":false,"seed":7}}`,
		`{"size":null}`:    `size must be a whole number, not null`,
		`{"size":0}`:       `size must be from 1 to 2147483647, not 0`,
		`{"limit":-1}`:     `limit must be at least 0, not -1`,
		`{"fog":{"of":1}}`: `fog.of is not a known key; did you mean "on"? (choose from on, seed)`,
	} {
		if got := outcome(rules.MergeRules(base, []byte(changes))); got != want {
			t.Errorf("%s gave %s, want %s", changes, got, want)
		}
	}
	if public := string(rules.WithoutHidden(base)); !strings.HasSuffix(public, `"fog":{"on":true}}`) {
		t.Errorf("bots are shown %s", public)
	}
}

func TestAViewIsHeldToItsSchema(t *testing.T) {
	view := &maze(t).View
	for text, want := range map[string]string{
		`{"exit":null, "me": {"y":1,"\u0078":-2},"seen":["w\u0061ll"],"tree":{"children":[{}]}}`: `<nil>`,
		`{"me":{"x":1,"y":1}}`:                                     `exit is missing`,
		`{"me":null,"exit":null}`:                                  `me must be an object, not null`,
		`{"me":{"x":1,"y":1},"exit":{"x":1}}`:                      `exit.y is missing`,
		`{"seen":["wall","wall","wall"]}`:                          `seen must have from 0 to 2 items, not 3`,
		`{"seen":["wall","door"]}`:                                 `seen[1] cannot be "door"`,
		`{"tree":{"children":[{"children":[{"treasure":true}]}]}}`: `tree.children[0].children[0].treasure is not a known key`,
	} {
		if got := fmt.Sprint(view.Check([]byte(text))); !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %s, want %s", text, got, want)
		}
	}
}

// A model must be safe to print and to read with, and what has been read must read as itself.
func FuzzImporter(f *testing.F) {
	f.Add(mazeAction, `{"walk_to":{"x":1,"y":2},"orders":[{"why":"x"}],"any":[1.50]}`)
	f.Add(mazeView, `{"me":{"x":1,"y":2},"tree":{"children":[{}]}}`)
	f.Add(object(`"next":{"$ref":"#"},"list":{"type":"array","items":{"$ref":"#"},"default":[]}`), `{"next":{"next":{}}}`)
	f.Add(object(`"a":{"type":["array","null"],"prefixItems":[{},{"$ref":"#/properties/a/prefixItems/0"}]}`, `"required":["a"]`), `{"a":[1,null]}`)
	f.Fuzz(func(t *testing.T, action, sent string) {
		m, err := imported(mazeRules, mazeView, action)
		if err != nil || !json.Valid([]byte(sent)) {
			return
		}
		if _, err := json.Marshal(m.JSON()); err != nil {
			t.Fatal(err)
		}
		_ = m.Action.Check([]byte(sent))
		first, err := m.Action.ReadAction([]byte(strings.TrimSpace(sent)), func(string) {})
		if err != nil {
			return
		}
		if again := outcome(m.Action.ReadAction(first, func(string) {})); again != string(first) {
			t.Errorf("%s was read again as %s", first, again)
		}
		if public := m.Action.WithoutHidden(first); !json.Valid(public) {
			t.Errorf("without its private fields, %s is %s", first, public)
		}
	})
}
