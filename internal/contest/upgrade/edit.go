package upgrade

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"strings"

	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/pelletier/go-toml/v2"

	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/fileio"
)

// ladder is the stage of an addition at the top of the settings.
const ladder = -1

// addition is a key to add to a table of the ladder's or of a stage's. Its value is both TOML and JSON.
type addition struct {
	stage             int
	table, key, value string
}

// addTo adds the key to decoded settings.
func (a addition) addTo(tree map[string]any, value any) {
	if a.stage != ladder {
		tree = tree["finals"].([]any)[a.stage].(map[string]any)
	}
	if tree[a.table] == nil {
		tree[a.table] = map[string]any{}
	}
	tree[a.table].(map[string]any)[a.key] = value
}

// withAdditions returns the text of the settings at path with more keys. TOML keeps its comments and its layout.
func withAdditions(path string, additions []addition) ([]byte, error) {
	text, err := fileio.ReadText(path)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return jsonWith(path, additions)
	}
	edited := string(text)
	for i := 0; i < len(additions) && err == nil; i++ {
		edited, err = tomlWith(edited, additions[i])
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return []byte(edited), nil
}

func jsonWith(path string, additions []addition) ([]byte, error) {
	var tree map[string]any
	err := config.Read(path, func(data []byte) error {
		decoder := jsonv1.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		return decoder.Decode(&tree)
	})
	if err != nil {
		return nil, err
	}
	for _, a := range additions {
		a.addTo(tree, json.RawMessage(a.value))
	}
	text, err := jsonv1.MarshalIndent(tree, "", "  ")
	return append(text, '\n'), err
}

// tomlWith tries the places where the key might go, until the parser finds that it is the only change.
// A table can be written in many ways, and no TOML library for Go edits in place.
func tomlWith(text string, a addition) (string, error) {
	want, parsed := map[string]any{}, map[string]any{}
	if err := toml.Unmarshal([]byte(text), &want); err != nil {
		return "", err
	}
	if err := toml.Unmarshal([]byte("value = "+a.value), &parsed); err != nil {
		return "", err
	}
	a.addTo(want, parsed["value"])
	for edited := range candidates(text, a) {
		if got := map[string]any{}; toml.Unmarshal([]byte(edited), &got) == nil && reflect.DeepEqual(got, want) {
			return edited, nil
		}
	}
	return "", fmt.Errorf("to keep the contest's clock, add %s.%s = %s", a.table, a.key, a.value)
}

// candidates yields edits of the text, the neatest first.
func candidates(text string, a addition) iter.Seq[string] {
	const afterHeader = `(?m)^[ \t]*\[.*\n()`
	text = strings.TrimSuffix(text, "\n") + "\n"
	line := a.key + " = " + a.value
	dotted := a.table + "." + line
	return func(yield func(string) bool) {
		// Each pattern's group is what the edit replaces.
		for _, edit := range []struct{ pattern, with string }{
			{`(?m)^(#` + regexp.QuoteMeta(a.key) + ` = .*)$`, line},
			{afterHeader, line + "\n"},
			{afterHeader, dotted + "\n"},
			{`()\z`, "\n[" + a.table + "]\n" + line + "\n"},
			{`\A()`, dotted + "\n"},
			{`\{()\s*\}`, " " + line + " "},
			{`\{()\s*\}`, " " + dotted + " "},
			{`\{()`, " " + line + ","},
			{`\{()`, " " + dotted + ","},
		} {
			for _, at := range regexp.MustCompile(edit.pattern).FindAllStringSubmatchIndex(text, -1) {
				if !yield(text[:at[2]] + edit.with + text[at[3]:]) {
					return
				}
			}
		}
	}
}
