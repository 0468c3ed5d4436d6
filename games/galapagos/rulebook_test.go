package galapagos

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game/wire"
)

func rulebook() string { return string(must(files.ReadFile("rulebook.md"))) }

func TestTheRulebookNamesEveryRuleAndField(t *testing.T) {
	text := strings.Join(strings.Fields(rulebook()), " ")
	for _, v := range []any{standard(), View{}, Creature{}, Plant{}, Egg{}, Action{}, Order{}} {
		for field, value := range reflect.ValueOf(v).Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if !strings.Contains(text, "`"+name+"`") || field.Tag.Get("doc") == "" {
				t.Errorf("%T.%s is not in the rulebook, or has no doc tag", v, name)
			}
			if _, isRule := v.(Rules); isRule && (value.CanInt() || value.CanFloat()) {
				beside := fmt.Sprintf("\\b%[1]v( [a-z]+)? \\(`%[2]s`\\)|`%[2]s` %[1]v\\b", value, name)
				if !regexp.MustCompile(beside).MatchString(text) {
					t.Errorf("the rulebook does not give %s as %v", name, value)
				}
			}
		}
	}
}

func TestTheRulebooksExamplesPlay(t *testing.T) {
	examples := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllStringSubmatch(rulebook(), -1)
	if len(examples) != 2 {
		t.Fatalf("found %d examples, want a view and an action", len(examples))
	}
	var view View
	if err := wire.Unmarshal([]byte(examples[0][1]), &view); err != nil {
		t.Fatal(err)
	}
	action, errors := read(examples[1][1])
	if len(action.Orders) != 4 || errors != nil {
		t.Fatalf("the action reads as %+v, with %q", action, errors)
	}
	if log := play(must(FromView(standard(), &view, rand.PCG{})), action.Orders...); len(log.Rejections) > 0 {
		t.Errorf("the example has illegal orders: %v", log.Rejections)
	}
}
