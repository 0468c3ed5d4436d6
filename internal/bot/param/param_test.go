package param_test

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/param"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine/codec"
)

func save(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "bout.toml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func load(file string) (param.Specs, error) {
	var m struct {
		Params param.Specs `json:"params"`
	}
	err := config.Read(file, func(data []byte) error { return codec.Decode(data, &m, codec.Options{}) })
	return m.Params, err
}

func TestADeclarationFixesTheKind(t *testing.T) {
	for declared, want := range map[string]param.Spec{
		`{ value = 110, min = 56, max = 200 }`:  {Kind: param.Integer, Value: 110.0, Min: 56, Max: 200, Tunable: true},
		`{ value = 1.0, min = 0, max = 2 }`:     {Kind: param.Float, Value: 1.0, Max: 2, Tunable: true},
		`{ value = 1, min = 0, max = 2.0 }`:     {Kind: param.Float, Value: 1.0, Max: 2, Tunable: true},
		`{ value = 1e3, min = 1, max = 2_000 }`: {Kind: param.Float, Value: 1000.0, Min: 1, Max: 2000, Tunable: true},
		`{ value = 3, min = 3, max = 3 }`:       {Kind: param.Integer, Value: 3.0, Min: 3, Max: 3},
		`{ value = false }`:                     {Kind: param.Boolean, Value: false, Tunable: true},
		`{ value = "b", choices = ["a", "b"] }`: {Kind: param.Choice, Value: "b", Choices: []any{"a", "b"}, Tunable: true},
		`{ value = 4, choices = [1, 4.0] }`:     {Kind: param.Choice, Value: 4.0, Choices: []any{1.0, 4.0}, Tunable: true},
		`true`:                                  {Kind: param.Boolean, Value: true},
		`"deep"`:                                {Kind: param.Text, Value: "deep"},
		`-3`:                                    {Kind: param.Integer, Value: -3.0, Min: 1 - 1<<53, Max: 1<<53 - 1},
	} {
		want.Name = "x"
		if got, err := load(save(t, "[params]\nx = "+declared)); err != nil || !reflect.DeepEqual(got, param.Specs{want}) {
			t.Errorf("x = %s gives %+v, %v; want %+v", declared, got, err, want)
		}
	}
}

func TestABadDeclarationIsRefusedWithItsLine(t *testing.T) {
	for line, want := range map[string]string{
		`x = { value = 300, min = 56, max = 200 }`:     ":3: params.x must be from 56 to 200, not 300",
		`x = { value = 1, min = 2, max = 0 }`:          ":3: params.x has a min of 2, which is above its max of 0",
		`x = { value = 1, min = 0 }`:                   ":3: params.x needs both a min and a max",
		`x = { min = 0, max = 1 }`:                     ":3: params.x has no value",
		`x = { value = 1, min = 0, maxx = 1 }`:         `:3: params.x.maxx is not a known key; did you mean "max"?`,
		`x = { value = "1", min = 0, max = 1 }`:        "must be numbers, without quotes",
		`x = { value = true, min = 0, max = 1 }`:       "takes no min or max",
		`x = { value = "c", choices = ["a", "b"] }`:    `:3: params.x must be one of "a", "b", not "c"`,
		`x = { value = "a", choices = ["a", "a"] }`:    `has the choice "a" twice`,
		`x = { value = "a", choices = [] }`:            "must have 1 to 256 choices",
		`x = { value = 1, choices = [1], max = 1 }`:    "both choices and a range",
		`x = { value = nan, min = 0, max = 1 }`:        ":3: params.x.value must be a finite number",
		`x = { value = 0, min = -1e308, max = 1e308 }`: "too wide",
		`x = 9007199254740993`:                         "is past 9007199254740991",
		`x = [1, 2]`:                                   ":3: params.x must be a number, true, false or a string",
		`"a b" = 1`:                                    `"a b" cannot be a parameter's name`,
		`x = "` + strings.Repeat("long", 17) + `"`:     "has more than 64 bytes",
	} {
		if _, err := load(save(t, "[params]\nok = 1\n"+line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", line, err, want)
		}
	}
}

const manifest = `# My bot.
name = "x" # value = 1

[params]
# How full to be.
breed   = { value = 110, min = 56, max = 200 }   # was 100
greed = {min=0,max=1,value=0.5}
"crop" = { value = 'corn', choices = ["corn", "a \"b\"", "7"] }
flee.value = false
depth = 0x3

[params.wide]
max = 1e30
value = 1_000.5 # or so
min = -1e30
`

func TestTypedValuesFollowTheKind(t *testing.T) {
	specs, err := load(save(t, manifest))
	if err != nil {
		t.Fatal(err)
	}
	for setting, want := range map[string]any{
		"breed=56": 56.0, "breed= 120.0": 120.0, "greed=1": 1.0, "greed=.25": 0.25, "flee=True": true, "crop=7": "7", `crop="corn"`: "corn", "depth=-9": -9.0,
	} {
		name, text, _ := strings.Cut(setting, "=")
		if got, err := specs.With(name, text); err != nil || got.Values()[name] != want {
			t.Errorf("%s gives %#v, %v; want %#v", setting, got.Values()[name], err, want)
		}
	}
	for setting, want := range map[string]string{
		"breed=201": "from 56 to 200, not 201", "breed=60.5": "a whole number", "breed=": `a number, not ""`, "greed=0,5": `a number, not "0,5"`,
		"greed=nan": "a number", "flee=1": "true or false", "crop=rice": `one of "corn"`, "bread=60": `did you mean "breed"?`,
	} {
		name, text, _ := strings.Cut(setting, "=")
		if _, err := specs.With(name, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", setting, err, want)
		}
	}
	if got := specs.Values()["breed"]; got != 110.0 {
		t.Errorf("With changed the original's breed to %v", got)
	}
}

func TestWriteChangesOnlyTheValues(t *testing.T) {
	changed := strings.NewReplacer("110", "57", "value=0.5", "value=1.0", "'corn'", `"a \"b\""`, "false", "true", "1_000.5", "-2.5e+22").Replace(manifest)
	for name, saveAs := range map[string]func(string) string{
		"as it is":     func(s string) string { return s },
		"from Notepad": func(s string) string { return "\ufeff" + strings.TrimSpace(strings.ReplaceAll(s, "\n", "\r\n")) },
	} {
		file := save(t, saveAs(manifest))
		before, _ := os.Stat(file)
		err := param.Write(file, game.Params{"breed": 57.0, "greed": 1.0, "crop": `a "b"`, "flee": true, "depth": 3.0, "wide": -2.5e22})
		got, _ := os.ReadFile(file)
		if after, _ := os.Stat(file); err != nil || string(got) != saveAs(changed) || after.Mode() != before.Mode() {
			t.Errorf("%s: %v, mode %v:\n%s", name, err, after.Mode(), got)
		}
	}
}

func TestWriteRefusesWhatItCannotKeep(t *testing.T) {
	for want, tc := range map[string]struct {
		text   string
		values game.Params
	}{
		"from 56 to 200":    {manifest, game.Params{"greed": 1.0, "breed": 1.0}},
		"unknown parameter": {manifest, game.Params{"gone": 1.0}},
		"not TOML":          {`{"params":{"x":1}}`, game.Params{"x": 2.0}},
		"UTF-8":             {"\xff\xfe" + strings.Join(strings.Split("params.x=1\n", ""), "\x00") + "\x00", game.Params{"x": 2.0}},
	} {
		file := save(t, tc.text)
		err := param.Write(file, tc.values)
		if got, _ := os.ReadFile(file); err == nil || !strings.Contains(err.Error(), want) || string(got) != tc.text {
			t.Errorf("error = %v, want %q and the file unchanged; it is %q", err, want, got)
		}
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	file := save(t, "params = { n = { value = 0, min = -9007199254740991, max = 9007199254740991 }, f = 0.0, s = '' }")
	rapid.Check(t, func(t *rapid.T) {
		values := game.Params{
			"n": float64(rapid.Int64Range(1-1<<53, 1<<53-1).Draw(t, "n")), "f": rapid.Float64().Draw(t, "f"), "s": rapid.StringN(0, -1, 64).Draw(t, "s"),
		}
		if err := param.Write(file, values); err != nil {
			t.Fatal(err)
		}
		if specs, err := load(file); err != nil || !maps.Equal(specs.Values(), values) || specs[0].Kind != param.Float || specs[1].Kind != param.Integer {
			t.Fatalf("wrote %v, and read %+v, %v", values, specs, err)
		}
	})
}

func FuzzAcceptedValuesCanBeTypedAgain(f *testing.F) {
	f.Add(`{"a":{"value":1,"min":0,"max":2.5},"b":true,"c":{"value":4,"choices":[4,8]}}`)
	f.Add(`{"a":null,"b":{"value":null,"choices":[null]}}`)
	f.Fuzz(func(t *testing.T, data string) {
		var specs param.Specs
		if codec.Decode([]byte(data), &specs, codec.Options{}) != nil {
			return
		}
		for _, s := range specs {
			if _, isText := s.Value.(string); !isText {
				if _, err := specs.With(s.Name, param.Format(s.Value)); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
