package dungeon

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game/wire"
)

func rulebook(t *testing.T) string {
	text, err := fs.ReadFile(files, "rulebook.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRulebookGivesEveryRuleItsValue(t *testing.T) {
	book := strings.ReplaceAll(rulebook(t), "†", "")
	var rules map[string]int
	if err := json.Unmarshal([]byte(encode(t, preset(2)())), &rules); err != nil {
		t.Fatal(err)
	}
	for name, value := range rules {
		if row := fmt.Sprintf("| `%s` | %d |", name, value); !strings.Contains(book, row) {
			t.Errorf("the rulebook has no row %s", row)
		}
	}
	for _, name := range append(Wall.Choices(), "map") {
		if !strings.Contains(book, "| `"+name+"` |") {
			t.Errorf("the rulebook has no row for %s", name)
		}
	}
}

func TestRulebookExamplesAreTrue(t *testing.T) {
	examples := regexp.MustCompile("(?s)```json\n(.*?)\n```").FindAllStringSubmatch(rulebook(t), -1)
	var rules Rules
	if err := readMap(&rules, duel); err != nil || len(examples) != 3 || !strings.Contains(rulebook(t), duel) {
		t.Fatalf("want the duel's map, a view, an action and a position; found %d examples, error %v", len(examples), err)
	}
	s := newScene(t, `"visionLength":1`, 2, rules.Map)
	shown := View{Rules: s.rules, State: []byte(null)}
	if err := wire.Unmarshal([]byte(examples[0][1]), &shown); err != nil {
		t.Fatal(err)
	}
	if got, want := encode(t, shown), encode(t, s.view(0)); got != want {
		t.Errorf("the view:\n got %s\nwant %s", got, want)
	}
	if errors := s.play(examples[1][1]); errors != nil {
		t.Errorf("the action: %q", errors)
	}
	if err := s.Load([]byte(examples[2][1])); err != nil {
		t.Fatalf("the position: %v", err)
	}
	if got, want := encode(t, s.Position()), strings.Join(strings.Fields(examples[2][1]), ""); got != want {
		t.Errorf("the position:\n got %s\nwant %s", got, want)
	}
}

func TestAGoBotReadsAnUnusedSpawnerAsNobodys(t *testing.T) {
	s := newScene(t, "", 2, []string{"#######", "#1...2#", "#..P..#", "#4...3#", "#######"})
	text := encode(t, s.view(0))
	var view View
	if err := wire.Unmarshal([]byte(text), &view); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(text, spawner(5, 1, "null")) || fmt.Sprint(view.GameState) != fmt.Sprint(s.view(0).GameState) {
		t.Errorf("%s was read as %v", text, view.GameState)
	}
}
