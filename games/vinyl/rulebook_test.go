package vinyl

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game/wire"
)

func rulebook(t *testing.T) string {
	t.Helper()
	text, err := files.ReadFile("rulebook.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRulebookGivesEveryRuleItsValue(t *testing.T) {
	text, original := rulebook(t), reflect.ValueOf(originalRules())
	for field, standard := range reflect.ValueOf(standardRules()).Fields() {
		name, value := field.Tag.Get("json"), encoded(t, standard.Interface())
		row := fmt.Sprintf("| `%s` | %s |", name, strings.Replace(value, "6.283185307179586", "2π", 1))
		if other := encoded(t, original.FieldByIndex(field.Index).Interface()); other != value {
			row = fmt.Sprintf("| `%s` | `%s` | `%s` |", name, value, other)
		}
		if !strings.Contains(text, row) {
			t.Errorf("the rulebook has no row %s", row)
		}
	}
}

func TestRulebookExamplesAreExact(t *testing.T) {
	examples := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllStringSubmatch(rulebook(t), -1)
	into := []any{new(View), new(Action), new(Action)}
	if len(examples) != len(into) {
		t.Fatalf("%d examples, want a view and two actions", len(examples))
	}
	for i, example := range examples {
		if err := wire.Unmarshal([]byte(example[1]), into[i]); err != nil {
			t.Fatal(err)
		}
		if view, ok := into[i].(*View); ok {
			s, err := FromView(standardRules(), view, rand.PCG{})
			if err != nil {
				t.Fatal(err)
			}
			s.View(1, view)
		}
		var got, want any
		again := encoded(t, into[i])
		if json.Unmarshal([]byte(again), &got) != nil || json.Unmarshal([]byte(example[1]), &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the example %s comes back as %s", example[1], again)
		}
	}
}
