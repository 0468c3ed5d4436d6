package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

type settings struct {
	Turns int `json:"turns"`
	Crops map[string]struct {
		Price int `json:"price"`
	} `json:"crops"`
	Stages []struct {
		Games int `json:"games"`
	} `json:"stages"`
}

func save(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"a.toml":      "turns = 900\n[crops.corn]\nprice = 7",
		"A.TOML":      "\ufeffturns = 900.0 # é\r\ncrops.corn.price = 7\r\n",
		"A.JSON":      "\ufeff{\"turns\": 9e2,\r\n\"crops\": {\"corn\": {\"price\": 7.0}}}",
		"a.json.txt":  ` {"turns": 900, "crops": {"corn": {"price": 7}}}`,
		"noextension": "turns = 9_00\ncrops = {corn = {price = 7}}",
	} {
		var got settings
		if err := config.Decode(save(t, name, text), &got); err != nil || got.Turns != 900 || got.Crops["corn"].Price != 7 {
			t.Errorf("%s: read %+v, %v", name, got, err)
		}
	}
}

func TestAMistakeNamesItsLine(t *testing.T) {
	for _, tc := range []struct{ text, line, says string }{
		{"# trns = 1\n\ntrns = 1", ":3:", `"turns"`},
		{"[crops.oat]\nprice = 1\n[crops.corn]\n\nprice = 'x'", ":5:", "crops.corn.price"},
		{"\nturns = 1.5", ":2:", "turns"},
		{"[[stages]]\ngames = 1\n[[stages]]\ngames = 2\n[[stages]]\ngames = 'x'", ":6:", "stages[2].games"},
		{"\nstages = [\n{games = 1},\n{games = 'x'}]", ":2:", "stages[1].games"},
		{"\nturns = nan", ":2:", "finite"},
		{"turns = 1\nturns 2", ":2:", ""},
		{"turns = 1\nturns = 2", ":2:", "turns"},
		{"{\n\"crops\": {\"corn\": {\n\"prise\": 1}}}", ":3:", `"price"`},
		{"{\n\"turns\": 1,\n}", ":", "JSON"},
		{"\nturns = “1”", ":2:", "straight"},
	} {
		err := config.Decode(save(t, "rules", tc.text), new(settings))
		if err == nil || !strings.Contains(err.Error(), "rules"+tc.line) || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%q: error = %v, want line %s and %q", tc.text, err, tc.line, tc.says)
		}
	}
}

func TestAssignment(t *testing.T) {
	for text, want := range map[string]string{
		"a=1": `{"a":1}`, " a.b = True ": `{"a":{"b":true}}`, "a=[1, 2]": `{"a":[1,2]}`, "a={b = 'c'}": `{"a":{"b":"c"}}`, "a=x=y": `{"a":"x=y"}`, "a": "", "=1": "",
	} {
		if got, err := config.Assignment(text); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestASettingOverridesTheFileWhichOverridesThePreset(t *testing.T) {
	choice := config.RuleChoice{Preset: "original", File: save(t, "r.toml", "turns = 7\npadding = 1"), Settings: []string{"padding=2"}}
	rules, err := choice.Resolve(engine.New(toy.Def(), toy.House(), nil))
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"turns":7,"alternate":true,"padding":2,`
	if got, _ := rules.PublicJSON(); !strings.HasPrefix(string(got), want) {
		t.Errorf("rules = %s, want %s…", got, want)
	}
}

func TestARuleIsNeverGivenTwiceOrAsNull(t *testing.T) {
	games := engine.Games{engine.New(farm.Def(), nil, nil), engine.New(dungeon.Def(), nil, nil)}
	for _, tc := range []struct{ game, file, setting, want string }{
		{"farm", "{\"turns\": 5,\n\n\"turns\": 6}", "", ":3: rule turns is given twice"},
		{"farm", "{\"turns\": 5,\n\"t\\u0075rns\": 5}", "", ":2: rule turns is given twice"},
		{"farm", "{\"crops\": {\"corn\": {\"price\": 1,\n\"price\": 2}}}", "", ":2: rule crops.corn.price is given twice"},
		{"farm", "{\"crops\": {\"corn\": {}},\n\"crops\": {\"grape\": {}}}", "", ":2: rule crops is given twice"},
		{"farm", "turns = 5\nturns = 6", "", ":2: "},
		{"farm", "{\n\"turns\": null}", "", ":2: rule turns cannot be null"},
		{"farm", "{\"crops\": {\n\"corn\": null}}", "", ":2: rule crops.corn cannot be null"},
		{"farm", `{"band": null}`, "", "rule band cannot be null"},
		{"farm", `{"band": [1, null]}`, "", "rule band[1] must be a number, not null"},
		{"farm", `{"trns": null}`, "", "rule trns is not a known key"},
		{"farm", "turns = null", "", ":1: "},
		{"dungeon", `{"map": null}`, "", "rule map cannot be null"},
		{"farm", "", "turns=null", "--set: rule turns cannot be null"},
		{"farm", "", `crops.corn={"price":1,"price":2}`, "--set: rule crops.corn.price is given twice"},
		{"farm", "", `crops={"corn":null}`, "--set: rule crops.corn cannot be null"},
	} {
		g, _ := games.Find(tc.game)
		choice := config.RuleChoice{File: save(t, "rules", tc.file)}
		if tc.setting != "" {
			choice.Settings = []string{tc.setting}
		}
		if _, err := choice.Resolve(g); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%q%s: error = %v, want %q", tc.file, tc.setting, err, tc.want)
		}
	}
}
